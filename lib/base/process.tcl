# Child processes that are bounded in time and never outlive the kit.

namespace eval lc::process {
    variable guards {}
    # By command and directory, the channels of processes that nobody has claimed yet.
    variable early {}

    # COMMAND with its program as an absolute path, or nothing if there is no such program.
    proc find {command} {
        set path [lindex [auto_execok [lindex $command 0]] 0]
        if {$path eq ""} {
            return {}
        }
        return [lreplace $command 0 0 [file join [pwd] $path]]
    }

    # COMMAND, run through the user's launcher.
    proc launched {command} {
        return [list {*}[lc::text::words [lc::setting LAUNCHER]] {*}$command]
    }

    # Starts COMMAND in a process group of its own and returns a non-blocking channel to it.
    # The words pass through a shell line so that Tcl takes none of them for a redirection.
    proc start {command {directory .}} {
        variable early
        if {[set channel [lc::get $early [list $command $directory]]] ne ""} {
            dict unset early [list $command $directory]
            return $channel
        }
        # The command waits for its guard, and never runs if the kit dies before that is in place.
        set line "read -r _ && cd [lc::text::shell_line [list $directory]] && exec"
        append line " " [lc::text::shell_line $command]
        set channel [open |[list setsid sh -c $line 2>@1] r+]
        fconfigure $channel -blocking 0 -encoding utf-8 -translation {auto lf}
        guard [pid $channel]
        go_ahead $channel
        return $channel
    }

    # Sends the line for which the process behind CHANNEL waits.  If it is gone, its output says why.
    proc go_ahead {channel} {
        catch {puts $channel ""; flush $channel}
    }

    # Starts COMMAND now, for a later `start` with the same arguments.
    proc start_early {command {directory .}} {
        variable early
        dict set early [list $command $directory] [start $command $directory]
    }

    proc stop_unclaimed {} {
        variable early
        lmap channel [dict values $early] {stop $channel}
        set early {}
    }

    # Has the process group LEADER killed when `release` is called or the kit dies, even by
    # SIGKILL: either closes the pipe on which the guard waits.
    proc guard {leader} {
        variable guards
        # A leader that has only just started has no group yet.
        set script {trap '' PIPE; echo; read -r _; kill -KILL "$0" "-$0"}
        dict set guards $leader [open |[list setsid sh -c $script $leader 2> /dev/null] r+]
        # Until it answers, the guard may be in the kit's own group, and would die with that.
        gets [dict get $guards $leader]
    }

    proc release {leader} {
        variable guards
        catch {close [dict get $guards $leader]}
        dict unset guards $leader
    }

    # Ends the process behind CHANNEL and returns its exit status; 128 stands for any signal.
    proc stop {channel} {
        release [pid $channel]
        catch {fconfigure $channel -blocking 1}
        try {
            close $channel
            return 0
        } trap CHILDSTATUS {- options} {
            return [lindex [dict get $options -errorcode] 2]
        } on error {} {
            return 128
        }
    }

    # Waits until CHANNEL can be read.  False once DEADLINE (in ms) has passed.
    proc await {channel deadline} {
        variable readable
        set left [expr {$deadline - [clock milliseconds]}]
        if {$left <= 0} {
            return 0
        }
        set timer [after $left [list set [namespace current]::readable 0]]
        fileevent $channel readable [list set [namespace current]::readable 1]
        vwait [namespace current]::readable
        fileevent $channel readable {}
        after cancel $timer
        return $readable
    }

    # Starts COMMAND now, for a later `run` in the current folder.
    proc run_early {command} {
        start_early [Watched $command]
    }

    # The shell keeps the pipe open until COMMAND has ended, so EOF means it is over.
    proc Watched {command} {
        return [list sh -c {"$@" </dev/null; exit $?} sh {*}$command]
    }

    # Runs COMMAND to its end: a dictionary of status (a number or "timeout") and output.
    proc run {command args} {
        set options [lc::options [list -directory . -ms [lc::patience_ms]] $args]
        set deadline [expr {[clock milliseconds] + [dict get $options -ms]}]
        set channel [start [Watched $command] [dict get $options -directory]]
        set output ""
        while {![eof $channel] && [await $channel $deadline]} {
            set chunk [read $channel 65536]
            if {[string length $output] < 16000000} {
                append output $chunk
            }
        }
        set ended [eof $channel]
        set status [stop $channel]
        return [dict create status [expr {$ended ? $status : "timeout"}] output $output]
    }
}
