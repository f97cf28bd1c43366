# What the driver says: progress, and the closing summary.

namespace eval lc::summary {
    variable most_failures 30
    variable words {
        PASS passed FAIL failed KFAIL "known to fail" KPASS "no longer failing" XFAIL "expected to fail"
        XPASS "passed unexpectedly" UNRESOLVED unresolved UNSUPPORTED skipped UNTESTED untested
    }

    proc say {text} {
        if {![lc::setting QUIET]} {
            puts $text
            flush stdout
        }
    }

    proc show_counts {counts} {
        variable words
        set parts [lmap {status word} $words {
            expr {[dict get $counts $status] ? "[dict get $counts $status] $word" : [continue]}
        }]
        return [expr {[llength $parts] ? [join $parts ", "] : "no checks"}]
    }

    proc boards {plan} {
        foreach name [dict get $plan boards] {
            say "Board $name: [lc::probe::describe [lc::probe::board $name]]"
        }
    }

    # The details come first, so that the summary is what stays on the screen.
    proc closing {plan records verdict} {
        set checks [lc::records::of_type $records check]
        SkippedChecks $checks
        Availability $checks
        say "\n=== lanecheck summary ==="
        say "Result: [expr {[dict get $verdict status] ? "FAILED" : "ok"}]"
        Failures $checks
        foreach complaint [dict get $verdict complaints] {
            say "error: $complaint"
        }
        foreach warning [dict get $verdict warnings] {
            say "warning: $warning"
        }
        foreach name [dict get $plan boards] {
            set own [lc::filter check $checks {[dict get $check board] eq $name}]
            say "$name: [show_counts [dict get [lc::verdict::draw $own] counts]]"
        }
        if {[set built [llength [lc::records::of_type $records built]]]} {
            say "Built for [lc::text::count $built session] in [lc::setting BUILD_DIR]; nothing was debugged."
        }
        SkippedBoards $plan
    }

    proc Failures {checks} {
        variable most_failures
        set shown 0
        foreach check $checks {
            set status [dict get $check status]
            if {
                $status ni {FAIL XPASS KPASS UNRESOLVED} || [dict exists $check follows]
                || [incr shown] > $most_failures
            } {
                continue
            }
            say "$status: [dict get $check board]: [dict get $check name]"
            if {$status eq "KPASS"} {
                say "    passes now: take it out of known failure [dict get $check known]"
            } elseif {[dict exists $check message]} {
                say "    [lc::get $check kind unresolved]: [dict get $check message]"
            }
        }
        if {$shown > $most_failures} {
            say "... and [expr {$shown - $most_failures}] more in gdb.sum"
        }
    }

    # One line for the boards, compilers and scripts that did not run, and what they need.
    proc SkippedBoards {plan} {
        set by_need {}
        foreach name [dict get $plan idle] {
            set board [lc::probe::board $name]
            set has_device [expr {[dict get $board device] ne ""}]
            dict lappend by_need [expr {
                $has_device ? [dict get $board install] : [regsub { \(.*} [lindex [dict get $board lacks] 0] ""]
            }] $name
        }
        foreach name [dict get $plan boards] {
            dict for {compiler reason} [dict get [lc::probe::board $name] missing] {
                dict lappend by_need $reason "$compiler on $name"
            }
        }
        set parts [lmap {need names} $by_need {string cat [join $names ", "] " ($need)"}]
        if {[llength [dict get $plan unrun]]} {
            lappend parts "[lc::text::count [llength [dict get $plan unrun]] script] for other boards"
        }
        if {[llength $parts]} {
            say "Skipped: [join $parts {; }].  \"lib/suite boards\" says what each board needs."
        }
    }

    proc SkippedChecks {checks} {
        set reasons {}
        foreach check [lc::filter check $checks {[dict get $check status] in {UNSUPPORTED UNTESTED}}] {
            dict set reasons "[dict get $check board]: [lc::get $check message [dict get $check name]]" \
                [dict get $check script] 1
        }
        dict for {reason scripts} $reasons {
            set where [lc::text::some [dict keys $scripts] 3]
            say "Skipped in $where: $reason"
        }
    }

    # Of the values that were read at each optimization level, how many the debugger had.
    proc Availability {checks} {
        set totals {}
        foreach check $checks {
            if {[dict exists $check reads] && [lc::get $check level] ne ""} {
                set key "[dict get $check board], [dict get $check level]"
                lassign [lc::get $totals $key {0 0}] reads unavailable
                dict set totals $key [list [expr {$reads + [dict get $check reads]}] \
                    [expr {$unavailable + [dict get $check unavailable]}]]
            }
        }
        dict for {key total} $totals {
            lassign $total reads unavailable
            say [format "Availability on %s: %d of %d reads (%.0f%%)" $key [expr {$reads - $unavailable}] \
                $reads [expr {100.0 * ($reads - $unavailable) / $reads}]]
        }
    }
}
