# Turns a file's directives into a plan: calls of the same procedures that scripts use.

namespace eval lc::directives {
    variable steps {step next finish stepi nexti until}

    # What the main source at PATH says of the whole program: a dictionary of options (for `debug`),
    # setup (each command and where it stands), ending (options for `run_through`), and checks, their number.
    proc outline {path} {
        set plan {options {} setup {} ending {-exit any} checks 0}
        dict for {name uses} [dict get [parse $path] file] {
            if {
                $name in {exit launch optimize rank folder input}
                && [llength [lsort -unique [lc::pluck text $uses]]] > 1
            } {
                lc::bad_input "lc-$name is given twice" [dict get [lindex $uses end] where]
            }
            foreach use $uses {
                lc::located [dict get $use where] {FileDirective plan $path $name $use}
            }
        }
        return $plan
    }

    # The OUTLINE with what the lines of SOURCES say, on a board that has LANES or not: lines, walks, and
    # whether the program is witnessed.  Unless the sources are COMPLETE, headers may yet add marks and checks.
    proc complete {outline sources lanes {complete 1}} {
        set plan [dict merge $outline {lines {} walks {} witnessed 0}]
        set main [dict get $sources main]
        dict for {file parsed} [dict get $sources files] {
            dict for {name uses} [expr {$file eq $main ? {} : [dict get $parsed file]}] {
                lc::bad_input "lc-$name belongs in [file tail $main]" [dict get [lindex $uses 0] where]
            }
            foreach macro {LC_WALK LC_RESULT LC_FAULT} {
                dict for {line -} [[dict get $parsed language] macro_uses [dict get $parsed scanned] $macro] {
                    if {$file ne $main} {
                        lc::bad_input "$macro belongs in [file tail $main]" [dict create file $file line $line]
                    }
                    dict incr plan checks
                }
            }
            if {[llength [dict get $parsed witnesses]]} {
                dict set plan witnessed 1
            }
            dict for {line directives} [dict get $parsed lines] {
                try {
                    Line plan $directives [dict create sources $sources spot [list $file $line] lanes $lanes]
                } trap {LANECHECK BAD_INPUT} {message options} {
                    if {$complete || [lindex [dict get $options -errorcode] 3] ne "NO_MARK"} {
                        return -options $options $message
                    }
                }
            }
        }
        if {$complete && ![dict get $plan checks] && ![dict get $plan witnessed]} {
            set example "[[dict get $sources files $main language] comment_start] lc-value: x == 1"
            lc::bad_input "nothing to check: add a directive such as \"$example\"" [dict create file $main]
        }
        return $plan
    }

