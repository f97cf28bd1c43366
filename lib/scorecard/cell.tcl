# Decides the state of one capability in one column.  docs/scorecard.md has the rules.

namespace eval lc::scorecard {
    variable states {works "has defects" "not supported" "not tested"}

    # The cell of CAPABILITY, whose CHECKS these are.
    proc cell {column capability checks} {
        lassign {} passed failed lacking cut_off skipped
        foreach check $checks {
            lappend [Outcome $check] $check
        }
        set gap [Gap $column $capability $passed $cut_off]
        if {[llength $failed]} {
            lassign [list "has defects" "[llength $failed] of [expr {[llength $failed] + [llength $passed]}] checks\
                fail"] state summary
        } elseif {[llength $lacking]} {
            lassign [list "not supported" [lc::get [lindex $lacking 0] message]] state summary
        } elseif {$gap ne "" || ![llength $passed]} {
            lassign [list "not tested" [expr {$gap ne "" ? $gap : [lc::get [lindex $skipped 0] message]}]] state summary
        } else {
            lassign [list works "[lc::text::count [llength $passed] check] passed"] state summary
        }
        set unchecked [llength [concat $cut_off $skipped $lacking]]
        if {$state in {works "has defects"} && $unchecked} {
            append summary ", $unchecked not run"
        } elseif {$state ni {works "has defects"} && [llength $passed]} {
            append summary "; [lc::text::count [llength $passed] check] passed"
        }
        set defects [Defects $failed]
        set changes [lc::filter own [lc::get $column changes] {[dict get $own capability] eq $capability}]
        return [dict create state $state summary $summary passed [llength $passed] failed [llength $failed] \
            unchecked $unchecked blame [Blame $defects] trend [count_changes $changes] defects $defects \
            run_number [dict get $column facts run_number] checks [lmap check $checks {
                dict replace [dict filter $check key name status index] has_details \
                    [expr {[dict get $check status] ne "PASS"}]
            }]]
    }

    # What only follows from another failure says nothing of its own capability.  Nor does it say anything that a
    # session has ended well, or that the program runs with no debugger.
    proc Outcome {check} {
        set status [dict get $check status]
        if {$status eq "UNRESOLVED" || [lc::get $check follows 0]} {
            return cut_off
        }
        if {$status in {UNSUPPORTED UNTESTED}} {
            # What a session has checked before it gives up may only have led to its topic.
            set gives_up [expr {[lc::get $check session] ne "" && [string match "*: session" [dict get $check name]]}]
            return [expr {[lc::get $check lacking 0] ? "lacking" : $gives_up ? "cut_off" : "skipped"}]
        }
        if {$status in {FAIL KFAIL XFAIL}} {
            return failed
        }
        return [expr {
            [dict get $check subject] eq "session" || [lc::get $check check] eq "runs alone"
            ? "idle" : "passed"
        }]
    }

    # Why the checks that have PASSED do not show that CAPABILITY works, if they do not.
    proc Gap {column capability passed cut_off} {
        foreach check [lc::filter check $cut_off {![llength $passed] \
            || [lc::capabilities::topic_of [dict get $check script]] eq $capability}] {
            return "[dict get $check script] was cut short[regsub {.+} [lc::get $check message] {: &}]"
        }
        if {![llength $passed]} {
            return
        }
        if {[dict get $column is_limited]} {
            return "the run was limited to some checks"
        }
        set unrun [lc::filter script [dict get $column unrun] {[lc::capabilities::topic_of $script] eq $capability}]
        if {[llength $unrun]} {
            return "[lc::text::some $unrun 1] did not run"
        }
        if {[dict get $column facts evidence] ni [lmap check $passed {lc::get $check evidence}]} {
            return "nothing ran on the device"
        }
    }

    # One entry for each cause of the FAILED checks.
    proc Defects {failed} {
        set defects {}
        foreach check $failed {
            set cause [lc::get $check cause [lc::get $check kind]]
            dict set defects $cause [dict create cause $cause title [lc::get $check known_reason] \
                fault [lc::get $check known_fault [lc::get [lc::get $check diagnosis] fault "not known"]] \
                failed [incr counts($cause)]]
        }
        return [dict values $defects]
    }

    # "debugger: 2 causes, compiler: 1 cause".
    proc Blame {defects} {
        set faults [lc::pluck fault $defects]
        set others [lsort -unique [lc::filter fault $faults {$fault ni {debugger compiler "not known"}}]]
        return [join [lmap fault [lc::filter fault [list debugger compiler {*}$others "not known"] \
            {$fault in $faults}] {
            string cat [lc::get {"not known" "tool not known"} $fault $fault] ": " \
                [lc::text::count [llength [lsearch -all -exact $faults $fault]] cause]
        }] ", "]
    }
}
