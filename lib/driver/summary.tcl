# What the driver says: progress, and the closing summary.

namespace eval lc::summary {
    variable most_failures 30
    variable words {
        PASS passed FAIL failed KFAIL "known to fail" KPASS "no longer failing" XFAIL "expected to fail"
        XPASS "passed unexpectedly" UNRESOLVED unresolved UNSUPPORTED skipped UNTESTED untested
    }

    proc say {text} {
        if {![lc::setting QUIET]} {
            lc::text::say $text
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

    # SECONDS is the time that the jobs of JOURNAL have taken together.
    proc device_use {journal seconds} {
        set held [tcl::mathop::+ {*}[lc::pluck device_seconds [lc::journal::of_type $journal script]]]
        if {$held > 0} {
            say [format "Sessions held a device for %.1f s of %.1f s (%.0f%%)." $held $seconds \
                [expr {100 * $held / $seconds}]]
        }
    }

    # The details come first, so that the summary is what stays on the screen.
    proc closing {plan journal verdict} {
        set checks [lc::journal::of_type $journal check]
        SkippedChecks $checks
        Availability $checks
        Measures [lc::journal::of_type $journal session]
        say "\n=== lanecheck summary ==="
        set results {0 ok 2 "FAILED (bad input)" 125 "FAILED (cannot test here)"}
        say "Result: [lc::get $results [dict get $verdict status] FAILED]"
        News [lc::filter check $checks {[lc::verdict::is_news $check]}]
        foreach complaint [dict get $verdict complaints] {
            say "error: $complaint"
        }
        foreach warning [dict get $verdict warnings] {
            say "warning: $warning"
        }
        NoNews [lc::filter check $checks {![lc::verdict::is_news $check]}]
        foreach name [dict get $plan boards] {
            set own [lc::filter check $checks {[dict get $check board] eq $name}]
            say "$name: [show_counts [dict get [lc::verdict::draw $own] counts]]"
        }
        if {[set built [llength [lc::journal::of_type $journal built]]]} {
            say "Built for [lc::text::count $built session] in [lc::setting BUILD_DIR]; nothing was debugged."
        }
        SkippedBoards $plan
    }

    # CHECKS by cause, the commonest first.
    proc ByCause {checks} {
        set groups {}
        foreach check $checks {
            dict lappend groups [dict get $check cause] $check
        }
        set sized [lmap {cause group} $groups {list [llength $group] $cause $group}]
        return [concat {*}[lmap entry [lsort -integer -decreasing -index 0 $sized] {lrange $entry 1 2}]]
    }

    proc Tally {checks} {
        return "[lc::text::count [llength $checks] check], [lc::text::count [dict size [ByCause $checks]] cause]"
    }

    proc News {checks} {
        variable most_failures
        if {![llength $checks]} {
            return
        }
        say "[expr {[lc::setting BASELINE] eq "" ? "New" : "Worse than the baseline"}]: [Tally $checks]"
        set groups [ByCause $checks]
        set share [expr {max(1, $most_failures / [dict size $groups])}]
        foreach {cause group} [lrange $groups 0 [expr {2 * $most_failures - 1}]] {
            set title [lc::get [lindex $group 0] known_reason]
            say "* $cause[expr {$title eq "" ? "" : ": $title"}] ([lc::text::count [llength $group] check])"
            set leading [lc::filter check $group {![lc::get $check follows 0]}]
            set leading [expr {[llength $leading] ? $leading : $group}]
            set shown [lrange $leading 0 $share-1]
            foreach check $shown next [lrange $shown 1 end] {
                # One command reruns all the failures of a script of GDB's.
                set is_repeated [expr {[lc::get $check rerun] eq [lc::get $next rerun]}]
                Failure [expr {$is_repeated ? [dict remove $check rerun] : $check}]
            }
            if {[llength $leading] > $share} {
                say "... and [expr {[llength $leading] - $share}] more in gdb.sum"
            }
        }
        if {[dict size $groups] > $most_failures} {
            say "... and [lc::text::count [expr {[dict size $groups] - $most_failures}] "more cause"] in gdb.sum"
        }
    }

    proc Failure {check} {
        set was [lc::get $check was]
        set change [expr {$was eq "" ? "" : " (was $was)"}]
        say "[dict get $check status]: [dict get $check board]: [dict get $check name]$change"
        if {[dict exists $check message]} {
            say "    [lc::get $check kind unresolved]: [dict get $check message]"
        }
        dict for {key text} [dict filter $check key note rerun] {
            say "    $key: $text"
        }
    }

    # A line each for what fails as it did or as is known, and for what no longer does.
    proc NoNews {checks} {
        set known [lc::filter check $checks {[dict get $check status] eq "KFAIL"}]
        foreach {title own} [list \
            "As in the baseline" [lc::filter check $checks {[lc::verdict::is_failure $check]}] Known $known \
            "Known, on a version that is not recorded" [lc::filter check $known {[dict exists $check note]}]] {
            if {[llength $own]} {
                set causes [lmap {cause group} [ByCause $own] {string cat $cause " (" [llength $group] )}]
                say "$title: [Tally $own]: [lc::text::some $causes 3]"
            }
        }
        dict for {id group} [ByCause [lc::filter check $checks {[dict get $check status] eq "KPASS"}]] {
            say "KPASS: [dict get [lindex $group 0] board]: [lc::text::some [lc::pluck name $group] 3]"
            say "    passes now: take it out of known failure $id, or record the fix"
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
            set command [expr {[lc::setting COMMAND] eq "" ? "lib/suite boards" : "lanecheck doctor"}]
            say "Skipped: [join $parts {; }].  \"$command\" says what each board needs."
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

    # How often the debugger was exact where its manual does not promise that.
    proc Measures {sessions} {
        set counts {}
        foreach session $sessions {
            foreach measure [lc::get $session measures] {
                set words [dict get {thread "the thread in focus" frame "the innermost frame"} \
                    [dict get $measure aspect]]
                dict lappend counts "[dict get $session board]: $words" [dict get $measure is_exact]
            }
        }
        dict for {subject exact} $counts {
            say "Measured on $subject was exact at [tcl::mathop::+ {*}$exact] of\
                [lc::text::count [llength $exact] fault]"
        }
    }

    # Of the values that were read at each optimization level, how many the debugger had.
    proc Availability {checks} {
        set totals {}
        foreach check $checks {
            if {[dict exists $check unavailable] && [lc::get $check reads 0] && [lc::get $check level] ne ""} {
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
