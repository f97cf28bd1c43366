# The edit loop: the command that reruns one failure, and FAILED, which reruns all of a run's.

namespace eval lc::rerun {
    # The settings that speak of one call, and not of what is tested.
    variable of_one_call {OUT JSON QUIET JOBS COMMAND SHARD ONLY CAPABILITY FAILED BASELINE REPEAT MIN_CHECKS \
        FAIL_ON_SKIP \
        ALLOWED_SKIPS}
    variable options {GDB --debugger COMPILER --compiler LAUNCHER --launcher CORE --core ONLY --only OUT --out
        BASELINE --baseline GDB_TREE --gdb-tree}

    # Those of a run's SETTINGS that a rerun needs.
    proc lasting {settings} {
        variable of_one_call
        # Unless the user chose it, the builds' folder lies inside OUT.
        if {[lc::get $settings BUILD_DIR] eq [file join [lc::get $settings OUT] lanecheck-build]} {
            dict unset settings BUILD_DIR
        }
        return [dict filter [dict remove $settings {*}$of_one_call] value ?*]
    }

    # The baseline among SETTINGS, if one of CHECKS fails only against it.  A script of GDB's runs again
    # whole, so it needs the baseline for its other failures.
    proc NeededBaseline {settings checks} {
        set is_needed [llength [lc::filter check $checks {
            ![lc::verdict::is_failure $check] || [dict exists $check harness]
        }]]
        if {$is_needed && [dict exists $settings BASELINE]} {
            return [list BASELINE [lc::out::baseline [dict get $settings BASELINE] [dict get $settings OUT]]]
        }
    }

    # What ONLY must be for CHECK to run again.  A session that broke down is run again whole, and
    # so is a script of GDB's, since some of its results show only while they fail.
    proc Selector {check} {
        if {[dict get $check subject] eq "session"} {
            return [lc::stored::prefix $check]
        }
        set is_broken [expr {[dict get $check status] eq "UNRESOLVED" && ![dict exists $check line]}]
        return [dict get $check [expr {$is_broken || [dict exists $check harness] ? "script" : "name"}]]
    }

    # The command line that reruns CHECK, which is a result of JOB.
    proc command {job check} {
        variable options
        set script [dict get $job script]
        set test [Shown [lc::get $job test [expr {[dict get $job file] eq "" ? $script : [dict get $job file]}]]]
        set is_script [expr {[string match *.exp $script] || [dict exists $job test]}]
        set given [lc::settings::given]
        set settings [dict map {- value} [concat [lasting $given] [NeededBaseline $given [list $check]]] {Shown $value}]
        if {$is_script} {
            # Nothing may be written into a tree of GDB's.
            set is_in_tree [expr {[string first [lc::setting GDB_TREE]/ [pwd]/] == 0 && [lc::setting GDB_TREE] ne ""}]
            dict set settings OUT [expr {$is_in_tree ? "[lc::setting OUT]-rerun" : "lanecheck-rerun"}]
        }
        # Run by itself, a user's file is named by its base name.
        dict set settings ONLY [expr {[dict get $job file] eq "" || $test eq $script ? $script : [file tail $script]}]
        dict append settings ONLY [string range [Selector $check] [string length $script] end]
        if {[dict exists $job harness]} {
            dict unset settings ONLY
        }
        if {[lc::setting COMMAND] eq ""} {
            return [lc::text::shell_line \
                [list [Shown [file join $::lc::root lib suite]] [expr {$is_script ? "check" : "run"}] \
                    --target_board=[dict get $job board] {*}[lmap {name value} $settings {string cat $name = $value}] \
                    $test]]
        }
        return [lc::text::shell_line [concat [list [lc::setting COMMAND] [expr {$is_script ? "suite" : "run"}] $test \
            --board [dict get $job board]] {*}[lmap {name value} $settings {
            expr {[dict exists $options $name] ? [list [dict get $options $name] $value] : [list -s $name=$value]}
        }]]]
    }

    # A path below the working folder is shown from there.
    proc Shown {text} {
        return [expr {[string first [pwd]/ $text] == 0 ? "./[string range $text [string length [pwd]/] end]" : $text}]
    }

    # CALL, with the boards and tests of the run that FAILED names where it has none of its own.  That run's
    # settings count too, but for those in ASSIGNED.
    proc failed_call {call assigned} {
        set results [lc::stored::required_details [lc::setting FAILED]]
        set settings [lc::get $results settings]
        set checks [lc::filter check [dict get $results checks] {[lc::verdict::is_news $check]}]
        set baseline [NeededBaseline $settings $checks]
        if {$baseline eq ""} {
            lappend checks {*}[lc::filter check [dict get $results checks] {[lc::verdict::is_failure $check]}]
        }
        dict for {name value} [dict remove [concat [lasting $settings] $baseline] {*}$assigned] {
            lc::settings::assign $name $value
        }
        set failed {}
        foreach check $checks {
            if {[lc::get $check finding] ne ""} {
                lc::bad_input "that was an audit, whose findings are tests of their own: [dict get $check rerun]"
            }
            dict lappend failed [dict get $check board] [Selector $check]
        }
        foreach problem [lc::filter problem [lc::get $results problems] {[dict exists $problem script]}] {
            dict lappend failed [dict get $problem board] [dict get $problem script]
        }
        if {![dict size $failed]} {
            lc::bad_input "nothing failed in [lc::setting FAILED], so there is nothing to rerun"
        }
        set boards [dict get $call boards]
        if {![llength $boards]} {
            dict set call boards [dict keys $failed]
        } elseif {[llength $boards] == 1 && [dict size $failed] == 1} {
            set failed [dict create [lindex $boards 0] [lindex $failed 1]]
        }
        lc::selection::limit_to $failed
        if {![llength [dict get $call tests]]} {
            dict set call tests [Tests [dict get $results scripts]]
        }
        return $call
    }

    # The tests that a run with SCRIPTS was given.
    proc Tests {scripts} {
        return [dict keys [concat {*}[lmap script $scripts {
            set file [lc::get $script file]
            list [lc::get $script test [expr {$file eq "" ? [dict get $script script] : $file}]] 1
        }]]]
    }

    # A failure that has not run again has not been shown to be gone.
    proc problems {plan journal} {
        if {[lc::setting ONLY] ne "" || [lc::setting FAILED] eq ""} {
            return
        }
        set checks [lc::filter check \
            [lc::journal::of_type $journal check] {[dict get $check status] ni {UNSUPPORTED UNTESTED}}]
        concat {*}[lmap job [dict get $plan jobs] {
            set board [dict get $job board]
            set names [lmap check \
                $checks {expr {[dict get $check board] eq $board ? [dict get $check name] : [continue]}}]
            lmap wanted [lsort -unique [lc::get $::lc::selection::failed $board]] {
                if {
                    ![lc::selection::begins $wanted [dict get $job script]]
                    || [llength [lc::filter name $names {[lc::selection::begins $name $wanted]}]]
                } {
                    continue
                }
                dict create type problem class unmet message "did not run again on $board: $wanted"
            }
        }]
    }
}
