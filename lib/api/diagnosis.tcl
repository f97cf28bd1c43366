# With DIAGNOSE=1, each failure of a session gets a diagnosis when its checks are done.

namespace eval lc::api {
    # Keeps LINES, whose checks are about to be judged.
    proc note_lines {lines} {
        if {[lc::setting DIAGNOSE]} {
            session set judged [dict merge [session judged] $lines]
        }
    }

    # Runs the program again for the failures so far, and gives each its clues.
    proc diagnose {} {
        if {![lc::setting DIAGNOSE]} {
            return
        }
        set failures [dict filter [lc::report::waiting_failures] script {- failure} {
            expr {![dict exists $failure diagnosed]}
        }]
        set lines [FailingLines [dict values $failures]]
        lassign {} again cases
        if {[dict size $lines] && [holds live] && [session adapter] ne ""} {
            try {
                set cases [Inspected $lines [dict values $failures]]
                dict for {spot case} $cases {
                    foreach result [lc::judge::line $case] {
                        dict set again $spot [dict get $result check] $result
                    }
                }
            } trap {LANECHECK ABORT} {message} {
                lc::journal::add [dict create type warning message "the run for a diagnosis ended early: $message"]
            }
        }
        dict for {number failure} $failures {
            lassign [Owner $lines $failure] spot check
            set case [lc::get $cases $spot]
            set second [lc::get [lc::get $again $spot] [dict get $failure check]]
            if {[lc::get $second status] eq "FAIL"} {
                set failure $second
            } elseif {[dict size $case]} {
                lassign [list "" [dict replace $failure is_unrepeated 1]] case failure
            }
            lc::report::amend $number diagnosed [lc::diagnosis::reads $check $case $failure [session rules]]
        }
    }

    # The spot among LINES at which FAILURE was found, and its check unless that is only to reach the line.
    proc Owner {lines failure} {
        set spot [list [lc::get $failure file] [lc::get $failure line]]
        if {[dict exists $lines $spot]} {
            set check [lc::get [dict get $lines $spot checks] [dict get $failure check]]
            if {$check ne "" || [dict get $failure subject] eq "breakpoint"} {
                return [list $spot $check]
            }
        }
    }

    # The lines with FAILURES.  Of their values, only those that failed are read again.
    proc FailingLines {failures} {
        set failing {}
        foreach failure $failures {
            if {[llength [set owner [Owner [session judged] $failure]]]} {
                dict lappend failing [lindex $owner 0] [lindex $owner 1]
            }
        }
        dict map {spot checks} $failing {
            set line [session judged $spot]
            dict replace $line checks [dict filter [dict get $line checks] script {- check} {
                expr {$check in $checks || ![dict exists $check read] || [dict exists $check defines]}
            }]
        }
    }

    # By spot, the cases of LINES after a run with inspections.
    proc Inspected {lines failures} {
        # A few lanes are enough to tell a register that holds the truth from one that does so by chance.
        set suspects [concat {*}[lmap failure $failures {
            lmap sighting [lrange [lc::judge::sightings $failure] 0 2] {lc::get $sighting thread}
        }]]
        set inspector [lc::Inspector new [session] $lines $suspects]
        try {
            lassign [$inspector observe] observed stop
            # The rest needs no device, and the session ends after it.
            if {![session running]} {
                lc::lock::give_up
            }
            return [dict map {spot case} [Cases $lines $observed $stop] {
                dict replace $case inspections [$inspector inspections $spot] {*}[lc::libclang::facts [session] $spot]
            }]
        } finally {
            $inspector destroy
        }
    }
}

# The lines that have been judged, by spot.
lc::declare_field judged
