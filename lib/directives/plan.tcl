# Turns a file's directives into a plan: calls of the same procedures that scripts use.

namespace eval lc::directives {
    variable steps {step next finish stepi nexti until}

    # The plan for the file at PATH on a board that has LANES or not: a dictionary of model,
    # options (for `debug`), setup (commands), ending (options for `run_through`), lines, walks,
    # witnessed, and the number of checks.
    proc plan {path lanes} {
        set parsed [parse $path]
        set plan [dict create model [dict get $parsed model] \
            options {} setup {} ending {-exit any} lines {} walks {} checks 0]
        dict for {name uses} [dict get $parsed file] {
            foreach use $uses {
                lc::located [dict get $use where] {FileDirective plan $path $name [dict get $use text]}
            }
        }
        set sources [sources $path [lc::get [dict get $plan options] -sources]]
        set witnesses 0
        dict for {file each} [dict get $sources files] {
            dict for {name uses} [expr {$file eq $path ? {} : [dict get $each file]}] {
                lc::bad_input "lc-$name belongs in [file tail $path]" [dict get [lindex $uses 0] where]
            }
            incr witnesses [llength [dict get $each witnesses]]
            dict for {line directives} [dict get $each lines] {
                Line plan $directives [dict create sources $sources spot [list $file $line] lanes $lanes]
            }
        }
        foreach macro {LC_WALK LC_RESULT} {
            dict incr plan checks [dict size [[dict get $parsed language] macro_uses [dict get $parsed scanned] $macro]]
        }
        dict incr plan checks $witnesses
        dict set plan witnessed [expr {$witnesses > 0}]
        if {![dict get $plan checks]} {
            lc::bad_input "nothing to check: add a directive such as \"// lc-value: x == 1\"" \
                [dict create file $path]
        }
        return $plan
    }

    proc FileDirective {plan_name path name text} {
        upvar 1 $plan_name plan
        switch -- $name {
            setup {
                dict lappend plan setup $text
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
                if {![regexp {^-O\w+$} $text]} {
                    lc::bad_input "lc-optimize takes one level, such as -O2"
                }
                dict set plan options -optimize $text
                return
            }
            allow {
                if {![regexp {^(?:(?:unavailable|moved)(?:\s+|$))+$} $text]} {
                    lc::bad_input "lc-allow takes \"unavailable\", \"moved\" or both"
                }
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
                set word [file normalize [file join [file dirname $path] [regsub {^~} $word ./~]]]
                if {![file isfile $word]} {
                    lc::bad_input "lc-$name: there is no file $word"
                }
            }
            set word
        }]
        set words [concat [lc::get [dict get $plan options] -$name] $words]
        if {$name eq "binary" && [llength $words] > 1} {
            lc::bad_input "lc-binary takes one file; quote a name that has spaces"
        }
        dict set plan options -$name [expr {$name eq "binary" ? [lindex $words 0] : $words}]
    }

    # Adds the DIRECTIVES of one line to the plan.  Each check is made here once, to find any mistake
    # before the program is built.
    proc Line {plan_name directives scope} {
        upvar 1 $plan_name plan
        set spot [dict get $scope spot]
        set line [dict create spot $spot options {} calls {}]
        set walk [dict create spot $spot thread "" calls {}]
        set checks {}
        # An index must be known before the formulas that use it.
        set indices [lsearch -all -inline -index 1 -exact $directives each]
        foreach directive [concat $indices [lsearch -all -inline -not -index 1 $directives each]] {
            dict with directive {}
            set scope [dict replace $scope origin $where names [lc::kind::names [dict get $scope lanes] $checks]]
            lc::located $where {
                switch -- $name {
                    host {dict set line options {-side host}}
                    step {Step walk $text $scope}
                    fault {Fault plan $spot $text}
                    default {
                        set kind [dict get [lc::kind::by directive] $name]
                        if {[$kind forbids_stops] && [llength $directives] > 1} {
                            lc::bad_input "lc-$name contradicts the other directives of its line"
                        }
                        set arguments [$kind parse $text]
                        lappend checks {*}[$kind make $scope {*}$arguments]
                        dict lappend line calls [list $where [list [$kind procedure] {*}$arguments]]
                    }
                }
            }
            dict incr plan checks [expr {$name ne "host"}]
        }
        foreach part {line walk} {
            if {[llength [dict get [set $part] calls]]} {
                dict lappend plan ${part}s [set $part]
            }
        }
    }

    proc Step {walk_name text scope} {
        variable steps
        upvar 1 $walk_name walk
        if {[llength [set options [lc::kind::take_when text]]]} {
            if {[llength [dict get $walk calls]]} {
                lc::bad_input "only a line's first lc-step may choose the thread"
            }
            lc::formula::parse [lindex $options 1] [dict get $scope names]
            dict set walk thread [lindex $options 1]
        }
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
        set portable {illegal-address misaligned-address assert trap}
        if {$text ni $portable && ![regexp {^(?:SIG|CUDA_EXCEPTION_)[A-Z\d]+$} $text]} {
            lc::bad_input "unknown fault \"$text\": give a signal or one of [join $portable {, }]"
        }
        if {[dict exists $plan ending -fault]} {
            lc::bad_input "a program has one fault; there is another lc-fault"
        }
        dict set plan ending -fault $text
        dict set plan ending -at $spot
    }
}
