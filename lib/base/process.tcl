# Child processes that are bounded in time and never outlive the kit.

namespace eval lc {
    # The path of the program or library NAME, which is built with the lanecheck command.
    proc helper {name} {
        variable root
        return [file join [get [array get ::env] LANECHECK_HELPERS $root/build/libexec/lanecheck] $name]
    }

    # PATH with all its symbolic links resolved.  Tcl leaves the last part as it is, so a dummy is added.
    proc real_path {path} {
        return [file dirname [file normalize $path/x]]
    }

    # Whether PATH is FOLDER or lies below it.  Both are absolute.
    proc is_within {path folder} {
        return [expr {[string first [string trimright $folder /]/ $path/] == 0}]
    }

    # The plain files in FOLDER and below.  They, and FOLDER, count from ROOT.
    proc files_below {root folder} {
        set paths [lmap name [glob -nocomplain -tails -directory [file join $root $folder] *] {file join $folder $name}]
        return [concat {*}[lmap path $paths {
            switch -- [file type [file join $root $path]] {
                directory {files_below $root $path}
                file {list $path}
            }
        }]]
    }
}

namespace eval lc::process {
    # By process group or folder, the pipe to the watchdog that will do away with it.
    variable watchdogs {}

    # COMMAND with its program as an absolute path, or nothing if there is no such program.
    proc find {command} {
        set path [lindex [auto_execok [lindex $command 0]] 0]
        if {$path eq ""} {
            return {}
        }
        return [lreplace $command 0 0 [file join [pwd] $path]]
    }

    # COMMAND, run through the user's launcher.  That may lead to a machine which lacks the run's own
    # temporary folder.
    proc launched {command} {
        set launcher [lc::text::words [lc::setting LAUNCHER]]
        if {[llength $launcher] && [info exists ::env(LANECHECK_OUTER_TMPDIR)]} {
            set launcher [list env TMPDIR=$::env(LANECHECK_OUTER_TMPDIR) {*}$launcher]
        }
        return [concat $launcher $command]
    }

    # COMMAND with the NAME=value words of ENVIRONMENT, through the launcher, with no core file if it crashes.
    # PYTHONUNBUFFERED would make a debugger with Python write each character by itself.  AMD's emulator
    # lends the terminal to the first process that sets a mode, and a debugger that starts without it hangs.
    proc confined {environment command} {
        return [launched [list env -u PYTHONUNBUFFERED SHELL=/bin/sh DEBUGINFOD_URLS= {*}$environment \
            sh -c {ulimit -c 0; [ ! -t 0 ] || stty -tostop; exec "$@"} sh {*}$command]]
    }

    # Starts COMMAND in a process group of its own and returns a non-blocking channel to it.  With a TAG
    # from `new_tag`, its descendants are killed with it wherever they have gone.
    # The words pass through a shell line so that Tcl takes none of them for a redirection.  Its standard error goes
    # to the channel ERRORS, or else with its output.
    proc start {command {directory .} {tag ""} {errors 1}} {
        # The shell first waits for a line, which is sent once the watchdog is there.  So the command
        # never runs if the kit dies in between.
        set line "read -r _ && cd [lc::text::shell_line [list $directory]] && "
        append line [expr {$tag eq "" ? "" : "export $tag && "}] "exec " [lc::text::shell_line $command]
        set channel [open |[list setsid sh -c $line 2>@$errors] r+]
        fconfigure $channel -blocking 0 -encoding utf-8 -translation {auto lf}
        watch [pid $channel] $tag
        catch {puts $channel ""; flush $channel}
        return $channel
    }

    # A NAME=value word for the environment, by which the descendants of one process can be found.
    proc new_tag {} {
        return LANECHECK_PROCESS_[pid]_[clock microseconds]=1
    }

    # Starts a watchdog: a shell that kills the process group LEADER when a pipe from the kit closes.
    # That happens when `release` is called, and when the kit dies, even by SIGKILL.
    proc watch {leader {tag ""}} {
        # A leader that has only just started has no group yet.  A debugger gives its program another
        # group, and a program's child may leave the session or drop its environment, but rarely both.
        Watchdog $leader {
            kill -KILL "$0" "-$0"
            for _ in ${1:+1 2 3 4 5}; do
                left=$(cd /proc && {
                    grep -lszxF "$1" [0-9]*/environ
                    grep -lsE "\) [^Z] [0-9]+ [0-9]+ $0 " [0-9]*/stat
                })
                [ -n "$left" ] || break
                for file in $left; do kill -KILL "${file%/*}"; done
            done
        } $tag
    }

