# The operations of a debugger.  The rest of the kit uses these and nothing else, so an adapter for
# any protocol is a subclass of lc::Debugger.  An operation that an adapter leaves out makes the test
# that needs it skip.  docs/adding-a-debugger.md describes stops, frames, groups, reads and answers.

namespace eval lc::adapter {}

# Features that a script may require, and that a debugger may lack even if it has every operation.
set lc::features {
    non-stop scheduler-locking several-inferiors device-watchpoints shared-watchpoints arithmetic-exceptions
    built-in-variables lane-variables
}

# The ways of running that mode_commands turns on; docs/processes.md describes them.
set lc::modes {non-stop locked-steps locked unlocked follow-child keep-children trap-division}

oo::class create lc::Debugger {
    # Before any session.

    # The device's name, driver, arch and width, and the ids to lock.  Calls lc::cannot_test if
    # there is none.
    method find_device {} {
        return [dict create name CPU driver $::tcl_platform(osVersion) \
            arch $::tcl_platform(machine) width 0 ids {}]
    }

    # The NAME=value words that confine a process to the devices with these ids.
    method device_environment {args} {}

    # Maps each feature (see lc::features) that this debugger or its device lacks to the reason.  It is also called
    # during a session, where the adapter may know more.
    method missing_features {} {}

    method has_lanes {} {
        return 0
    }

    # Calls lc::cannot_test if the debugger that COMMAND starts was built without support for the device.
    method require_gpu_support {command} {}

    # Calls lc::cannot_test if that debugger reports that it cannot debug the device on this machine.  PROGRAM is known
    # to work with the NAME=value words of ENVIRONMENT, and its kernel executes the line SPOT.
    method require_device_debugging {command program environment spot} {}

    # The name and version text of the debugger that COMMAND starts, for `identify`.
    method banner {command} {
        # A launcher may give the debugger a terminal, on which it prints in colour.
        set answer [lc::process::run [lc::process::launched [list {*}$command --version]]]
        return [regsub -all {\x1b\[[\d;]*m} [dict get $answer output] ""]
    }

    # Maps each path (see base/via.tcl) to the mixin class that implements it.  The default path needs none.
    method paths {} {}

    # Why the debugger that COMMAND starts does not support PATH, or nothing if it does.
    method why_not_via {path command} {
        if {![dict exists [my paths] $path]} {
            return "the adapter for this debugger has no path $path"
        }
    }

    # The words that follow the user's debugger command in every session.
    method own_arguments {} {}

    # What starts a session of the debugger that the user names by COMMAND.
    method session_command {command} {
        return [concat $command [my own_arguments]]
    }

    # Calls lc::bad_input if the user's own debugger arguments, WORDS, conflict with own_arguments.
    method check_arguments {words} {}

    # Whether the debugger's error MESSAGE means that the request itself was malformed.
    method is_mistake {message} {
        return 0
    }

    # Whether the debugger says in TEXT that the program did not start.
    method is_failed_start {text} {
        return 0
    }

    # Whether it says in MESSAGE that its server is of another release.
    method is_wrong_server {message} {
        return 0
    }

    # The portable names of signals.
    method faults {} {
        return {
            SIGSEGV illegal-address SIGBUS misaligned-address SIGABRT assert
            SIGTRAP trap SIGILL trap SIGINT interrupt SIGFPE arithmetic
        }
    }

    # FILES are all the program's sources and headers.  They let the adapter tell apart files with one base name.
    method know_files {files} {}

    # The debugger is known to hang in this session, so no wait needs to be longer than MILLISECONDS.
    method limit_waits {milliseconds} {}

    # COMMAND, unless it is empty, has work that can be done whenever the program has been resumed and has not stopped.
    method while_running {command} {}

    # Possible reasons why the program has ended without stopping at SPOT.  It may run the program again.
    method why_not_reached {spot} {}

    # Where THREAD keeps EXPRESSION in frame number LEVEL, if known: the `bytes` there, the `place` in a few words, the
    # `location` in full, and `is_spilled` if a register is kept in memory.  FRAME is the innermost frame.
    method storage {thread frame expression level} {}

    # The bytes that THREAD has in each of STORAGES, which were found for another thread at the same address.
    method stored_bytes {thread level storages} {}

    # The debug information's locations for the variable in EXPRESSION, if known.  Each has a `form` (register, stack,
    # static, constant, computed, pieces, member or none) and the debugger's `text`.  If there are several, each has its
    # address range `from` and `to`.  A register has its `name`, and `is_scratch` if calls may change it.  Its `pieces`
    # are described in base/dwarf.tcl.
    method locations {thread expression level} {}

    # Which of SPOTS has the code with the lowest address, if known.  They are all in one file.
    method earliest {spots} {}

    # The line table entry that covers ADDRESS, if known: its file and line, and its address range `from` and `to`.
    method line_entry {address} {}

    # The number of call instructions between the addresses FROM and TO, if it is cheap to find out.
    method calls_between {from to} {}

    # Whether the instruction before the return ADDRESS is known to be no call.
    method follows_no_call {address} {
        return 0
    }

    # Whether the function at ADDRESS is known to round its stack pointer down.
    method realigns_stack {address} {
        return 0
    }

    # Like insert_breakpoint, for one that stops only where CONDITION holds.
    method insert_conditional_breakpoint {target temporary condition} {
        set number [my insert_breakpoint $target $temporary]
        my set_condition $number $condition
        return $number
    }

    # The whole stack at the fault that caused STOP.  If the thread has left the function since, the stack ends early,
    # with a frame that `has_lost_callers`.
    method fault_stack {stop} {
        return [my fault_frames $stop]
    }

    # What the debugger's manual does not promise at the fault that caused STOP: that the `thread` in focus has made the
    # access, and that its `frame` stands there.  IS_PRECISE says that precise_fault_commands are in force.
    method imprecise_parts {stop is_precise} {}

    # Every group of threads in the program, whatever it does.
    method standing_groups {} {
        return [list [my focused_group]]
    }

    # What the debugger's extensions have complained of, such as a pretty-printer or a stop hook.
    method extension_errors {} {}

    # The share of one core that the debugger itself uses at present, if known.
    method processor_share {} {
        return 0
    }

    # Called before the program restarts, since thread numbers and addresses are valid for one run only.
    method forget_run {} {}

    # Asks the debugger to exit.  Destroying the adapter then kills whatever is left.
    method close {} {}

    # A step that may move the focus to other lanes of the warp, for debuggers in which keeping it is too slow.  The
    # stop's field "stepping" then has the plain commands that make the debugger step in this way.
    method step_warp {how} {
        return [my step $how]
    }

    # Whether the adapter has advance_warp, and that is much cheaper than `resume` on a device that is full of warps.
    method can_advance_warp {} {
        return 0
    }

    # Whether an instruction step moves the whole warp, also through code in which the focus is inactive.
    method steps_instructions_of_warp {} {
        return 0
    }

    # The arrivals at STOP that the command CHOOSER picks.  CHOOSER gets a list of warps (see lc::warp_of), and returns
    # indices into it.  An adapter may override this to skip the work for the other warps, or to say that a warp
    # `is_child`: a kernel has launched its grid.
    method chosen_arrivals {stop chooser} {
        set groups [my arrivals $stop]
        lmap index [{*}$chooser [lmap group $groups {lc::warp_of $group}]] {lindex $groups $index}
    }

    # Called if the source's language is none of the kit's.  Its expressions and values then go by C's rules.
    method speak_c {} {}

    # Called for a program that was not written as a test, and so may have many breakpoints and much data.
    method expect_large_program {} {}

    # Makes the start of each kernel a stop, as at a breakpoint with no number, or ends that.  Returns whether it can.
    method stop_at_kernels {is_wanted} {
        return 0
    }

    # Asks the running program to stop.  The kit is already waiting for the stop, so this must not wait.
    method ask_to_stop {} {}

    # The NAME=value words that make each launch wait for its kernel to end.
    method blocking_environment {} {}

    # The plain commands that carry out ROUTE, a list of actions, for a bug report.
    method replay {route} {}

    # The COMMAND that starts this adapter's debugger, as a person would start it.
    method plain_command {command} {
        return $command
    }

    # The options with which that runs the COMMANDS on PROGRAM and exits, in groups that belong on one line.  If it
    # IS_TRACED, it prints each command before its answer.
    method batch_options {commands program arguments environment input is_traced} {}

    # The plain COMMANDS, changed to ask for whole values as an IDE does.
    method as_ide {commands} {
        return $commands
    }

    # Commands that list the parts of EXPRESSION as an IDE does by the path varobj.
    method children_commands {expression} {}

    # Commands that each run a program under a checker of its GPU code.  They end with the program's status, unless the
    # checker finds an error.
    method checker_commands {} {}
}

# Each entry is an operation, its arguments, and what a skip says that the adapter cannot do.
foreach {operation arguments ability} {
    identify banner "tell a debugger's name and version"

    open {command directory} "start its debugger"
    open_terminal {command directory program arguments environment} "use a command line"
    break_dialogue {location temporary} "use a command line"
    load {program arguments environment output} "load a program"
    load_symbols files "open code objects"
    console command "run a command of the command line"

    insert_breakpoint {target temporary} "set a breakpoint"
    set_condition {number condition} "set a condition"
    insert_watchpoint expression "set a watchpoint"
    line_before frame "tell the line of the previous instruction"
    delete_breakpoints numbers "delete breakpoints"
    breakpoint_numbers {} "list breakpoints"
    lines_of number "tell where a breakpoint lies"
    location spot "name a line"

    start {} "run a program"
    resume {} "continue a program"
    step {how {location ""}} "step"
    advance_warp milliseconds "move one warp"
    launch {} "start a program without waiting for it"
    interrupt {} "interrupt a program"
    kill {} "kill a program"
    start_beside command "start a program where the debugger runs"
    attach pid "attach to a process"
    detach {} "detach from a process"
    mode_commands mode "change how a program runs"
    leave_ended_thread {} "go on after a thread has ended"
    server_name {} "start a server"
    connect_to_server {server output} "connect to a server"

    arrivals stop "tell who has stopped"
    focused_group {} "tell which thread is in focus"
    all_groups {} "list all warps"
    focus thread "choose a thread"
    lane_states {} "show lanes"
    waiting_threads thread "choose a lane that waits"
    thread_listing {} "list threads"
    in_offload_image pc "tell offloaded code from the host's"

    read {language requests} "read values"
    typed_answer {language expression text} "read values"
    returned {language stop} "tell what a function returned"
    frame {} "show a frame"
    fault_frames stop "tell where a fault happened"
    kernel_in_focus {} "tell which kernel a thread belongs to"
    precise_fault_commands spot "make a fault precise"
    instructions {} "disassemble"
    registers thread "read registers"
    set_register {thread name value} "write registers"

    write_core name "write a core"
    counted_before groups "write a core"
    open_core name "open a core"
    arrivals_in_core counted "open a core"
    fault_in_core {} "tell which fault a core shows"
    core_environment {path extent} "have the driver write a core"

    thread_condition {block thread} "set a condition on a thread's coordinates"
    loading_environment mode "choose when kernels are loaded"
    runtime_compiler_flags {} "name a library for run-time compilation"
    misaligned_fault {} "tell that a misaligned access faults on this device"
} {
    oo::define lc::Debugger method $operation $arguments [list lc::skip "the adapter cannot $ability"]
}
unset operation arguments ability

# The warp of GROUP: its block, first thread, width and breakpoints.  A host thread counts as a warp of width 1 in the
# block "host".  Host threads are numbered in the order of creation, which is the same in every run.
proc lc::warp_of {group} {
    set warp [dict create block host first [get $group number] width 1 breakpoints [get $group breakpoints]]
    if {![dict get $group gpu]} {
        return $warp
    }
    set names [dict get [lindex [dict get $group threads] 0] names]
    return [dict replace $warp block [dict get $names bid] width [dict get $names width] \
        first [expr {[dict get $names tid] - [dict get $names lane]}]]
}

# The name of the first variable in EXPRESSION, with its namespaces and classes.
proc lc::variable_in {expression} {
    set casts {\m\w+_cast\s*<[^()]*>|\([\w\s:<>,*&]+\)(?=\s*[\w(*&])}
    set scope {(?:[[:alpha:]_]\w*(?:<[^()]*>)?|'[^']*'|\(anonymous namespace\))?::}
    set bare [regsub -all {\m(?:sizeof|_?[aA]lignof)\M} $expression ""]
    # In `(a) * b`, what looks like a cast is none.
    set bare [regsub -all {\(([\w:]+)\)(?=\s+[*&]\s)} $bare {\1}]
    return [lindex [regexp -inline [format {(?:%s)*\m[[:alpha:]_]\w*} $scope] [regsub -all $casts $bare " "]] 0]
}

# Calls an OPERATION of the adapter NAME that needs no running debugger.
proc lc::ask_adapter {name operation args} {
    set adapter [lc::adapter::$name new]
    try {
        return [$adapter $operation {*}$args]
    } finally {
        $adapter destroy
    }
}

namespace eval lc::adapter {
    # The LINES of a plain debugger's output, without its news of the host's threads and the GPU driver's log.
    proc without_chatter {lines} {
        return [lsearch -all -inline -not -regexp $lines \
            {^\[(?:New (?:Thread|process)|Thread 0x|Detaching after fork)|^Cuda Driver error detected}]
    }
}
