# The adapter for GDB, over MI, and the base of the adapters for its forks.  This file has the session,
# running and threads; the other gdb-*.tcl files add breakpoints, reading and the command line.

lc::need debuggers/interface.tcl

oo::class create lc::adapter::gdb {
    superclass lc::Debugger
    variable mi terminal program locations lwps images

    destructor {
        foreach connection {mi terminal} {
            if {[info exists $connection]} {
                [set $connection] destroy
            }
        }
    }

    # The name and version in the output of --version, or nothing if it is another debugger's.
    method identify {banner} {
        if {[regexp -line {^NVIDIA .*(cuda-gdb) (\d[\d.]*)} $banner - name version]
            || [regexp -line {^GNU (gdb) (?:\(.*\) )?\D*(\d+(?:\.\d+)*)} $banner - name version]} {
            return [dict create name $name version $version]
        }
        return {}
    }

    # -nx keeps the user's init files out.
    method own_arguments {} {
        return {-nx -q}
    }

    # What every session starts with, over MI and on the command line.
    method startup_commands {} {
        return {
            "set confirm off" "set pagination off" "set width 0" "set breakpoint pending on"
            "set print elements unlimited" "set print repeats unlimited"
            "set print thread-events off" "set max-value-size 16777216"
        }
    }

    method mi_command {command} {
        return [list {*}$command --interpreter=mi3]
    }

    # The session.

    method open {command directory} {
        lassign {} program locations lwps images
        set mi [lc::MiConnection new [my mi_command $command] $directory [list [namespace which my] Notice]]
        $mi send "-gdb-set mi-async on" {*}[lmap line [my startup_commands] {lc::mi::console $line}]
    }

    method close {} {
        if {[info exists mi]} {
            $mi quit
        } elseif {[info exists terminal]} {
            catch {$terminal type quit\n; $terminal await {} 5 output}
        }
    }

    # The program writes to the file OUTPUT, so nothing that it prints can pass for MI.
    method load {path arguments environment output} {
        set program $path
        my must "-file-exec-and-symbols [lc::mi::quote $path]"
        my console "set args [lc::text::shell_line $arguments] </dev/null\
            >[lc::text::shell_line [list $output]] 2>&1"
        foreach assignment $environment {
            my console "set environment $assignment"
        }
    }

    # Code objects all start at address 0, so they are moved apart.
    method load_symbols {files} {
        my must "-file-exec-and-symbols [lc::mi::quote [lindex $files 0]]"
        foreach file [lrange $files 1 end] {
            my console "add-symbol-file [file tail $file] -o [incr offset 0x1000000]"
        }
    }

    method connection {} {
        return $mi
    }

    # The results of an MI command without which the session cannot go on.
    method must {command} {
        return [dict get [my Accepted $command] results]
    }

    method console {command} {
        return [dict get [my Accepted [lc::mi::console $command]] console]
    }

    method Accepted {command} {
        lassign [$mi batch [list $command]] reply
        if {[dict get $reply class] eq "error"} {
            lc::abort refused "the debugger refused $command: [dict get $reply results msg]"
        }
        return $reply
    }

    # Running.

    method start {} {
        return [my execute -exec-run]
    }

    method resume {} {
        return [my execute -exec-continue]
    }

    # HOW is step, next, finish, stepi, nexti or until; only until takes a LOCATION.
    method step {how {location ""}} {
        set command -exec-[lc::get {stepi step-instruction nexti next-instruction} $how $how]
        if {$location ne ""} {
            append command " " [lc::mi::quote $location]
        }
        return [my execute $command]
    }

    method launch {} {
        my must -exec-run
    }

    # A stop that came before the interrupt is the one that is returned.
    method interrupt {} {
        $mi batch -exec-interrupt
        return [my await_stop]
    }

    method kill {} {
        my console kill
    }

    method attach {pid} {
        try {
            return [my execute "-target-attach $pid"]
        } trap {LANECHECK ABORT refused} {message options} {
            if {[string match "*ptrace: Operation not permitted*" $message]} {
                lc::skip "this system does not let a debugger attach (see kernel.yama.ptrace_scope)"
            }
            return -options $options $message
        }
    }

    method detach {} {
        my must -target-detach
    }

    method server_name {} {
        return gdbserver
    }

    # The server runs on the debugger's machine, so libraries need not come through it.
    method connect {address} {
        my console "set sysroot"
        return [my execute "-target-select remote $address"]
    }

    method execute {command} {
        $mi forget_stops
        my must $command
        return [my await_stop]
    }

    method await_stop {} {
        return [my Stop [$mi await_stop]]
    }

    method Stop {record} {
        set stop [dict create record $record frame [my frame_of [lc::get $record frame]] \
            ended [string match exited* [lc::get $record reason]]]
        if {[dict exists $record return-value]} {
            dict set stop returned [dict get $record return-value]
        }
        switch -- [lc::get $record reason] {
            breakpoint-hit {
                dict set stop reason breakpoint
                dict set stop breakpoint [dict get $record bkptno]
            }
            exited-normally - exited {
                dict set stop reason exit
                dict set stop status [scan [lc::get $record exit-code 0] %o]
            }
            exited-signalled - signal-received {
                set signal [dict get $record signal-name]
                dict set stop reason signal
                dict set stop signal $signal
                dict set stop fault [lc::get [my faults] $signal]
            }
            default {
                dict set stop reason step
            }
        }
        return $stop
    }

    # The portable names of signals.
    method faults {} {
        return {
            SIGSEGV illegal-address SIGBUS misaligned-address SIGABRT assert
            SIGTRAP trap SIGILL trap SIGINT interrupt
        }
    }

    # Where the fault of STOP happened: frames, innermost first.
    method fault_frames {stop} {
        return [my stack_of [my must -stack-list-frames]]
    }

    # Threads and lanes.

    # The groups of threads that newly stand at a breakpoint at STOP.
    method arrivals {stop} {
        return [list [dict replace [my host_group [dict get $stop record thread-id]] \
            breakpoints [dict get $stop breakpoint] frame [dict get $stop frame]]]
    }

    # The thread in focus, under "focus", and the lanes that stand with it, as a group.
    method focused_group {} {
        set group [my host_group [dict get [my must -thread-list-ids] current-thread-id]]
        return [dict replace $group frame [my frame] focus [lindex [dict get $group threads] 0]]
    }

    method host_group {id} {
        if {![dict exists $lwps $id]} {
            set target [dict get [lindex [dict get [my must "-thread-info $id"] threads] 0] target-id]
            regexp {(?:LWP|process) (\d+)} $target - target
            dict set lwps $id $target
        }
        set thread [dict create key [list host [dict get $lwps $id]] names {} select {}]
        return [dict create gpu 0 threads [list $thread]]
    }

    # The linear number of INDEX within EXTENT; both are lists of x, y and z.
    method Flat {index extent} {
        lassign $index x y z
        return [expr {$x + [lindex $extent 0] * ($y + [lindex $extent 1] * $z)}]
    }

    method focus {thread} {
        foreach command [dict get $thread select] {
            my must $command
        }
    }

    method forget_run {} {
        lassign {} lwps images
    }

    # Whether PC lies outside the program's own file, as code offloaded to the CPU does.
    method in_offload_image {pc} {
        if {![dict exists $images $pc]} {
            set answer [string trim [my console "info symbol $pc"]]
            dict set images $pc [expr {[regexp { in section \S+ of (.*)$} $answer - file]
                && [file tail $file] ne [file tail $program]}]
        }
        return [dict get $images $pc]
    }
}
