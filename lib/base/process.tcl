# Child processes that are bounded in time and never outlive the kit.

namespace eval lc::process {
    # By process group, the pipe to the watchdog that will kill it.
    variable watchdogs {}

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
        # The shell first waits for a line, which is sent once the watchdog is there.  So the command
        # never runs if the kit dies in between.
        set line "read -r _ && cd [lc::text::shell_line [list $directory]] && exec"
        append line " " [lc::text::shell_line $command]
        set channel [open |[list setsid sh -c $line 2>@1] r+]
        fconfigure $channel -blocking 0 -encoding utf-8 -translation {auto lf}
        watch [pid $channel]
        catch {puts $channel ""; flush $channel}
        return $channel
    }

    # Starts a watchdog: a shell that kills the process group LEADER when a pipe from the kit closes.
    # That happens when `release` is called, and when the kit dies, even by SIGKILL.
    proc watch {leader} {
        variable watchdogs
        # A leader that has only just started has no group yet.
        set script {trap '' PIPE; echo; read -r _; kill -KILL "$0" "-$0"}
        dict set watchdogs $leader [open |[list setsid sh -c $script $leader 2> /dev/null] r+]
        # Until it answers, the watchdog may be in the kit's own group, and would die with that.
        gets [dict get $watchdogs $leader]
    }

    proc release {leader} {
        variable watchdogs
        catch {close [dict get $watchdogs $leader]}
        dict unset watchdogs $leader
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

    # Runs COMMAND to its end: a dictionary of status (a number or "timeout") and output.
    proc run {command args} {
        set options [lc::options [list -directory . -ms [lc::patience_ms]] $args]
        set deadline [expr {[clock milliseconds] + [dict get $options -ms]}]
        # The shell keeps the pipe open until the command has ended, so EOF means that it is over.
        set channel [start [list sh -c {"$@" </dev/null; exit $?} sh {*}$command] [dict get $options -directory]]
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
