# Turns the driver's arguments into jobs.  A job is one script or file on one board.

namespace eval lc::plan {
    lc::settings::define OUT .
    lc::settings::define JOBS 1 {*}$::lc::settings::counting
    lc::settings::define JSON 0 0|1 "0 or 1"
    lc::settings::define QUIET 0 0|1 "0 or 1"

    # Sorts ARGUMENTS into settings (which it assigns), boards, flags for runtest, and tests.
    proc sort_arguments {arguments} {
        variable assigned {}
        set call {boards {} flags {} tests {}}
        while {[llength $arguments]} {
            set arguments [lassign $arguments word]
            if {$word eq "--"} {
                dict lappend call tests {*}$arguments
                break
            } elseif {[regexp {^([A-Z][A-Z\d_]*)=(.*)$} $word - name value]} {
                lc::settings::assign $name $value
                lappend assigned $name
            } elseif {[regexp {^--?target_board(?:=(.*))?$} $word - boards]} {
                if {$boards eq ""} {
                    set arguments [lassign $arguments boards]
                }
                dict lappend call boards {*}[regexp -all -inline {[^\s,]+} $boards]
            } elseif {[string match -* $word]} {
                dict lappend call flags $word
            } else {
                dict lappend call tests $word
            }
        }
        if {[lc::setting FAILED] ne ""} {
            set call [lc::rerun::failed_call $call $assigned]
        }
        AnchorPaths
        lc::flag_paths::anchor [dict get $call tests]
        return $call
    }

    # Jobs run in folders of their own.
    proc AnchorPaths {} {
        if {![info exists ::BUILD_DIR]} {
            lc::settings::assign BUILD_DIR [file join [lc::setting OUT] lanecheck-build]
        }
        foreach name [concat OUT \
            [lsearch -all -inline -regexp [lc::settings::names] {_DIR$|_ROOT$|^(?:CORE|BASELINE|FAILED|GDB_TREE)$}]] {
            if {[lc::setting $name] ne "" && ([info exists ::$name] || $name eq "OUT")} {
                lc::settings::assign $name [file normalize [lc::setting $name]]
            }
        }
        lc::settings::assign KNOWN_FAILURES [lc::text::shell_line [lmap file [lc::known::user_files] {
            lc::known::defects $file
            file normalize $file
        }]]
        if {[lc::setting LAUNCHER] ne ""} {
            set launcher [lc::process::find [lc::text::words [lc::setting LAUNCHER]]]
            if {![llength $launcher]} {
                lc::cannot_test "no launcher [lc::setting LAUNCHER]"
            }
            lc::settings::assign LAUNCHER [lc::text::shell_line $launcher]
        }
    }

