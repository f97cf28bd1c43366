# The second build of an audit.  It is a copy of the program that records its variables, but only for the threads and
# passes at which the debugger has stopped.  The other sites get a mark, which notes that they have run.  So does the
# entry of each function with device code, as that code may have no site.

oo::class create lc::audit::Recording {
    # `wanted` has the number of passes to record, by {site window block first-thread width} and then by thread.
    # `functions` are those that get code inserted, each with the number of its `entry` if that gets a mark.
    # The program `is_unordered` once one run's record has been so.  A pool of threads may hide that in other runs.
    variable session steps survey sample folder wanted runs first_passes functions probes is_unordered

    constructor {own_session request own_survey own_sample} {
        lassign [list $own_session $own_survey $own_sample] session survey sample
        set steps [lc::audit::rebuild::steps $session $request]
        set folder [file join [$session folder] recording-[namespace tail [self]]]
        lassign {0 0} runs is_unordered wanted first_passes
        set entry [dict size [dict get $survey sites]]
        set functions [lmap function [dict get $survey functions] {
            set has_kernels [expr {[dict get $function is_chosen] && [llength [dict get $function kernels]]}]
            dict replace $function entry [expr {$has_kernels && [dict exists $function body] ? [incr entry] : ""}]
        }]
        set probes [lc::audit::probes::of $survey [lc::audit::visits_of $survey $sample visits 0] [my FirstProbe]]
        dict for {number visits} [lc::audit::visits_of $survey $sample arrivals 1] {
            foreach visit $visits {
                dict with visit {}
                dict set wanted [list $number $window $block $first $width] $thread [expr {$pass + 1}]
            }
        }
    }

    method FirstProbe {} {
        return [expr {[dict size [dict get $survey sites]] + [llength [dict get $survey functions]] + 1}]
    }

    destructor {
        file delete -force $folder
    }

    # Builds the copy.  If the inserted code breaks a function, that function keeps only the mark at its entry, or
    # failing that nothing, and the build is tried again.
    method build {} {
        set own_steps [lc::audit::kernels::with_few_registers $steps]
        while {[set complaint [my Compile $own_steps]] ne ""} {
            if {$own_steps ne $steps && [lc::audit::kernels::lacks_registers $complaint]} {
                set own_steps $steps
                continue
            }
            set blamed [my Blamed $complaint]
            set cause $complaint
            regexp -line {(?:error|undefined reference)\M.*} $complaint cause
            if {![llength $blamed]} {
                my GiveUp $complaint
            }
            set functions [lmap function $functions {
                if {$function in $blamed && [my HasSites $function]} {
                    lc::audit::warn [dict get $function file] [dict get $function line] "[dict get $function name] is\
                        not audited, as it does not compile with a record: [lc::text::shorten $cause]"
                    dict set function sites {}
                    dict set function unset {}
                } elseif {$function in $blamed} {
                    dict set function is_untouched 1
                }
                set function
            }]
        }
        if {[lc::audit::kernels::are_queried $folder]} {
            my GiveUp [lc::audit::rebuild::program $session $steps $survey $folder/twin {}]
        }
    }

    method GiveUp {complaint} {
        if {$complaint ne ""} {
            lc::cannot_test "the program's second build fails:\n[lc::text::shorten [string trim $complaint] 4000]"
        }
    }

    method HasSites {function} {
        return [expr {[llength [dict get $function sites]] || [llength [dict get $function unset]]}]
    }

    # The sites that the copy records or marks, as the keys of a dictionary.
    method sites {} {
        foreach function $functions {
            foreach site [dict get $function sites] {
                set kept([list [dict get $function file] [dict get $site line]]) 1
            }
        }
        return [dict filter [dict merge {*}[dict values [dict filter $sample key visits launches unseen]]] script \
            {number -} {
                info exists kept([list [dict get $survey sites $number file] [dict get $survey sites $number line]])
            }]
    }

    # The functions, each with the sides on which the marks in RAN show that it was `entered`.  One that cannot even
    # take that mark counts as entered.
    method functions {ran} {
        lmap function $functions {
            dict replace $function entered [expr {
                [dict exists $function is_untouched] ? {host 1 gpu 1} : [lc::get $ran [dict get $function entry]]
            }]
        }
    }

    # The functions in which the compiler's COMPLAINT has an error.  If there are none, those that it mentions.
    method Blamed {complaint} {
        foreach suffix {{[^\n]*\merror\M} ""} {
            set places [regexp -all -inline "(\[^/\\s\]+?)\[:(\](\\d+)\[:)\](?=$suffix)" $complaint]
            set blamed [lc::filter function $functions {
                ![dict exists $function is_untouched] && 1 in [lmap {- name line} $places {
                    expr {
                        [string match *[regsub -all {\W} $name ?] [dict get $function file]]
                        && $line >= [dict get $function line] && $line <= [dict get $function last_line]
                    }
                }]
            }]
            if {[llength $blamed]} {
                return $blamed
            }
        }
    }

    method Insertions {} {
        set insertions {}
        foreach function $functions {
            if {[dict get $function entry] ne "" && ![dict exists $function is_untouched]} {
                dict lappend insertions [dict get $function file] \
                    [list [dict get $function body] " (void)LC_AUDIT_MARK([dict get $function entry]);"]
            }
            foreach unset [dict get $function unset] {
                lassign $unset offset name
                dict lappend insertions [dict get $function file] [list $offset " LC_AUDIT_UNSET($name);"]
            }
        }
        set kept [lc::filter function $functions {[my HasSites $function]}]
        dict for {file own} [lc::audit::probes::insertions $probes $kept] {
            dict lappend insertions $file {*}$own
        }
        foreach number [dict keys [my sites]] {
            set site [dict get $survey sites $number]
            if {[dict exists $sample launches $number]} {
                set code "(lc_audit_launch($number, [dict get $sample launches $number]), 0)"
            } elseif {[dict exists $sample visits $number] && ![dict get $site is_exact]} {
                continue
            } elseif {[dict exists $sample visits $number]} {
                set code [my Recorder $number $site]
            } else {
                set code "LC_AUDIT_MARK($number)"
            }
            dict lappend insertions [dict get $site file] \
                [list [dict get $site offset] [expr {[dict get $site alone] ? "if ($code) {} else " : "(void)$code; "}]]
        }
        return $insertions
    }

    # The code that records the values of SITE.  A variable that the debugger never found is left out, because the
    # compiler may not know its name either.
    method Recorder {number site} {
        set slot -1
        set calls [lmap value [dict get $site values] {
            incr slot
            set answers [lmap visit [dict get $sample visits $number] {lindex [dict get $visit answers] $slot 2}]
            if {[lsearch -not -regexp $answers {^missing \{(?:no such symbol|optimized out)}] < 0} {
                continue
            }
            format {LC_AUDIT_%s(%d, %d, %s)} [expr {[dict get $value dependent] ? "ANY" : "NUMBER"}] $number $slot \
                [dict get $value expression]
        }]
        return "LC_AUDIT_SITE($number, [join [expr {[llength $calls] ? $calls : "(void)0"}] {, }])"
    }

    # The text of a header with the tables that include/lanecheck/audit.h needs.
    method Header {} {
        lassign {} warps places
        foreach key [lsort -integer -index 0 [dict keys $wanted]] {
            lassign $key number window block first width
            if {$block eq "host"} {
                continue
            }
            set is_whole [expr {$number in [dict get $sample whole]}]
            set threads [dict get $wanted $key]
            set shown [tcl::mathop::+ {*}[lmap thread [dict keys $threads] {expr {1 << $thread - $first}}]]
            set lanes [expr {$is_whole ? (1 << $width) - 1 : $shown}]
            # Any lane may record as many passes as the busiest one, so space is reserved for that.
            set passes [tcl::mathfunc::max {*}[dict values $threads]]
            lassign [lc::get $places $number [list [llength $warps] 0]] start left
            incr left [expr {$passes * ($is_whole ? $width + 1 : [dict size $threads])}]
            dict set places $number [list $start $left]
            lappend warps [format {{%d, %d, %d, %lld, %lld, 0x%llxULL}} $number $window $passes $block $first $lanes]
        }
        lassign [lc::audit::probes::gpu_table $probes] watches of_probes
        set places [dict merge $places $of_probes]
        for {set count 0} {$count < [my FirstProbe] + [dict size $probes]} {incr count} {
            lappend rows [string cat \{ [join [lc::get $places $count {0 0}] ,] \}]
        }
        lappend warps {{-1, 0, 0, 0, 0, 0}}
        return [join [list "#define LC_AUDIT_SITES $count" "#define LC_AUDIT_PLACES {[join $rows ,]}" \
            "#define LC_AUDIT_WARPS {[join $warps ,]}" "#define LC_AUDIT_PROBES [my FirstProbe]" \
            [expr {[llength $watches] ? "#define LC_AUDIT_WATCHES {[join $watches ,]}" : ""}] \
            "#include <lanecheck/audit.h>" ""] \n]
    }

    # Builds the copy by OWN_STEPS.  Returns nothing, or the compiler's output if it fails.
    method Compile {own_steps} {
        file delete -force $folder
        lc::text::write_file [file join $folder record.h] [my Header]
        lc::text::write_file [file join $folder watches] [lc::audit::probes::host_list $probes]
        return [lc::audit::rebuild::program $session $own_steps $survey $folder [my Insertions]]
    }

    # Runs the copy in DIRECTORY, and returns its status, output and record.  Unless TO_ITS_END is set, the program may
    # exit as soon as it has recorded everything.  A run that `outdates_others` has recorded more threads than they.
    method run {to_its_end directory} {
        set run $runs
        if {!$run && [file exists $folder/twin/program]} {
            my Start $folder/twin/program [list "LANECHECK_AUDIT=0 0"] $directory
        }
        set on_host [lsearch -all -inline -exact -index 2 [dict keys $wanted] host]
        set may_end [expr {!$to_its_end && [llength $on_host] == [dict size $wanted] && ![dict size $probes]}]
        lc::text::write_file [file join $folder list] [join [lmap key [lsort -integer -index 0 $on_host] {
            if {[set passes [my HostPasses $key]] == 0} {
                continue
            }
            list {*}[lrange $key 0 1] [lindex $key 3] $passes
        }] \n]
        # Each run fills new heap memory with another byte, to reveal uninitialized values.  malloc's cache would bypass
        # that.
        set environment [list LANECHECK_AUDIT=[list $run $may_end] LANECHECK_AUDIT_LIST=$folder/list \
            LANECHECK_AUDIT_WATCHES=$folder/watches]
        if {[llength [lc::filter key [dict keys $wanted] {[lindex $key 1] == 0 && $key ni $on_host}]]
            || ([dict size $probes] && [$session board lanes])} {
            lappend environment LANECHECK_AUDIT_EARLY=1
        }
        if {$run} {
            lappend environment MALLOC_PERTURB_=[expr {$run * 85 % 254 + 1}] GLIBC_TUNABLES=glibc.malloc.tcache_count=0
        }
        set result [my Start $folder/program $environment $directory]
        dict set result record [lc::audit_record::parse [dict get $result record] \
            [dict map {- probe} $probes {dict get $probe subject}]]
        set is_unordered [expr {$is_unordered || [dict get $result record is_unordered]}]
        dict set result record is_unordered $is_unordered
        if {$is_unordered && [my WantAlso [dict get $result record born]]} {
            set first_passes {}
            return [dict replace [my run 1 $directory] outdates_others 1]
        }
        if {[incr runs] == 1 && !$is_unordered} {
            set first_passes [dict get $result record passes]
        }
        return $result
    }

    # Any of the unordered THREADS may be one that the debugger has shown, so all threads record at its sites.  Returns
    # whether that is news.
    method WantAlso {threads} {
        set before $wanted
        foreach key [dict keys $before] {
            lassign $key number window block first
            foreach thread [expr {$block eq "host" && $first > 0 ? [linsert $threads 0 0] : {}}] {
                dict set wanted [list $number $window host $thread 1] $thread [lc::judge::audit::most_passes]
            }
        }
        return [expr {$wanted ne $before}]
    }

    method Start {program environment directory} {
        lappend environment LANECHECK_AUDIT_NAME=[$session build program] LANECHECK_AUDIT_ANSWERS=$folder/answers
        set sifter [expr {[$session board lanes] ? [list [file join $::lc::root lib audit sift.sh]] : {}}]
        return [$session run_with [list {*}$sifter {*}[lc::audit::with_recorder $environment] $program] $directory]
    }

    # How many passes to record for a host thread.  The first run records a few extra, in case the debugger has missed
    # some.  Later runs ask only for the passes that the first one had, so that they can exit early, unless
    # its threads are unordered.
    method HostPasses {key} {
        lassign $key number window block thread
        set most [expr {[dict get $wanted $key $thread] + 8}]
        for {set count 0} {$count < $most} {incr count} {
            if {$first_passes ne "" && ![dict exists $first_passes [list $number $block $thread $window $count]]} {
                break
            }
        }
        return $count
    }
}
