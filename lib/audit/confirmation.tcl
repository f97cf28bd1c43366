# Finds out which of an audit's suspects show again in a new debugger, and reports those.

lc::need audit/audit.tcl

oo::define lc::audit::Audit {
    # Reports each of GROUPS that shows again.  Returns the outcome of each suspect, by its read.
    method Confirm {groups} {
        lassign {} verdicts unsettled
        set deadline [expr {[clock seconds] + [dict get $request seconds]}]
        dict for {name suspects} $groups {
            lc::audit::progress "confirming differences" [expr {double([incr tried] - 1) / [dict size $groups]}]
            # Once there is a new failure, the audit fails anyway, so it stops confirming at the deadline.
            set is_late [expr {
                [clock seconds] > $deadline && "FAIL" in [lmap record $::lc::journal::all {lc::get $record status}]
            }]
            set is_wrong [expr {!$is_late && [my ConfirmAlone $name $suspects]}]
            if {$is_late} {
                lc::audit::warn [$session spec source] "" "there was no time to confirm all differences: raise --time"
            }
            foreach suspect $suspects {
                set doubt [dict get $suspect doubt]
                dict set verdicts [dict get $suspect read] [expr {
                    $is_wrong ? "wrong" : $doubt ne "" ? $doubt : "not confirmed"
                }]
                if {!$is_wrong && !$is_late && $doubt eq ""} {
                    dict lappend unsettled $name $suspect
                }
            }
        }
        return [dict merge $verdicts [my ConfirmTogether $unsettled]]
    }

    # Reports the finding NAME if one of its SUSPECTS shows again in a new debugger with a single breakpoint.
    method ConfirmAlone {name suspects} {
        foreach suspect [my Candidates $suspects] {
            set site [dict get $sites [dict get $suspect site]]
            if {[set result [lc::audit::findings::confirm $site $suspect]] ne ""} {
                # An existing folder belongs to the user, so the next free number is taken.
                while {![catch {file type [set folder [file join [dict get $request findings] [incr count]]]}]} {}
                set test [lc::audit::standalone::write $folder [my Program] $site $suspect]
                lc::api::report [list [dict replace $result name $name finding $test]]
                return 1
            }
        }
        return 0
    }

    # The first of SUSPECTS at each of up to three sites.  Those without a doubt come first.
    method Candidates {suspects} {
        set firsts {}
        foreach suspect [lsort -command {apply {{a b} {string compare [dict get $a doubt] [dict get $b doubt]}}} \
            [lc::filter suspect $suspects {[my IsNear $suspect]}]] {
            dict set firsts [dict get $suspect site] [lc::get $firsts [dict get $suspect site] $suspect]
        }
        return [lrange [dict values $firsts] 0 2]
    }

    # Whether a single breakpoint gets to SUSPECT in reasonable time.  It cannot find an unordered thread, but an error
    # is one in any thread.
    method IsNear {suspect} {
        set most_hits [expr {[$session board lanes] ? 200 : 5000}]
        set is_lost [expr {[lc::get $suspect is_borrowed 0] && [dict get $suspect kind] ne "unreadable"}]
        return [expr {!$is_lost && [dict get $suspect hit] < $most_hits}]
    }

    # A debugger may be wrong only after other stops, so the whole sample is taken again for GROUPS.  One of them is
    # left out only if a new debugger was right about it.  Returns the outcomes of those that are reported.
    method ConfirmTogether {groups} {
        if {![dict size $groups]} {
            return
        }
        $session reopen_debugger
        set second [my Sampled]
        $session restart
        set again [my JudgedAgain $second]
        set repeated [lc::pluck read [dict get $again suspects]]
        set verdicts {}
        dict for {name suspects} $groups {
            set was_tried [llength [my Candidates $suspects]]
            set wrong [lc::filter suspect $suspects {
                [dict get $suspect read] in $repeated || (!$was_tried
                    && ![dict exists $again outcomes [dict get $suspect site] [dict get $suspect variable] right])
            }]
            foreach suspect $wrong {
                dict set verdicts [dict get $suspect read] wrong
            }
            foreach suspect [lrange $wrong 0 0] {
                lc::api::report [list [lc::audit::findings::without_test $name \
                    [dict get $sites [dict get $suspect site]] $suspect [$session rules]]]
            }
        }
        return $verdicts
    }

    # The copy of an optimized program looks only for the values of one sample, so a SECOND one needs its own.
    method JudgedAgain {second} {
        if {![dict size [lc::audit::visits_of $survey $second visits 0]]} {
            return [my Judged $second $records]
        }
        set first [list $recording $records]
        set recording [lc::audit::Recording new $session $request $survey $second]
        try {
            my WithoutDevice {$recording build}
            set count [llength $records]
            for {set records {}} {[llength $records] < $count} {} {
                my RecordOnce 0
            }
            return [my Judged $second $records]
        } finally {
            $recording destroy
            lassign $first recording records
        }
    }

    # The description of the program that lc::audit::standalone::write needs.
    method Program {} {
        my variable program
        if {[info exists program]} {
            return $program
        }
        set with_main [lc::filter unit $units {[regexp {\mmain\s*\(} [lc::text::read_file [dict get $unit source]]]}]
        set leader [dict get [lc::audit::project::leading_unit [list units [concat $with_main $units]]] source]
        set sources [linsert [lsearch -all -inline -not -exact [lc::pluck source $units] $leader] 0 $leader]
        set files [concat [dict get $survey files] [my WithoutDevice {lc::audit::standalone::files_of $units}]]
        if {[set project [dict get $request project]] eq ""} {
            set flags [concat [lc::text::words [lc::setting COMPILER_FLAGS]] [$session spec flags]]
            set options [lc::flags::options $flags [file dirname [$session spec source]]]
            lappend files {*}[lc::filter file [lc::api::own_inputs] {![lc::flags::is_toolchains $file]}]
        } else {
            set options [lc::audit::project::common_options $project]
        }
        set data [my DataFiles]
        set tools [list board [$session board name] compiler [$session toolchain command] \
            debugger [$session board debugger command]]
        return [set program [dict create files [lsort -unique $files] sources $sources options $options data $data \
            arguments [$session options -args] settings [list env [my Environment] optimize [$session spec level]] \
            folder [$session working_folder] stays [expr {![llength $data] && [my NeedsFolder]}] \
            input [$session input] tools $tools]]
    }

    # Which thread has which value depends on how many there are, and by default that depends on the machine.
    method Environment {} {
        set own [$session options -env]
        if {[$session spec model] eq "openmp" || [regexp {\m(?:f|)openmp} [lc::pluck options $units]]} {
            set given [lsearch -inline [concat [lreverse [$session environment]] [lmap {name value} [array get ::env] {
                string cat $name = $value
            }] OMP_NUM_THREADS=[exec nproc]] OMP_NUM_THREADS=*]
            lappend own {*}[expr {$given in $own || [my IsForGpu] ? {} : [list $given]}]
        }
        return $own
    }

    # The files that the program has looked at by a relative path or by an argument, or in its working folder.
    method DataFiles {} {
        set folder [$session working_folder]
        set list [file join [$session folder] reads]
        set names [split [expr {[file exists $list] ? [lc::text::read_file $list] : ""}] \0]
        return [lsort -unique [lmap name [lsort -unique $names] {
            set path [lc::flags::absolute $name $folder]
            set is_own [expr {![string match /* $name] || $name in [$session options -args] \
                || [lc::is_within $name $folder]}]
            expr {$is_own && [file isfile $path] && ![file executable $path] ? $path : [continue]}
        }]]
    }

    # Whether the program records other values when it starts in another folder.
    method NeedsFolder {} {
        set empty [file join [$session folder] empty]
        file mkdir $empty
        set elsewhere [dict get [$recording run 0 $empty] record]
        file delete -force $empty
        return [expr {[my Judged $sample [list {*}$records $elsewhere]] ne [my Judged $sample $records]}]
    }
}
