# `run_directives`: a whole test from one commented source file.

# The options are `debug`'s, and add to the file's own.
proc run_directives {source args} {
    lc::api::guarded {
        set path [lc::api::beside_script $source]
        set plan [lc::directives::outline $path]
        set options [dict get $plan options]
        foreach {name value} $args {
            dict set options $name [expr {$name in {-flags -args -env -sources}
                ? [concat [lc::get $options $name] $value] : $value}]
        }
        debug $path {*}$options {lc::api::carry_out $plan}
    }
}

# Only the build tells which headers a program has, so the lines are planned inside the session.
proc lc::api::carry_out {outline} {
    set plan [lc::directives::complete $outline [session sources] [holds lanes]]
    foreach {command where} [dict get $plan setup] {
        lc::located $where {debugger_command $command}
    }
    if {[llength [set planted [dict keys [macro_uses LC_FAULT]]]]} {
        if {
            [llength [concat [dict get $plan lines] [dict get $plan walks]]] || [dict get $plan witnessed]
            || [dict get $plan ending] ne "-exit any"
        } {
            lc::bad_input "a file with LC_FAULT can have no other check" [dict create file [session spec source]]
        }
        return [expr {[holds live] ? [check_planted_faults $planted] : [skip_check faults "needs a running program"]}]
    }
    foreach line [dict get $plan lines] {
        at [dict get $line spot] {*}[dict get $line options] {
            try {
                foreach entry [dict get $line calls] {
                    lassign $entry ::lc::api::origin call
                    {*}$call
                }
            } finally {
                set ::lc::api::origin {}
            }
        }
    }
    if {[dict get $plan witnessed]} {
        check_witness
    }
    # A script's program checks its own result, so it must exit with 0 unless it says otherwise.
    if {![session is_user_file] && [dict get $plan ending -exit] eq "any"} {
        dict set plan ending -exit 0
    }
    check_trail [run_through {*}[dict get $plan ending]]
    foreach walk [dict get $plan walks] {
        set name "steps from [label [dict get $walk spot]]"
        if {![holds live]} {
            skip_check $name "needs a running program"
            continue
        }
        walk $name {
            run_to [dict get $walk spot] -thread [dict get $walk thread] -side any
            set number 0
            foreach call [dict get $walk calls] {
                with_test_prefix [incr number] $call
            }
        }
    }
}
