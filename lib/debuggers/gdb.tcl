# The adapter for GDB over MI, and the base class for its forks.  This file covers the session, running and threads.
# The other gdb-*.tcl files add the remaining methods.

lc::need debuggers/interface.tcl

namespace eval lc::adapter {
    # For each debugger, the pattern that finds the version in its banner.  Forks print GDB's line too, so GDB is last.
    variable banners {gdb {^GNU gdb (?:\(.*\) )?\D*(\d+(?:\.\d+)*)}}

    # Registers a fork's banner, so that the fork is identified even on a board that uses the plain GDB adapter.
    proc know_fork {name pattern} {
        variable banners
        set banners [list $name $pattern {*}$banners]
    }
}

oo::class create lc::adapter::gdb {
    superclass lc::Debugger
    # `inferiors` maps each debugged process's thread group to its state, in the order of their starts.  `namesakes` has
    # the program's files that share a base name with another of its files.
    variable mi terminal program locations lwps images types inferiors namesakes is_stepping
    variable hit plain_stops orders side_work

    destructor {
        foreach connection {mi terminal} {
            if {[info exists $connection]} {
                [set $connection] destroy
            }
        }
    }

    # The name and version in the output of --version, or nothing if it is another debugger's.
    method identify {banner} {
        dict for {name pattern} $::lc::adapter::banners {
            if {[regexp -line $pattern $banner - version]} {
                return [dict create name $name version $version]
            }
        }
    }

    # -nx keeps the user's init files out.
    method own_arguments {} {
        return {-nx -q}
    }

    # A GDB that has been built but not installed would look for its Python modules where they are not yet.
    method WithDataDirectory {command} {
        set data [file join [file dirname [lindex $command 0]] data-directory]
        if {[file isdirectory $data] && [lsearch -regexp $command {^(?:--?data-dir|-D)}] < 0} {
            lappend command --data-directory=$data
        }
        return $command
    }

    method plain_command {command} {
        return [my WithDataDirectory $command]
    }

    method session_command {command} {
        return [next [my WithDataDirectory $command]]
    }

    method check_arguments {words} {
        foreach word $words {
            if {[regexp {^--?(?:i|int\w*)(?:=(?!mi3?$).*)?$|^--?(?:batch\S*|args|tui)$} $word]} {
                lc::bad_input "the debugger's command must not have $word: the kit chooses how it is driven"
            }
        }
    }

    # Whether the error MESSAGE means that the request itself was malformed.
    method is_mistake {message} {
        return [regexp [join {
            {syntax error} {Invalid (?:character|number)} {Unmatched single quote} {Unterminated string}
            {Junk after} {(?:Undefined|Ambiguous) (?:[\w ]+ )?command} {more than max-value-size}
            {No such file or directory} {Undefined item}
        } |] $message]
    }

    # The commands that start every session, over MI and on the command line.
    method startup_commands {} {
        return {
            "set confirm off" "set pagination off" "set width 0" "set breakpoint pending on"
            "set print elements unlimited" "set print repeats unlimited"
            "set print thread-events off" "set max-value-size 16777216" "set print max-depth unlimited"
        }
    }

    method mi_command {command} {
        return [list {*}$command --interpreter=mi3]
    }

    # The session.

    method open {command directory} {
        lassign {} program locations lwps images types inferiors namesakes hit plain_stops orders side_work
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

    # The program's output goes to the file OUTPUT, so that it cannot be mistaken for MI.
    method load {path arguments environment output {input /dev/null}} {
        set program $path
        my must "-file-exec-and-symbols [lc::mi::quote $path]"
        my console "set args [lc::text::shell_line $arguments] <[lc::text::shell_line [list $input]]\
            >[lc::text::shell_line [list $output]] 2>&1"
        foreach assignment $environment {
            my console "set environment $assignment"
        }
    }

    method speak_c {} {
        my console "set language c++"
    }

    method know_files {files} {
        set by_name {}
        foreach file [lsort -unique $files] {
            dict lappend by_name [file tail $file] $file
        }
        set namesakes [dict filter $by_name script {- own} {expr {[llength $own] > 1}}]
    }

    # All code objects start at address 0, so each is loaded at a different offset.
    method load_symbols {files} {
        my must "-file-exec-and-symbols [lc::mi::quote [lindex $files 0]]"
        foreach file [lrange $files 1 end] {
            my console "add-symbol-file [file tail $file] -o [incr offset 0x1000000]"
        }
    }

    method connection {} {
        return $mi
    }

    # Runs an MI command and returns its results.  An error ends the session.
    method must {command} {
        return [dict get [my Accepted $command] results]
    }

    method console {command} {
        return [dict get [my Accepted [lc::mi::console $command]] console]
    }

    method Accepted {command} {
        lassign [$mi batch [list $command]] reply
        if {[dict get $reply class] eq "error"} {
            set reason [dict get $reply results msg]
            lc::abort refused "the debugger refused $command: $reason" $reason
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
        set is_stepping 1
        try {
            return [my execute $command]
        } finally {
            unset is_stepping
        }
    }

    method launch {} {
        my must -exec-run
    }

    # If the program had stopped before the interrupt, that stop is returned.
    method interrupt {} {
        $mi batch -exec-interrupt
        return [my await_stop]
    }

    method ask_to_stop {} {
        $mi send -exec-interrupt
    }

    method kill {} {
        my console kill
    }

    # Starts COMMAND from the debugger's shell, without debugging it or waiting for it.
    method start_beside {command} {
        my console "shell [lc::text::shell_line $command] </dev/null >/dev/null 2>&1 &"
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

    method is_failed_start {text} {
        return [regexp {During startup program|not in executable format} $text]
    }

    method is_wrong_server {message} {
        return [string match "*is not compatible with [my server_name]*" $message]
    }

    method server_name {} {
        return gdbserver
    }

    # The debugger starts SERVER itself and talks to it over a pipe, so no port is opened.  Shared libraries are read
    # from this machine, and not through the server.
    method connect_to_server {server output} {
        return [my connect "| exec [lc::text::shell_line $server] 2>[lc::text::shell_line [list $output]]"]
    }

    method connect {address} {
        my console "set sysroot"
        return [my execute [lc::mi::console "target remote $address"]]
    }

    method execute {command} {
        $mi forget_stops
        my must $command
        return [my await_stop]
    }

    method while_running {command} {
        set side_work $command
    }

    # Exits and signals of the program's children are ignored.
    method await_stop {} {
        {*}$side_work
        while {1} {
            set record [$mi await_stop [info exists is_stepping]]
            my AskAhead $record
            # In non-stop mode, the debugger leaves the focus where it was.
            if {[lc::get $record stopped-threads all] ne "all" && [dict exists $record thread-id]} {
                my must "-thread-select [dict get $record thread-id]"
            }
            if {[lc::get $record reason] eq "thread-exited"} {
                my leave_ended_thread
            }
            set living [dict keys [dict filter $inferiors value running]]
            if {[dict size $inferiors] < 2 || ![my IsChildsAffair $record $living]} {
                return [my Stop [my ProgramsEnding $record]]
            }
            if {[string match exited* [dict get $record reason]]} {
                # If that process has ended too and GDB has not reported it yet, GDB switches to it with an error.
                $mi batch [list [lc::mi::console "inferior [string range [lindex $living 0] 1 end]"]]
            }
            my must -exec-continue
        }
    }

    method IsChildsAffair {record living} {
        set first [lindex [dict keys $inferiors] 0]
        if {[string match exited* [lc::get $record reason]]} {
            if {[dict get $inferiors $first] eq "ended"} {
                dict set inferiors $first $record
            }
            return [llength $living]
        }
        return [expr {
            [lc::get $record reason] eq "signal-received" && $first in $living
            && [dict get $record signal-name] ni {SIGINT SIGTRAP}
            && "i[dict get [my must {-data-evaluate-expression $_inferior}] value]" ne $first
        }]
    }

    # Returns RECORD.  If that is the exit of the last child, returns the program's own exit record instead.
    method ProgramsEnding {record} {
        if {[dict size $inferiors] < 2 || ![string match exited* [lc::get $record reason]]} {
            return $record
        }
        set state [lindex [dict values $inferiors] 0]
        return [expr {$state eq "left" ? [dict replace $record of-child 1] : $state}]
    }

    # A process that ends with no exit code was killed by a signal, or the debugger has detached from it.
    method NoteInferior {class results} {
        set results [lc::mi::parse $results]
        set id [dict get $results id]
        if {$class eq "thread-group-started"} {
            dict set inferiors $id running
        } elseif {[dict exists $inferiors $id]} {
            set is_left [string match "*Detaching *from parent*" [lindex [$mi remarks] end]]
            dict set inferiors $id [expr {$is_left ? "left" : "ended"}]
        }
    }

    method Stop {record} {
        set stop [dict create record $record frame [my frame_of [lc::get $record frame]] \
            ended [string match exited* [lc::get $record reason]]]
        if {[dict exists $record of-child]} {
            dict set stop of_child 1
        }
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
            thread-exited {
                dict set stop reason thread-exit
            }
            watchpoint-trigger {
                set stop [dict merge $stop {reason watch old <unavailable> new <unavailable>} [dict get $record value]]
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

    # DAP's stop events do not say that the focus is on a GPU.  A fork returns the MI fields that would.
    method DeviceFocus {} {}

    # The stack at the fault that caused STOP, innermost frame first.
    method fault_frames {stop} {
        return [my stack_of [my must -stack-list-frames]]
    }

    # Possible reasons why the program has ended without stopping at SPOT.
    method why_not_reached {spot} {
        if {[lsearch -glob [$mi remarks] {*Detaching after *fork from child*}] >= 0 && ![my has_lanes]} {
            return [list "the program forked, and the debugger left the child (see set follow-fork-mode)"]
        }
    }

    # A script that a library brings along may lack its modules, which is no error of the user's extension.
    method extension_errors {} {
        return [lsearch -all -inline -not -regexp [$mi complaints] {(?:Import|NotFound)Error}]
    }

    method limit_waits {milliseconds} {
        if {[info exists mi]} {
            $mi limit_waits $milliseconds
        }
    }

    method processor_share {} {
        return [$mi processor_share]
    }

    # Threads and lanes.

    # The groups of threads that have newly hit a breakpoint at STOP.
    method arrivals {stop} {
        return [list [dict replace [my host_group [dict get $stop record thread-id]] \
            breakpoints [dict get $stop breakpoint] frame [dict get $stop frame]]]
    }

    # The group of the lanes that are at the same place as the thread in focus.  Its field "focus" is that thread.
    method focused_group {} {
        set group [my host_group [dict get [my must -thread-list-ids] current-thread-id]]
        return [dict replace $group frame [my frame] focus [lindex [dict get $group threads] 0]]
    }

    method thread_listing {} {
        return [my console "info threads"]
    }

    method standing_groups {} {
        set groups [lmap id [lc::pluck id [dict get [my must -thread-info] threads]] {
            set group [my host_group $id]
            dict replace $group threads [list [dict replace [lindex [dict get $group threads] 0] \
                select [list "-thread-select $id"]]]
        }]
        return [concat [expr {[my has_lanes] ? [my all_groups] : {}}] $groups]
    }

    method host_group {id} {
        if {![dict exists $lwps $id]} {
            set target [dict get [lindex [dict get [my must "-thread-info $id"] threads] 0] target-id]
            regexp {(?:LWP|process) (\d+)} $target - target
            dict set lwps $id $target
        }
        set thread [dict create key [list host [dict get $lwps $id]] names {} select {} id $id]
        return [dict create gpu 0 number [expr {$id - 1}] threads [list $thread]]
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
        lassign {} lwps images types inferiors plain_stops orders
    }

    # Whether PC is outside the program's own file, as code that is offloaded to the CPU is.
    method in_offload_image {pc} {
        if {![dict exists $images $pc]} {
            set answer [string trim [my console "info symbol $pc"]]
            dict set images $pc [expr {[regexp { in section \S+ of (.*)$} $answer - file]
                && [file tail $file] ne [file tail $program]}]
        }
        return [dict get $images $pc]
    }
}
