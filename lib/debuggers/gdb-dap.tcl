# A mixin that drives GDB and its forks over DAP.  It replaces the operations that DAP has requests for: breakpoints,
# running, stacks and variables.  The adapter's other MI commands go through the debugger's console.

lc::need debuggers/gdb-paths.tcl

oo::class create lc::GdbOverDap {
    superclass lc::GdbVariables
    # `thread` is the stopped thread.  `may_be_stale` is set if the focus or memory may have changed since the stop.
    variable mi tree client thread may_be_stale program locations lwps images types inferiors namesakes

    destructor {
        if {[info exists client]} {
            $client destroy
        }
        next
    }

    method open {command directory} {
        lassign 0 may_be_stale thread program locations lwps images types inferiors namesakes
        set client [lc::DapClient new]
        set mi [lc::MiInDap new $client [lmap line [my startup_commands] {lc::mi::console $line}]]
        set tree [lc::DapVariables new $client]
        $client connect [list {*}$command --interpreter=dap] $directory gdb
    }

    # A launch request quotes each argument, so the program's output is redirected by an exec wrapper.
    method load {path arguments environment output {input /dev/null}} {
        my variable launch
        next $path $arguments $environment $output
        set wrapper {exec <"$1" >"$0" 2>&1; shift; exec "$@"}
        my console "set exec-wrapper sh -c [lc::text::shell_line [list $wrapper $output $input]]"
        set launch [list program $path args $arguments]
    }

    # Up to GDB 17, the DAP server thinks that a core's new thread is running, and then refuses every request.
    method open_core {name} {
        my variable is_opening_core
        set is_opening_core 1
        next $name
        set thread 1
    }

    method console {command} {
        my variable is_opening_core
        if {[info exists is_opening_core]} {
            unset is_opening_core
            append command "\npython import gdb.dap.events; gdb.dap.events.inferior_running = False"
        }
        set may_be_stale 1
        return [next $command]
    }

    # A script that sends MI commands itself is a test of MI, so it is skipped over DAP.
    method must {command} {
        my RefuseScripts
        return [next $command]
    }

    method connection {} {
        my RefuseScripts
        return [next]
    }

    method RefuseScripts {} {
        if {[lindex [uplevel 1 {self caller}] 1] ne [self]} {
            lc::skip "this test sends MI commands of its own"
        }
    }

    # Breakpoints.

    method insert_breakpoint {target temporary} {
        if {[lindex $target 0] eq "line"} {
            set file [lindex $target 1 0]
            lset target 1 0 [lc::spot::shortest_name $file [lc::get $namesakes [file tail $file]]]
        }
        return [$client insert_breakpoint $target $temporary]
    }

    # GDB's DAP server always adds a condition after creating the breakpoint, which disables a pending one.  So it is
    # enabled again whenever code is loaded: see gdb-condition-disables-pending-breakpoint.
    method insert_conditional_breakpoint {target temporary condition} {
        if {![my has_lanes]} {
            my console "python gdb.events.new_objfile.connect(lambda event:\
                \[setattr(own, 'enabled', True) for own in gdb.breakpoints() if own.pending and own.condition\])"
        }
        return [nextto lc::Debugger $target $temporary $condition]
    }

    method set_condition {number condition} {
        $client set_condition $number $condition
    }

    method delete_breakpoints {numbers} {
        next {}
        $client delete_breakpoints $numbers
    }

    method breakpoint_numbers {} {
        return [$client numbers_of [next]]
    }

    method lines_of {number} {
        return [$client lines_of $number]
    }

    # DAP reports only a breakpoint's first address, so MI is asked for all of them.
    method breakpoints_by_address {} {
        set locations {}
        foreach breakpoint [lc::mi::rows [dict get [my must -break-list] BreakpointTable body]] {
            foreach number [$client numbers_of [dict get $breakpoint number]] {
                dict set locations $number {lines {} unread {}}
                my Locate $number $breakpoint
            }
        }
        return [next]
    }

    method insert_watchpoint {expression} {
        lc::via::cannot "GDB's DAP has no watchpoints"
    }

    # Running.

    method mode_commands {mode} {
        lc::via::cannot "GDB's DAP chooses by itself which threads and processes run"
    }

    method connect {address} {
        my console "set sysroot"
        return [my Attach target $address]
    }

    method launch {} {
        my variable launch
        $client begin launch {*}$launch
        $client finish_configuration
    }

    method interrupt {} {
        $client request pause threadId 1
        return [my await_stop]
    }

    method execute {command} {
        switch -regexp -matchvar words -- $command {
            {^-exec-run$} {my launch}
            {^-target-attach (\d+)$} {return [my Attach pid [lindex $words 1]]}
            {^-exec-(\w+)(-instruction)?} {
                $client move [lindex $words 1][expr {[lindex $words 2] eq "" ? "" : "i"}] [my ThreadId]
            }
            default {lc::via::cannot "DAP has no request for $command"}
        }
        return [my await_stop]
    }

    method Attach {args} {
        $client begin attach {*}$args
        $client finish_configuration
        return [my await_stop]
    }

    # DAP has no id for a lane.  With thread id 0, GDB keeps the current focus.
    method ThreadId {} {
        return [expr {$thread ne "" && [my has_lanes] ? 0 : $thread}]
    }

    method await_stop {} {
        set event [$client await_stop]
        if {[dict get $event event] eq "exited" && [llength [dict get [my must -list-thread-groups] groups]] > 1} {
            lc::via::cannot "GDB's DAP does not tell which of several processes has ended"
        }
        set may_be_stale 0
        set thread [lc::get $event threadId]
        return [my Stop [expr {[dict get $event event] eq "exited" ? [my ExitInMi $event] : [my StopInMi $event]}]]
    }

    # DAP's events do not name the signal, so it is read through the console.
    method ExitInMi {event} {
        set number [dict get [my must {-data-evaluate-expression $_exitsignal}] value]
        if {$number eq "void"} {
            return [list reason exited exit-code [format %o [dict get $event exitCode]]]
        }
        return [list reason exited-signalled signal-name [lindex [split [$client repl "info signal $number"] \n] 1 0]]
    }

    # The server gives the reason "stopped" if it knows none.  In a kernel, that must not count as the end of a step.
    # That of GDB 14 gives "exception" for every stop but a step's, a pause's and one at the user's breakpoints.
    method StopInMi {event} {
        set device_focus [my DeviceFocus]
        set record [dict create thread-id $thread {*}$device_focus]
        foreach frame [$client stack [my ThreadId] 0 1] {
            dict set record frame [my MiFrame $frame]
        }
        set reason [dict get $event reason]
        if {$reason in {signal exception}} {
            set state [$client repl "info program"]
            set signal [lindex [regexp -inline {signal (\w+),} $state] 1]
            if {$reason eq "signal" || $signal ne ""} {
                return [dict replace $record reason signal-received signal-name $signal]
            }
            set reason [expr {[string match *breakpoint* $state] ? "breakpoint" : "stopped"}]
        }
        switch -glob -- $reason {
            *breakpoint {
                set numbers [$client numbers_of [lc::get $event hitBreakpointIds]]
                return [dict replace $record reason breakpoint-hit bkptno [lindex $numbers 0]]
            }
            pause {return [dict replace $record reason signal-received signal-name SIGINT]}
            stopped {
                if {[dict size $device_focus]} {
                    return [dict replace $record reason signal-received signal-name "with no name"]
                }
            }
        }
        return $record
    }

    method MiFrame {frame} {
        set frame [lc::dap::frame $frame]
        dict with frame {}
        return [list func $function file $file fullname $file line $line addr $pc]
    }

    method fault_frames {stop} {
        if {[my DeviceFocus] ne "" && [lc::get $stop fault] ne ""} {
            lc::via::cannot "a warp runs on past its fault, and DAP does not tell where that was"
        }
        return [my Stack 0]
    }

    method forget_run {} {
        set thread ""
        next
    }

    method kill {} {
        $client request terminate
        $client await_stop
    }

    # Reading.

    method returned {language stop} {
        my LookAt {}
        if {[set answer [$tree returned $language]] eq ""} {
            if {[dict get [my must {-data-evaluate-expression $_gdb_major}] value] < 15} {
                lc::via::cannot "before GDB 15, its DAP has no scope for a returned value"
            }
            return [list error "no scope has the returned value" {missing unreadable 0}]
        }
        return [lindex [my WithTypes $language {} [list {value $ 0}] [list $answer]] 0]
    }

    # A DAP scope may show a reference parameter, while GDB's commands find a local of the same name.
    method storage {chosen frame expression level} {
        lassign [my InFrame $chosen $level [list "python frame = gdb.selected_frame();\
            block = gdb.block_for_pc(int(frame.function().value().address));\
            print({own.name: hex(own.value(frame).referenced_value().address) for own in block\
            if own.is_argument and own.type.code == gdb.TYPE_CODE_REF})"]] references
        foreach {- name place} [regexp -all -inline {'(\w+)': '(0x\w+)'} $references] {
            if {$name eq $expression && [set own [next $chosen $frame "{typeof(*&$name)} $place" $level]] ne ""} {
                return [dict replace $own place "address $place" \
                    location "address $place, to which the parameter refers"]
            }
        }
        return [next $chosen $frame $expression $level]
    }

    method focus {lane} {
        set may_be_stale 1
        next $lane
    }

    method read {language requests} {
        set may_be_stale [expr {$may_be_stale || [my has_lanes]}]
        return [next $language $requests]
    }

    # GDB's DAP server caches frames and variables until the program runs again; see judge/cached.tcl.
    method ReadInFocus {language frame reads} {
        set answers [next $language $frame $reads]
        if {[lindex $reads 0 0] eq "command"} {
            set may_be_stale 1
        } elseif {$may_be_stale && $reads ne "frame" && [my EmptyCaches]} {
            return [lmap answer $answers again [next $language $frame $reads] {
                expr {$answer eq $again ? $answer : [list {*}[lrange [list {*}$answer ""] 0 2] $again]}
            }]
        }
        return $answers
    }

    # DAP has no request for this.  If GDB renames these functions, stale values are reported as wrong values.
    method EmptyCaches {} {
        lassign [$mi batch [list [lc::mi::console "python from gdb.dap import frames, scopes, varref;\
            frames._clear_frame_ids(None); scopes.clear_scopes(None); varref.clear_vars(None)"]]] reply
        return [expr {[dict get $reply class] eq "done"}]
    }

    # The server may put NULs into a wide string, so its first part could be mistaken for the whole string.
    method WantsWhole {language frame read answer} {
        set wanted [next $language $frame $read $answer]
        if {![llength $wanted] && [regexp {[uU]".*\\000} [lindex $answer 1]]} {
            return [list [lreplace $read 0 0 referred]]
        }
        return $wanted
    }

    method LookAt {frame} {
        $tree look_at [my ThreadId]
    }

    # A request about a frame also selects that frame in the server.
    method ReadOne {language read} {
        if {[lindex $read 0] eq "stack"} {
            return [list ok "" [list frames [my Stack [lindex $read 1]]]]
        }
        try {
            return [next $language $read]
        } finally {
            if {[lindex $read 0] in {value type locals} && [lindex $read end]} {
                $mi batch {"-stack-select-frame 0"}
            }
        }
    }

    method Stack {level} {
        lmap frame [$client stack [my ThreadId] $level 256] {my frame_of [my MiFrame $frame]}
    }
}
