# How a session's program and debugger are started, and how the program is run.

lc::need session/session.tcl

oo::define lc::Session {
    # The NAME=value words that the program gets and the debugger does not.
    method environment {} {
        return [concat [lc::board::environment [my board]] [my options -env]]
    }

    # The NAME=value words that put the program on the overlay.  A script's program has a folder of its own anyway.
    method overlay_environment {} {
        if {![my is_user_file]} {
            return
        }
        if {[my overlay] eq ""} {
            my set overlay [lc::process::temporary_folder [my folder]]
        }
        return [lc::overlay::environment [my overlay] [my environment] [lc::overlay::exempt_for_program [my folder]]]
    }

    # Each run starts from the user's files.
    method forget_changes {} {
        if {[my overlay] ne ""} {
            file delete -force [file join [my overlay] tree]
        }
    }

    method on_device {command} {
        lc::lock::take_back
        return [lc::process::confined [my device_environment] $command]
    }

    method debugger_command {} {
        return [my on_device [my debugger session_command [my board debugger command]]]
    }

    # A user's program may name files that lie beside its source.
    method working_folder {} {
        if {[my directory] ne ""} {
            return [my directory]
        }
        return [expr {[my is_user_file] ? [file dirname [my spec source]] : [my folder]}]
    }

    method printed {} {
        return [[my output] text]
    }

    method load_program {} {
        my debugger load [my build program] [my options -args] \
            [concat [my environment] [my overlay_environment] [[my output] environment]] [[my output] path] \
            {*}[expr {[my input] eq "" ? {} : [list [my input]]}]
        if {[lc::language::of [my spec source]] eq ""} {
            my debugger speak_c
        }
    }

    # A debugger does not forget all of one core or process when it opens the next, so each gets its own.
    method open_core {core} {
        my new_debugger
        my debugger open [my debugger_command] [file dirname $core]
        my set reads_core 1
        lc::lock::give_up
        my know_files
        if {[my board runner] eq "live"} {
            my load_program
        }
        my timed open-core {my debugger open_core [file tail $core]}
    }

    # Runs COMMAND before the program starts, and returns its output.
    method set_up {command} {
        try {
            return [my debugger console $command]
        } trap {LANECHECK ABORT refused} {message options} {
            set reason [lindex [dict get $options -errorcode] 3]
            if {[my is_users] && [my debugger is_mistake $reason]} {
                lc::bad_input "the debugger cannot take \"$command\": $reason"
            }
            return -options $options $message
        }
    }

    # The user's files that the debugger COMMAND names, and those that they name in turn.
    method files_named_by {command} {
        set files {}
        set texts [list $command]
        for {set index 0} {$index < [llength $texts]} {incr index} {
            set text [lindex $texts $index]
            set names [concat [regexp -all -inline {[^\s"'(),]+} $text] [lmap {- rest} \
                [regexp -all -inline -line {^\s*\w+\s+["']?(.*[^\s"'])} $text] {set rest}]]
            foreach name [lc::filter name $names {![regexp {^(?:~|/(?:usr|bin|lib\w*|etc|proc|sys|dev)/)} $name]}] {
                set path [file normalize [file join [my working_folder] $name]]
                if {$path ni $files && [file isfile $path]} {
                    lappend files $path
                    lappend texts {*}[expr {[file size $path] < 100000 ? [list [lc::text::read_file $path]] : {}}]
                }
            }
        }
        return $files
    }

    # Called before the program starts anew.
    method forget_run {} {
        my set reads_core 0
        my debugger forget_run
        [my output] clear
        my forget_changes
    }

    # Runs the program with no debugger: a dictionary of status, output and record.
    method run_alone {} {
        return [my run_with [list [my build program]] [my working_folder]]
    }

    # The program's exit status with no debugger.  Other sessions may have the device meanwhile.
    method status_alone {} {
        if {![dict exists [my alone] [set key [my options -args]]]} {
            my set alone $key [dict get [lc::lock::lend {my run_with [list [my build program]] [my working_folder]}] \
                status]
        }
        return [my alone $key]
    }

    # The same as run_alone for the words of STARTER, which stand in the program's place, in DIRECTORY.  The output goes
    # to a file, since a child that outlives the program would keep a pipe open.
    method run_with {starter directory} {
        set folder [file join [my folder] alone]
        file mkdir $folder
        set own [lc::Output new $folder]
        try {
            my forget_changes
            set command [list sh -c {exec "$@" >"$0" 2>&1} [$own path] env {*}[my environment] \
                {*}[my overlay_environment] {*}[$own environment] \
                sh -c {exec <"${1:-/dev/null}"; shift; exec "$@"} sh [my input] {*}$starter {*}[my options -args]]
            set run [lc::process::run [my on_device $command] -directory $directory -tag [lc::process::new_tag]]
            return [dict replace $run output [dict get $run output][$own text] record [$own record]]
        } finally {
            $own destroy
            file delete -force $folder
        }
    }

    # Calls a debugger OPERATION that lets the program run, and returns the stop.
    method move {operation args} {
        my set is_moving 1
        set stop [my debugger $operation {*}$args]
        my set is_moving 0
        my set running [expr {![lc::get $stop ended [expr {[dict get $stop reason] eq "exit"}]]}]
        return $stop
    }

    # Starts the program, or lets it go on; returns the next stop.
    method proceed {} {
        if {![my running]} {
            my forget_run
        }
        set stop [my move [expr {[my running] ? "resume" : "start"}]]
        # These signals are the program's own business; if one is fatal, the next stop says so.
        while {[regexp {^SIG(?:USR[12]|PIPE|\d+)$} [lc::get $stop signal]] && [my running]} {
            lc::count_stop signals
            set stop [my move resume]
        }
        return $stop
    }

    # Replaces the debugger with a new one on the same device.
    method reopen_debugger {} {
        catch {my debugger close}
        my new_debugger
        my set running 0
        my debugger open [my debugger_command] [my working_folder]
        my know_files
        my load_program
    }

    # Lets a program that stands at a fault go on to its end.
    method finish_after_fault {} {
        for {set stops 0} {[my running] && $stops < 100} {incr stops} {
            my move resume
        }
        my set position ""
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
