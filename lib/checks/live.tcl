# The runner of boards on which the program really runs.  A runner supplies the toolchains,
# prepares the program, opens and closes the debugger, and leads it to the marked lines.

namespace eval lc::live {
    namespace export toolchains prepare begin end visit_places
    namespace ensemble create
    namespace path ::lc::session

    proc toolchains {} {
        return [dict get $::lc::current toolchains]
    }

    proc prepare {} {
        StartDebuggerEarly
        set binary [get options -binary]
        if {$binary ne ""} {
            return [dict create program [file normalize $binary] command {}]
        }
        return [lc::build::program $::lc::current [get toolchain] [get spec]]
    }

    # The debugger starts up while the program is built and others have the device.  With several
    # devices it is not known yet which it gets, and a launcher may hold something scarce.
    proc StartDebuggerEarly {} {
        set ids [dict get $::lc::current device ids]
        if {
            [lc::setting PHASE] eq "build" || [get options -mode] ne "mi" || [llength $ids] > 1
            || [lc::setting LAUNCHER] ne ""
        } {
            return
        }
        put device_environment [expr {[llength $ids] ? [vendor device_environment [lindex $ids 0]] : {}}]
        lc::process::start_early [vendor mi_command [debugger_command]] [working_folder]
    }

    proc begin {} {
        set board $::lc::current
        put adapter [lc::adapter::[dict get $board adapter] new]
        put device_environment {}
        if {[llength [dict get $board device ids]]} {
            put device_environment \
                [debugger device_environment [lc::lock::acquire [dict get $board device ids]]]
        }
        if {[get options -mode] eq "cli"} {
            lc::cli::begin
            return
        }
        debugger open [debugger_command] [working_folder]
        debugger load [get build program] [get options -args] [environment] [output_file]
    }

    # FAILURE is the kind of failure that ended the session, if one did.
    proc end {failure} {
        try {
            if {[get options -mode] eq "cli"} {
                lc::cli::end $failure
            } elseif {$failure ni {hang crash garbage}} {
                catch {[debugger connection] quit}
            }
        } finally {
            [get adapter] destroy
            lc::lock::release
        }
    }

    # COMMAND on the session's device, through the launcher, with no core file if it crashes.
    # PYTHONUNBUFFERED would make a debugger with Python write each character by itself.
    proc on_device {command} {
        return [lc::process::launched [list env -u PYTHONUNBUFFERED SHELL=/bin/sh DEBUGINFOD_URLS= \
            {*}[get device_environment] sh -c {ulimit -c 0; exec "$@"} sh {*}$command]]
    }

    # -nx keeps the user's init files out.
    proc debugger_command {} {
        return [on_device [list {*}[dict get $::lc::current debugger command] -nx -q]]
    }

    # Runs the program with no debugger: a dictionary of status and output.
    proc run_alone {} {
        set command [list env {*}[environment] sh -c {exec "$@"} sh [get build program] {*}[get options -args]]
        return [lc::process::run [on_device $command] -directory [working_folder]]
    }

    # A user's program may name files that lie beside its source.
    proc working_folder {} {
        return [expr {$::lc::session::for_user_file ? [file dirname [get spec source]] : [get folder]}]
    }

    proc output_file {} {
        return [file join [get folder] output.txt]
    }

    proc output {} {
        return [expr {[file exists [output_file]] ? [lc::text::read_file [output_file]] : ""}]
    }

    # Starts the program, or lets it go on; returns the next stop.
    proc proceed {} {
        if {[get running]} {
            set stop [noted [debugger resume]]
        } else {
            debugger forget_run
            put running 1
            set stop [noted [debugger start]]
        }
        # These signals are the program's own business; if one is fatal, the next stop says so.
        set left [lc::setting MAX_STOPS]
        while {[get running] && [regexp {^SIG(?:USR[12]|PIPE|\d+)$} [lc::get $stop signal]] && [incr left -1]} {
            set stop [noted [debugger resume]]
        }
        return $stop
    }

    proc noted {stop} {
        if {[string match exited* [lc::get [dict get $stop record] reason]]} {
            put running 0
        }
        return $stop
    }

    # Returns the spots by breakpoint number.
    proc break_at_places {} {
        set places_by_number {}
        dict for {spot -} [get places] {
            dict set places_by_number [debugger break_at {*}$spot] $spot
        }
        return $places_by_number
    }

    proc visit_groups {groups places_by_number} {
        foreach group $groups {
            lc::trace::visit $group [lmap number [dict get $group breakpoints] {
                lc::get $places_by_number $number
            }]
        }
    }

    # Runs the program to its end with a breakpoint at each place; returns the last stop.
    # ON_STOP is called first at each stop, with the groups that have arrived.
    proc visit_places {{on_stop list}} {
        set places_by_number [break_at_places]
        set most [lc::setting MAX_STOPS]
        set stops 0
        lc::routine::forget
        while {[dict get [set stop [proceed]] reason] ni {exit signal}} {
            if {[incr stops] > $most} {
                lc::abort "too many stops" "the program stopped more than $most times (MAX_STOPS)"
            }
            if {[dict get $stop reason] eq "breakpoint"} {
                set groups [debugger arrivals $stop]
                $on_stop $groups
                visit_groups $groups $places_by_number
                lc::routine::consider $groups
            }
        }
        dict for {number spot} $places_by_number {
            put places $spot had_code [expr {[lindex $spot 1] in [debugger lines_of $number]}]
        }
        debugger delete_breakpoints [dict keys $places_by_number]
        return $stop
    }
}

# Checks that the program finds its own result right with no debugger.
proc check_alone {} {
    if {![holds live]} {
        return
    }
    set answer [lc::live::run_alone]
    set failure {}
    if {[dict get $answer status] ne "0"} {
        set failure [dict create kind "wrong exit" expected 0 seen [dict get $answer status] \
            message "run alone, the program ends with [dict get $answer status]:\
                [lc::text::shorten [dict get $answer output]]"]
    }
    lc::report::check "runs alone" $failure {routine 1}
}