    # Has the shell SCRIPT run with KEY and ARGS as $0, $1 ... when `release KEY` is called or the kit dies.
    proc Watchdog {key script args} {
        variable watchdogs
        set channel [open |[list setsid sh -c "trap '' PIPE; echo; read -r _; $script" $key {*}$args 2> /dev/null] r+]
        dict set watchdogs $key $channel
        # Until it answers, the watchdog may be in the kit's own group, and would die with that.
        gets $channel
    }

    proc release {key} {
        variable watchdogs
        catch {close [dict get $watchdogs $key]}
        dict unset watchdogs $key
    }

    # A new folder, which is removed when it is given to `release` or the kit dies.
    proc temporary_folder {{parent ""}} {
        if {$parent eq ""} {
            set parent [lc::get [array get ::env TMPDIR] TMPDIR]
        }
        # Batch jobs often inherit a TMPDIR that their machine lacks.
        if {![file isdirectory $parent] || ![file writable $parent]} {
            set parent /tmp
        }
        set folder [file normalize [file join $parent lanecheck-[pid]-[clock microseconds]]]
        # A compiler that is being killed at the same moment may still write there.
        Watchdog $folder {rm -rf "$0" || { sleep 1; rm -rf "$0"; }}
        exec mkdir -m 700 $folder
        return $folder
    }

    # Ends the process behind CHANNEL and returns its exit status; 128 stands for any signal.
    proc stop {channel} {
        set ending [ending $channel]
        return [expr {[string is integer $ending] ? $ending : 128}]
    }

    # Ends the process behind CHANNEL, and returns its exit status or the name of the signal that ended it.
    proc ending {channel} {
        release [pid $channel]
        catch {fconfigure $channel -blocking 1}
        try {
            close $channel
            return 0
        } trap CHILDSTATUS {- options} - trap CHILDKILLED {- options} {
            return [lindex [dict get $options -errorcode] 2]
        } on error {} {
            return SIGKILL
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

    # Runs COMMAND to its end: a dictionary of status (a number or "timeout") and output.  Of a flood,
    # the start and the end are kept.
    proc run {command args} {
        return [Finish {*}[Begin $command {*}$args]]
    }

    # Runs JOBS, each of which is the arguments of `run`, a few at a time, and returns their answers.  The command
    # REPORT is told which part of them is done.  WIDTH says how many run at once.
    proc run_all {jobs report {width ""}} {
        if {$width eq ""} {
            set width [expr {[llength $jobs] > 1 ? [usual_width] : 1}]
        }
        lassign {} begun answers
        foreach job $jobs {
            {*}$report [expr {[llength $answers] / double([llength $jobs])}]
            foreach next [lrange $jobs [llength $begun] [llength $answers]+[expr {$width - 1}]] {
                lappend begun [Begin {*}$next]
            }
            lappend answers [Finish {*}[lindex $begun [llength $answers]]]
        }
        return $answers
    }

    proc usual_width {} {
        return [expr {min(8, [exec env -u OMP_NUM_THREADS nproc])}]
    }

    proc Begin {command args} {
        set options [lc::options [list -directory . -ms [lc::patience_ms] -tag ""] $args]
        # The shell keeps the pipe open until the command has ended, so EOF means that it is over.
        set script {"$@" </dev/null; exit $?}
        set channel [start [list sh -c $script sh {*}$command] [dict get $options -directory] [dict get $options -tag]]
        return [list $channel [dict get $options -ms]]
    }

    proc Finish {channel ms} {
        set deadline [expr {[clock milliseconds] + $ms}]
        set output ""
        while {![eof $channel] && [await $channel $deadline]} {
            if {[string length [append output [read $channel 65536]]] > 32000000} {
                set output [string range $output 0 7999999]\n...\n[string range $output end-8000000 end]
            }
        }
        set ended [eof $channel]
        set status [stop $channel]
        return [dict create status [expr {$ended ? $status : "timeout"}] output $output]
    }
}
