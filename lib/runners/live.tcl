# The runner of boards on which the program really runs, and the base of the others.  A runner supplies
# the toolchains, prepares the program, opens and closes the debugger, and observes the session's lines.

namespace eval lc::runner {
    proc for_board {board} {
        set runner [::lc::runner::[dict get $board runner] new]
        if {[dict exists $board playback]} {
            oo::objdefine $runner mixin ::lc::runner::playback
        }
        return $runner
    }
}

oo::class create lc::runner::live {
    method toolchains {board} {
        return [dict get $board toolchains]
    }

    # Returns the build: a dictionary of program, command, and if a compiler ran, its inputs.
    method prepare {session} {
        oo::objdefine $session mixin lc::NotingSession {*}[info object mixins $session]
        # A debugger takes a while to start, and needs no device for that.  So if it is known which device
        # it will get, it starts while the program is built and other sessions have their turn.
        set ids [$session board device ids]
        if {
            [llength $ids] < 2 && [lc::setting LAUNCHER] eq "" && [$session options -mode] eq "mi"
            && [lc::setting PHASE] ne "build" && ![llength [$session options -rank]]
        } {
            my Open $session $ids
        }
        if {[$session options -binary] ne ""} {
            return [dict create program [$session options -binary] command {}]
        }
        return [lc::build::program [$session board] [$session toolchain] [$session spec]]
    }

    # Returns the build of a shared library.
    method library {board toolchain spec} {
        return [lc::build::program $board $toolchain $spec]
    }

    # Returns the results of any checks of its own.
    method begin {session} {
        # A debugger that has started early also reads the program's symbols before it has the device.
        set is_open [expr {[$session adapter] ne ""}]
        if {$is_open} {
            my Load $session
        }
        set ids [$session board device ids]
        if {[$session options -devices] eq "all"} {
            # Every session takes them in this order, so no two wait for each other.
            set ids [lmap id [lsort $ids] {lc::lock::acquire [list $id]}]
        } elseif {[llength $ids]} {
            set ids [list [lc::lock::acquire $ids]]
        }
        if {!$is_open} {
            my Open $session $ids
            my Load $session
        }
        return
    }

    method Load {session} {
        if {[$session options -mode] eq "mi"} {
            $session know_files
            $session load_program
        }
    }

    method Open {session ids} {
        $session new_debugger
        if {[llength $ids]} {
            $session set device_environment [$session debugger device_environment {*}$ids]
        }
        if {[$session options -mode] eq "cli"} {
            $session set terminal [$session debugger open_terminal [$session debugger_command] [$session folder] \
                [$session build program] [$session options -args] [$session environment]]
        } else {
            $session debugger open [$session debugger_command] [$session working_folder]
        }
    }

    # FAILURE is the kind of failure that ended the session, if one did.
    method end {session failure} {
        if {$failure ni {hang crash garbage}} {
            catch {$session debugger close}
        }
        $session drop_debugger
        lc::lock::release
        file delete [file join [$session folder] whole.core]
    }

    # Runs the program alone to its fault.  Returns the core of EXTENT that the driver writes, and any failure of that.
    method fault_core {session extent} {
        set core [file join [$session folder] $extent.core]
        set run [$session run_with [list env {*}[$session debugger core_environment $core $extent] \
            [$session build program]] [$session working_folder]]
        verbose -log "The program has ended with [dict get $run status], and printed:\n[dict get $run output]" 2
        return [list $core [lc::cores::failure $core]]
    }

    # Returns what was observed at each of LINES, by spot, and the last stop if a program ran to its end.
    # Unless the session needs that end, the program is killed once every line has had its sample.
    method observe {session lines} {
        lc::Tracer create tracer $session $lines
        try {
            set stop [my Trace $session]
            return [list [tracer observations] $stop]
        } finally {
            tracer destroy
        }
    }

    method Trace {session} {
        tracer set_breakpoints
        while {[dict get [set stop [$session proceed]] reason] ni {exit signal} || [my GoesOn $session $stop]} {
            lc::count_stop stops
            tracer note [set groups [my Arrivals $session $stop]] 1
            if {![$session needs_end] && [tracer is_complete]} {
                tracer clear_breakpoints
                $session restart
                return
            }
            # To delete a breakpoint makes a debugger forget which other warps stand at theirs.
            if {[llength $groups] == 1} {
                tracer release_sampled
            }
        }
        tracer clear_breakpoints
        return $stop
    }

    # A program goes on from a breakpoint instruction of its own, if the test expects that and has lines still to come.
    method GoesOn {session stop} {
        if {[$session at_trap] eq "" || ![$session running] || [lc::get $stop signal] ne "SIGTRAP"} {
            return 0
        }
        return [{*}[$session at_trap] $stop [tracer observations]]
    }

    method Arrivals {session stop} {
        return [expr {[dict get $stop reason] eq "breakpoint" ? [tracer arrivals $stop] : {}}]
    }
}