    # The suite's scripts, as gdb.x/name.exp.
    proc all_scripts {} {
        return [lsort [glob -nocomplain -tails -directory [file join $::lc::root testsuite] gdb.*/*.exp]]
    }

    # The scripts that the pattern TEST names.  A script from outside the suite is a full path.
    proc scripts {test} {
        set all [all_scripts]
        set pattern [regsub {^(?:\./)?testsuite/|/$} $test ""]
        set found [lc::filter script $all {
            [lsearch -glob [list $script [file dirname $script] [file tail $script]] $pattern] >= 0
        }]
        if {[llength $found]} {
            return $found
        }
        if {[file extension $test] eq ".exp" && [file isfile $test]} {
            return [list [file normalize $test]]
        }
        set names [concat $all [lmap script $all {file tail $script}]]
        lc::bad_input "no test matches $test[lc::text::suggestion $test $names]"
    }

    proc require_boards {names} {
        foreach name $names {
            if {![lc::probe::usable $name]} {
                lc::cannot_test "board $name cannot run: [lc::probe::why_not $name]. It needs:\
                    [dict get [lc::board::definition $name] install]"
            }
        }
    }

    # A plan is a dictionary of jobs, boards (those that run), idle (those that cannot)
    # and unrun (the scripts that none of the boards runs).
    proc suite {call} {
        set scripts [all_scripts]
        if {[llength [dict get $call tests]]} {
            set scripts [lsort -unique [concat {*}[lmap test [dict get $call tests] {scripts $test}]]]
        }
        set plan [dict create jobs {} boards {} idle {} unrun {} flags [dict get $call flags]]
        set names [dict get $call boards]
        dict set plan is_automatic [expr {![llength $names]}]
        dict set plan has_all_scripts [expr {![llength [dict get $call tests]]}]
        require_boards $names
        if {![llength $names]} {
            set automatic [lc::board::automatic_names]
            set names [lc::filter name $automatic {[lc::probe::usable $name]}]
            dict set plan idle [lc::filter name $automatic {$name ni $names}]
            if {![llength $names]} {
                lc::cannot_test "no board can run: [ShowIdle $automatic]"
            }
        }
        set unrun $scripts
        foreach name [dict keys [concat {*}[lmap name $names {list $name 1}]]] {
            dict lappend plan boards $name
            foreach script $scripts {
                set own [expr {[file pathtype $script] eq "absolute"}]
                if {$own || [lc::board::runs_script [lc::probe::board $name] $script]} {
                    dict lappend plan jobs [dict create board $name file [expr {$own ? $script : ""}] \
                        script [expr {$own ? [file tail $script] : $script}]]
                    set unrun [lsearch -all -inline -not -exact $unrun $script]
                }
            }
        }
        return [dict replace $plan unrun $unrun]
    }

    # PLAN with only the jobs that may have a check which the run is limited to.
    proc limited {plan} {
        if {![lc::selection::is_limited]} {
            return $plan
        }
        set jobs [lc::filter job [dict get $plan jobs] {
            [lc::selection::may_want [dict get $job board] [dict get $job script] [dict get $job script]]
            && [lc::selection::allows_script [dict get $job script]]
        }]
        set named [lc::filter job $jobs {[lc::selection::begins [lc::setting ONLY] [dict get $job script]]}]
        if {![llength $jobs]} {
            lc::bad_input [expr {
                [lc::setting CAPABILITY] ne "" ? "none of these tests checks [lc::setting CAPABILITY] on\
                    [join [dict get $plan boards] {, }]"
                : [lc::setting ONLY] eq "" ? "none of these tests failed in [lc::setting FAILED]"
                : "no check matches \"[lc::setting ONLY]\""
            }]
        }
        return [dict replace $plan jobs [expr {[llength $named] ? $named : $jobs}] has_all_scripts 0 unrun {}]
    }

    proc ShowIdle {names} {
        return [join [lmap name $names {string cat $name ": " [lc::probe::why_not $name]}] "; "]
    }

    # The plan for files with directives.  Every file is checked before anything starts; whether
    # the boards can run is left for `require_boards`.
    proc files {call} {
        set plan [dict create jobs {} boards {} idle {} unrun {} flags [dict get $call flags]]
        set paths [lmap test [dict get $call tests] {file normalize [regsub {^~} $test ./~]}]
        if {![llength $paths]} {
            lc::bad_input "no file was given"
        }
        set named [dict get $call boards]
        if {[lc::setting CORE] ne ""} {
            set named [CoreBoard $named]
        }
        set models [lmap path $paths {
            # A prebuilt program's source may be in any language that has C's comments.
            if {![file isfile $path] || ![regexp -nocase {lc-binary} [lc::text::read_file $path]]} {
                lc::language::require_source $path
            }
            set own [lc::directives::plan $path 1]
            list [dict get $own language] [dict get $own model] [dict exists $own options -binary]
        }]
        lc::probe::limit_to [lmap model $models {lindex $model 0}]
        foreach path $paths model $models {
            set boards [expr {[llength $named] ? $named : [board_for {*}$model]}]
            foreach name $boards {
                Validate $path $name
                if {[lindex $model 2]} {
                    lc::probe::without_compiler $name
                }
                if {$name ni [dict get $plan boards]} {
                    dict lappend plan boards $name
                }
                set job [dict create board $name file $path script [lc::spot::shortest_name $path $paths]]
                if {$job ni [dict get $plan jobs]} {
                    dict lappend plan jobs $job
                }
            }
        }
        return $plan
    }

    proc Validate {path board} {
        lc::directives::plan $path [lc::ask_adapter [dict get [lc::board::definition $board] adapter] has_lanes]
    }

    proc CoreBoard {named} {
        foreach name $named {
            if {[dict get [lc::board::definition $name] evidence] ne "core"} {
                lc::bad_input "board $name does not open cores; cuda-core does"
            }
        }
        return [expr {[llength $named] ? $named : "cuda-core"}]
    }

    # The best board that can run a program of LANGUAGE and MODEL.  One with no device code belongs on the host.
    proc board_for {language model prebuilt} {
        if {$model in {plain openmp}} {
            set debugger [file tail [lindex [lc::text::words [lc::setting GDB]] 0]]
            return [expr {[string match lldb* $debugger] ? "host-lldb" : "host"}]
        }
        set idle {}
        foreach name [lc::board::automatic_names] {
            set board [lc::board::with_languages [lc::board::definition $name] $language]
            set models [concat {*}[lmap toolchain [dict values [dict get $board toolchains]] {
                dict keys [dict get $toolchain models]
            }]]
            if {$model ni $models || [dict get $board runner] ne "live"} {
                continue
            }
            if {$prebuilt} {
                lc::probe::without_compiler $name
            }
            if {[lc::probe::usable $name]} {
                return $name
            }
            lappend idle $name
        }
        lc::cannot_test "no board can run $model programs: [ShowIdle $idle]"
    }
}
