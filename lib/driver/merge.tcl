# Merges the jobs' results into one gdb.sum and one gdb.log.

namespace eval lc::merge {
    variable titles {
        PASS "expected passes" FAIL "unexpected failures" XPASS "unexpected successes"
        XFAIL "expected failures" KPASS "unknown successes" KFAIL "known failures"
        UNRESOLVED "unresolved testcases" UNTESTED "untested testcases" UNSUPPORTED "unsupported tests"
    }

    # One journal for all the jobs of PLAN.  Sessions get ids and paths that hold for the whole run.
    proc journal {plan} {
        set all {}
        set prefix [string length [string trimright [lc::setting OUT] /]/]
        foreach job [dict get $plan jobs] {
            set folder [lc::jobs::folder $job]
            set relative [string range $folder $prefix end]
            set label [dict get $job board]/[dict get $job script]
            set held 0
            foreach entry [lc::jobs::journal $job] {
                if {[dict get $entry type] eq "session"} {
                    dict set entry id $label/[dict get $entry id]
                    foreach key {transcript output} {
                        dict set entry $key $relative/[dict get $entry $key]
                    }
                    set session_at [llength $all]
                } elseif {[dict get $entry type] eq "session_additions"} {
                    set session [lindex $all $session_at]
                    dict for {key items} [dict remove $entry type] {
                        dict lappend session $key {*}$items
                    }
                    lset all $session_at $session
                } elseif {[dict get $entry type] eq "end"} {
                    set held [format %.3f [lc::get $entry device_seconds 0]]
                    set entry [dict replace $entry board [dict get $job board] script [dict get $job script]]
                } elseif {[dict exists $entry session]} {
                    dict set entry session $label/[dict get $entry session]
                }
                if {[dict get $entry type] eq "check" && [dict get $entry status] ni {PASS UNSUPPORTED UNTESTED}} {
                    dict set entry rerun [lc::rerun::command $job $entry]
                }
                lappend all $entry
            }
            lappend all {*}[lc::repeats::problems $job]
            if {[file exists [file join $folder job]]} {
                lappend all [dict create type script {*}[dict filter $job key board script file test] \
                    seconds [dict get [lc::text::read_file [file join $folder job]] seconds] device_seconds $held]
            }
        }
        return $all
    }

    proc write {plan verdict extension} {
        variable titles
        set path [file join [lc::setting OUT] gdb.$extension]
        set out [open $path w]
        fconfigure $out -encoding utf-8
        puts $out "Test run on [timestamp -gmt -format {%Y-%m-%d %H:%M:%S}] UTC"
        puts $out "\n\t\t=== gdb tests ===\n\nSchedule of variations:"
        foreach board [dict get $plan boards] {
            puts $out "    $board"
        }
        foreach board [dict get $plan boards] {
            puts $out "\nRunning target $board\nBoard $board: [lc::probe::describe [lc::probe::board $board]]"
            foreach job [lsearch -all -inline -exact -index 1 [dict get $plan jobs] $board] {
                puts $out "Running [dict get $job script] ..."
                CopyBody [file join [lc::jobs::folder $job] gdb.$extension] $out
            }
        }
        puts $out "\n\t\t=== gdb Summary ===\n"
        dict for {status count} [dict get $verdict counts] {
            if {$count} {
                set title "# of [dict get $titles $status]"
                puts $out "$title[expr {[string length $title] < 24 ? "\t" : ""}]\t$count"
            }
        }
        foreach complaint [dict get $verdict complaints] {
            puts $out "ERROR: $complaint"
        }
        foreach warning [dict get $verdict warnings] {
            puts $out "WARNING: $warning"
        }
        close $out
    }

    # Copies what lies between the heading and the summary of one runtest's file.
    proc CopyBody {path out} {
        if {![file exists $path]} {
            return
        }
        set in [open $path rb]
        seek $in [expr {max(0, [file size $path] - 4096)}]
        set end [tell $in]
        set tail [read $in]
        set summary [string last "\t\t=== gdb Summary" $tail]
        incr end [string length [string trimright [expr {$summary < 0 ? $tail : [string range $tail 0 $summary-1]}] \n]]
        seek $in 0
        fconfigure $out -encoding binary
        set inside 0
        while {[tell $in] < $end && [gets $in line] >= 0 && ![string match "Running *.exp ..." $line]} {
            if {$inside && $line ne "" && ![regexp {^(?:Using \S+ as |Board \S+: )} $line]} {
                puts $out $line
            }
            set inside [expr {$inside || [string match "Running target *" $line]}]
        }
        # The script's own part can be long, so it is not read by lines.
        if {[tell $in] < $end} {
            fcopy $in $out -size [expr {$end - [tell $in]}]
            puts $out ""
        }
        fconfigure $out -encoding utf-8
        close $in
    }
}