    # The plan for the file at PATH as far as it can be known before a compiler has read it, with its
    # language and likely model.  It is for finding mistakes early.
    proc plan {path lanes} {
        set outline [outline $path]
        set others [lc::get [dict get $outline options] -sources]
        set flags [concat [lc::text::words [lc::setting COMPILER_FLAGS]] [lc::get [dict get $outline options] -flags]]
        set sources [sources $path $others]
        set headers [likely_headers [list $path {*}$others] $flags]
        set own_headers [lc::filter file $headers {[string first [file join $::lc::root include]/ $file]}]
        set may_have_more [expr {
            [llength $own_headers] || [lsearch -regexp $flags {^--?(?:I|i)}] >= 0
            || [lsearch -regexp [dict get $sources files $path scanned text] {^\s*#\s*include\s+\w}] >= 0
        }]
        return [dict replace [complete $outline $sources $lanes [expr {!$may_have_more}]] \
            language [built_as $sources] model [lindex [models $sources $flags] 0]]
    }

    proc FileDirective {plan_name path name use} {
        upvar 1 $plan_name plan
        set text [dict get $use text]
        switch -- $name {
            setup {
                dict lappend plan setup $text [dict get $use where]
                return
            }
            exit {
                if {![regexp {^(?:0|[1-9]\d{0,2})$} $text] || $text > 255} {
                    lc::bad_input "lc-exit takes a status from 0 to 255"
                }
                dict set plan ending -exit $text
                dict incr plan checks
                return
            }
            optimize {
                if {![regexp {^(?:-O\w+|release)$} $text]} {
                    lc::bad_input "lc-optimize takes one level, such as -O2 or release"
                }
                dict set plan options -optimize $text
                return
            }
            allow {
                if {![regexp {^(?:(?:unavailable|moved)(?:\s+|$))+$} $text]} {
                    lc::bad_input "lc-allow takes \"unavailable\", \"moved\" or both"
                }
            }
            rank {
                if {![regexp {^(0|[1-9]\d{0,2})\s+of\s+([1-9]\d{0,2})$} $text - rank count] || $rank >= $count} {
                    lc::bad_input "lc-rank takes a rank from 0 and the number of ranks, such as \"1 of 4\""
                }
                dict set plan options -rank [list $rank $count]
                return
            }
            folder - input {
                set words [lc::text::words $text]
                set own [file normalize [file join [file dirname $path] [regsub {^~} [lindex $words 0] ./~]]]
                if {[llength $words] != 1 || ![file exists $own] || [file isdirectory $own] != ($name eq "folder")} {
                    lc::bad_input "lc-$name: there is no [lc::get {input file} $name $name] $text"
                }
                dict set plan options -$name $own
                return
            }
            launch {
                if {![regexp {^([1-9]\d{0,6})\s*[xX,]\s*([1-9]\d{0,3})$} $text - blocks threads]} {
                    lc::bad_input "lc-launch takes blocks and threads a block, such as \"2 x 64\""
                }
                dict set plan options -launch [list $blocks $threads]
                return
            }
        }
        set words [lmap word [lc::text::words $text] {
            if {$name eq "env" && ![regexp {^[[:alpha:]_]\w*=} $word]} {
                lc::bad_input "lc-env takes NAME=value, not \"$word\""
            }
            if {$name in {sources binary}} {
                set beside [file normalize [file join [file dirname $path] [regsub {^~} $word ./~]]]
                set word [expr {$name eq "binary" && ![file isfile $beside] ? [lindex [on_path $word] 0] : $beside}]
                if {![file isfile $word]} {
                    lc::bad_input "lc-$name: there is no file $beside"
                }
            }
            set word
        }]
        set words [list {*}[lc::get [dict get $plan options] -$name] {*}$words]
        if {$name eq "binary" && [llength $words] > 1} {
            lc::bad_input "lc-binary takes one file; quote a name that has spaces"
        }
        dict set plan options -$name [expr {$name eq "binary" ? [lindex $words 0] : $words}]
    }

    # A list with the program that a shell would start for the bare NAME, or an empty one.
    proc on_path {name} {
        return [expr {[regexp {[/~]} $name] ? {} : [lc::process::find [list $name]]}]
    }

    # Adds the DIRECTIVES of one line to the plan.  Each check is made here once, to find any mistake
    # before the program is built.
    proc Line {plan_name directives scope} {
        upvar 1 $plan_name plan
        set spot [dict get $scope spot]
        set line [dict create spot $spot options {} calls {}]
        set walk [dict create spot $spot thread "" calls {}]
        set names [lc::kind::names [dict get $scope lanes]]
        # An index must be known before the formulas that use it.
        set indices [lsearch -all -inline -index 1 -exact $directives each]
        foreach directive [concat $indices [lsearch -all -inline -not -index 1 $directives each]] {
            dict with directive {}
            set scope [dict replace $scope origin $where names $names]
            lc::located $where {
                switch -- $name {
                    host {dict set line options -side host}
                    sample {
                        if {[dict exists $line options -sample]} {
                            lc::bad_input "a line has one lc-sample"
                        }
                        lc::sample::parse $text
                        dict set line options -sample $text
                    }
                    step {Step walk $text $scope}
                    watch {Watch walk $text $scope}
                    fault {Fault plan $spot $text}
                    default {
                        set kind [dict get [lc::kind::by directive] $name]
                        if {[$kind forbids_stops] && [llength [lsearch -all -not -index 1 $directives sample]] > 1} {
                            lc::bad_input "lc-$name contradicts the other directives of its line"
                        }
                        set arguments [$kind parse $text]
                        foreach check [$kind make $scope {*}$arguments] {
                            lappend names {*}[lc::get $check defines]
                        }
                        dict lappend line calls [list $where [list [$kind procedure] {*}$arguments]]
                    }
                }
            }
            dict incr plan checks
        }
        if {[llength [dict get $line calls]] || [llength [dict get $line options]]} {
            dict lappend plan lines $line
        }
        if {[llength [dict get $walk calls]]} {
            dict lappend plan walks $walk
        }
    }

    # Takes the thread that a walk follows off the variable TEXT_NAME.
    proc TakeThread {walk_name text_name scope} {
        upvar 1 $walk_name walk $text_name text
        if {[llength [set options [lc::kind::take_when text]]]} {
            if {[llength [dict get $walk calls]]} {
                lc::bad_input "only a line's first lc-step or lc-watch may choose the thread"
            }
            lc::formula::parse [lindex $options 1] [dict get $scope names]
            dict set walk thread [lindex $options 1]
        }
    }

    proc Watch {walk_name text scope} {
        upvar 1 $walk_name walk
        TakeThread walk text $scope
        foreach word {by at to from} {
            lassign [lc::text::split_outside $text "\\s$word\\s"] text $word
        }
        if {"" in [list $text $from $to $at]} {
            lc::bad_input "lc-watch takes \"EXPRESSION from OLD to NEW at MARK\", and may go on with \"by ...\""
        }
        foreach formula [list $from $to] {
            lc::formula::parse $formula [dict get $scope names]
        }
        lc::sources::spot [dict get $scope sources] $at
        dict lappend walk calls [list check_watch $text $from $to -at $at -by $by]
    }

    proc Step {walk_name text scope} {
        variable steps
        upvar 1 $walk_name walk
        TakeThread walk text $scope
        if {![regexp {^(\w+)\s*->\s*(\w+)$} $text - how mark]} {
            lc::bad_input "lc-step takes \"HOW -> MARK\", such as \"next -> join\""
        }
        if {$how ni $steps} {
            lc::bad_input "unknown step \"$how\": the steps are [join $steps {, }]"
        }
        lc::sources::spot [dict get $scope sources] $mark
        dict lappend walk calls [list check_step $how -> $mark]
    }

    proc Fault {plan_name spot text} {
        upvar 1 $plan_name plan
        set portable {illegal-address misaligned-address illegal-instruction arithmetic assert trap}
        if {$text ni $portable && ![regexp {^(?:SIG|CUDA_EXCEPTION_)[A-Z\d]+$} $text]} {
            lc::bad_input "unknown fault \"$text\": give a signal or one of [join $portable {, }]"
        }
        if {[dict exists $plan ending -fault]} {
            lc::bad_input "a program has one fault; there is another lc-fault"
        }
        if {[dict get $plan ending -exit] ne "any"} {
            lc::bad_input "a program that ends with a fault has no status for lc-exit"
        }
        dict set plan ending -fault $text
        dict set plan ending -at $spot
    }
}
