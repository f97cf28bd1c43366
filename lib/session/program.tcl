# How a session's program and debugger are started, and how the program is run.

lc::need session/session.tcl

oo::define lc::Session {
    # The NAME=value words that the program gets and the debugger does not.
    method environment {} {
        return [concat [my board environment] [lc::text::words [lc::setting DEBUGGEE_ENV]] [my options -env]]
    }

    # COMMAND on the session's device, through the launcher, with no core file if it crashes.
    # PYTHONUNBUFFERED would make a debugger with Python write each character by itself.
    method on_device {command} {
        return [lc::process::launched [list env -u PYTHONUNBUFFERED SHELL=/bin/sh DEBUGINFOD_URLS= \
            {*}[my device_environment] sh -c {ulimit -c 0; exec "$@"} sh {*}$command]]
    }

    method debugger_command {} {
        return [my on_device [concat [my board debugger command] [my debugger own_arguments]]]
    }

    # A user's program may name files that lie beside its source.
    method working_folder {} {
        return [expr {[my is_user_file] ? [file dirname [my spec source]] : [my folder]}]
    }

    method output_file {} {
        return [file join [my folder] output.txt]
    }

    method output {} {
        if {[file exists [my output_file]]} {
            return [lc::text::read_file [my output_file]]
        }
    }

    method load_program {} {
        my debugger load [my build program] [my options -args] [my environment] [my output_file]
    }

    # Runs the program with no debugger: a dictionary of status and output.
    method run_alone {} {
        set command [list env {*}[my environment] sh -c {exec "$@"} sh [my build program] {*}[my options -args]]
        return [lc::process::run [my on_device $command] -directory [my working_folder]]
    }

    # Calls a debugger OPERATION that lets the program run, and returns the stop.
    method move {operation args} {
        set stop [my debugger $operation {*}$args]
        my set running [expr {![lc::get $stop ended [expr {[dict get $stop reason] eq "exit"}]]}]
        return $stop
    }

    # Starts the program, or lets it go on; returns the next stop.
    method proceed {} {
        if {![my running]} {
            my debugger forget_run
        }
        set stop [my move [expr {[my running] ? "resume" : "start"}]]
        # These signals are the program's own business; if one is fatal, the next stop says so.
        while {[regexp {^SIG(?:USR[12]|PIPE|\d+)$} [lc::get $stop signal]] && [my running]} {
            lc::count_stop signals
            set stop [my move resume]
        }
        return $stop
    }

    # Makes the next `proceed` start the program from its beginning.
    method restart {} {
        if {[my running]} {
            my debugger kill
        }
        my set running 0
        my set position ""
    }
}

# Adds one to the variable NAME, and ends the session if that exceeds MAX_STOPS.
proc lc::count_stop {name} {
    upvar 1 $name stops
    if {[incr stops] > [setting MAX_STOPS]} {
        abort "too many stops" "the program stopped more than [setting MAX_STOPS] times (MAX_STOPS)"
    }
}
