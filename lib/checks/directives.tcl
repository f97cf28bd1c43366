# `run_directives`: a whole test from one commented source file.

# The options are `debug`'s, and add to the file's own.
proc run_directives {source args} {
    lc::session::guarded {
        set path [file normalize [file join [file dirname $::lc::script_path] $source]]
        set plan [lc::directives::plan $path [dict get $::lc::current lanes]]
        set options [dict get $plan options]
        foreach {name value} $args {
            dict set options $name [expr {$name in {-flags -args -env -sources}
                ? [concat [lc::get $options $name] $value] : $value}]
        }
        if {!$::lc::session::for_user_file && [dict get $plan ending -exit] eq "any"} {
            dict set plan ending -exit 0
        }
        debug $path {*}$options {lc::directives::carry_out $plan}
    }
}

proc lc::directives::carry_out {plan} {
    foreach command [dict get $plan setup] {
        debugger_command $command
    }
    foreach place [dict get $plan places] {
        at [dict get $place spot] {*}[dict get $place options] {
            try {
                foreach entry [dict get $place calls] {
                    lassign $entry ::lc::expect::origin call
                    {*}$call
                }
            } finally {
                set ::lc::expect::origin {}
            }
        }
    }
    if {[dict get $plan witnessed]} {
        check_witness
    }
    run_through {*}[dict get $plan ending]
    lc::trail::check_all
    foreach walk [dict get $plan walks] {
        set name "steps from [lc::marks::label [dict get $walk spot]]"
        if {![holds live]} {
            lc::report::unchecked UNSUPPORTED $name "needs a running program"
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
