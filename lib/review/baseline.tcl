# BASELINE: holds a run against an earlier one, so that only what is worse counts.

namespace eval lc::baseline {
    lc::settings::define BASELINE ""
    variable run {}

    # Reads the baseline, which may lie in the folder that this run is about to clear.
    proc earlier_run {} {
        variable run
        if {$run eq "" && [lc::setting BASELINE] ne ""} {
            set run [lc::stored::earlier_run [lc::out::baseline [lc::setting BASELINE] [lc::setting OUT]]]
        }
        return $run
    }

    # JOURNAL, of the run of PLAN, with the `change` of each check and with problems for those that are gone.
    proc applied {plan journal} {
        if {![llength [dict get $plan jobs]] || [set run [earlier_run]] eq ""} {
            return $journal
        }
        set after [lmap index [lsearch -all -exact [lc::pluck type $journal] check] {
            dict replace [lc::stored::line_of [lindex $journal $index]] index $index
        }]
        set before [InScope $plan [dict get $run lines]]
        set vanished {}
        set reported {}
        foreach line [lc::filter line $after {[dict exists $line harness] && [dict get $line outcome] ne "unchecked"}] {
            dict set reported [Script $line] 1
        }
        foreach pair [lc::changes::between $before $after] {
            lassign $pair change old new
            # Each audit takes another sample.
            if {$change eq "vanished" && ![lc::get $plan is_sampled 0] && ![IsCured $old $reported]} {
                dict lappend vanished [dict get $old board] [dict get $old name]
            }
            if {$new ne ""} {
                set check [dict replace [lindex $journal [dict get $new index]] change $change was \
                    [lc::get $old status]]
                dict set check news [lc::verdict::is_news $check]
                if {$change eq "failing differently"} {
                    dict set check note "in the baseline: [lc::changes::show_difference $old $new]"
                }
                lset journal [dict get $new index] $check
            }
        }
        dict for {board names} $vanished {
            lappend journal [dict create type problem class unmet message "[lc::text::count [llength $names] check]\
                of the baseline did not run on $board: [lc::text::some $names 3]"]
        }
        set warnings [dict get $run warnings]
        if {![llength $before]} {
            lappend warnings "the baseline has none of this run's tests"
        }
        return [concat $journal [lmap message $warnings {dict create type warning message $message}]]
    }

    # Whether the run of PLAN was asked for all that the baseline has.
    proc is_covered {plan} {
        set lines [lc::get [earlier_run] lines]
        return [expr {![lc::selection::is_limited] && [llength [InScope $plan $lines]] == [llength $lines]}]
    }

    # GDB's library has results that show only as failures, such as "run to main".  So a failure LINE is gone
    # for good if its script is among those that have REPORTED.
    proc IsCured {line reported} {
        return [expr {[dict get $line outcome] ne "passes" && [dict exists $reported [Script $line]]}]
    }

    proc Script {line} {
        set name [dict get $line name]
        return [string range $name 0 [string first ": " "$name: "]-1]
    }

    # Those of the baseline's LINES that the user has asked this run for.
    proc InScope {plan lines} {
        set boards [dict get $plan boards]
        if {![lc::get $plan is_automatic 0] && [llength [lc::changes::boards $lines]] + [llength $boards] > 2} {
            set lines [lc::filter line $lines {[dict get $line board] in $boards}]
        }
        if {[lc::get $plan has_all_scripts 0]} {
            return $lines
        }
        set scripts {}
        foreach job [dict get $plan jobs] {
            dict lappend scripts [dict get $job script] [dict get $job board]
        }
        return [lc::filter line $lines {[IsAsked $line $scripts $boards]}]
    }

    proc IsAsked {line scripts boards} {
        set name [dict get $line name]
        set script [Script $line]
        set board [expr {[llength $boards] == 1 ? [lindex $boards 0] : [dict get $line board]}]
        return [expr {
            $board in [lc::get $scripts $script] && [lc::selection::wants $board $script $name]
            && [lc::selection::allows_check [dict replace $line script $script]]
        }]
    }
}
