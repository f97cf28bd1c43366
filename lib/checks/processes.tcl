# Programs that the debugger interrupts, attaches to, or reaches through a server.

namespace eval lc::outside {
    namespace path ::lc::session
    variable poll_ms 10

    # Calls the command READY until it returns something, and returns that.
    proc Poll {purpose ready} {
        variable poll_ms
        set deadline [expr {[clock milliseconds] + [lc::patience_ms]}]
        while {[set answer [{*}$ready]] eq ""} {
            if {[clock milliseconds] > $deadline} {
                lc::abort hang "waited [format %g [expr {[lc::patience_ms] / 1000.0}]] s for\
                    $purpose. [lc::text::shorten [string trim [lc::live::output]]]"
            }
            after $poll_ms
        }
        return $answer
    }

    # What the group in PATTERN matches in the first whole line of output that has it.
    proc await_line {purpose pattern} {
        return [lindex [Poll $purpose [list [namespace which Find] $pattern]] 1]
    }

    proc Find {pattern} {
        set ended [HasEnded]
        set found [regexp -inline -line "^$pattern\n" [lc::live::output]]
        if {$found eq "" && $ended} {
            lc::abort "wrong exit" "the process ended early:\
                [lc::text::shorten [string trim [lc::live::output]]]"
        }
        return $found
    }

    proc HasEnded {} {
        set channel [lc::get $::lc::session::state outside]
        if {$channel eq ""} {
            return 0
        }
        read $channel
        return [eof $channel]
    }

    # Runs BODY in the scope LEVEL while the session's program runs, started by the words of
    # STARTER and not by the debugger.  Whatever is left of it is then killed.
    proc running {starter level body} {
        if {[get running] || [get options -mode] ne "mi"} {
            lc::bad_input "this procedure needs an MI session whose program does not run yet"
        }
        file delete [lc::live::output_file]
        # The shell keeps the pipe open until the program has ended.
        set command [list sh -c {"$@" </dev/null >"$0" 2>&1; exit $?} [lc::live::output_file] \
            env {*}[environment] {*}$starter [get build program] {*}[get options -args]]
        lc::transcript::add "\$ [lc::text::shell_line $command]\n"
        debugger forget_run
        put outside [lc::process::start [lc::live::on_device $command] [get folder]]
        try {
            uplevel #$level $body
        } finally {
            Release
        }
    }

    # Returns the exit status.
    proc Release {} {
        set channel [get outside]
        put outside ""
        put running 0
        put position ""
        return [expr {$channel eq "" ? "" : [lc::process::stop $channel]}]
    }

    proc await_exit {} {
        Poll "the program to end" [list apply {{} {expr {[HasEnded] ? 1 : ""}} ::lc::outside}]
        return [Release]
    }

    # A server must be of the debugger's own release, so the one beside it comes first.
    proc server {} {
        set name [debugger server_name]
        set folder [file dirname [lindex [dict get $::lc::current debugger command] 0]]
        foreach candidate [list [file join $folder $name] $name] {
            if {[llength [set command [lc::process::find [list $candidate]]]]} {
                return $command
            }
        }
        lc::skip "no $name beside the debugger or on PATH"
    }
}

# Waits until the program has printed a line "NAME: VALUE", and returns the value.
proc program_says {name} {
    return [lc::outside::await_line "the program to print \"$name:\"" "[string_to_regexp $name]: (.*)"]
}

# Starts the program under the debugger, and does not wait for it to stop.
proc start_program {} {
    restart
    file delete [lc::live::output_file]
    lc::session::debugger forget_run
    lc::session::debugger launch
    lc::session::put running 1
}

proc interrupt_program {} {
    set stop [lc::live::noted [lc::session::debugger interrupt]]
    if {[lc::get $stop fault] ne "interrupt"} {
        lc::session::put replay {}
        lc::walk::give_up interrupt [dict create kind "wrong fault" expected "an interrupt" \
            seen [lc::judge::show_stop $stop]] {}
    }
    lc::report::check interrupt {}
}

# Starts the program with no debugger, attaches once it prints "pid: NUMBER", and runs BODY.
proc with_attached {body} {
    lc::outside::running {} [info level] {
        set pid [program_says pid]
        if {![regexp {^[1-9]\d*$} $pid]} {
            lc::bad_input "the program printed \"pid: $pid\", which is no process id"
        }
        try {
            lc::session::debugger attach $pid
        } trap {LANECHECK ABORT refused} {message options} {
            if {[string match "*ptrace: Operation not permitted*" $message]} {
                lc::skip "this system does not let a debugger attach (see kernel.yama.ptrace_scope)"
            }
            return -options $options $message
        }
        lc::session::put running 1
        uplevel 1 $body
    }
}

# Leaves the attached program to itself.  It runs on, and exits with STATUS.
proc detach_program {{status 0}} {
    if {[lc::get $::lc::session::state outside] eq ""} {
        lc::bad_input "detach_program belongs inside with_attached"
    }
    lc::session::debugger detach
    set seen [lc::outside::await_exit]
    lc::report::check "program ends after detach" [expr {
        $seen == $status ? {} : [dict create \
            kind "wrong exit" expected "exit status $status" seen "exit status $seen" \
            message "the program ended with exit status $seen. [lc::text::shorten [lc::live::output]]"]
    }]
}

# Starts the program under the debugger's server, connects over loopback, and runs BODY.
proc with_server {body} {
    lc::outside::running [list {*}[lc::outside::server] --once 127.0.0.1:0] [info level] {
        set port [lc::outside::await_line "the server to listen" {Listening on port (\d+)}]
        lc::session::debugger connect 127.0.0.1:$port
        lc::session::put running 1
        uplevel 1 $body
    }
}

# Every thread of the launch is active somewhere on the device, and no other is.
proc check_all_threads_active {} {
    lassign [lc::session::get options -launch] blocks size
    if {$size eq ""} {
        lc::bad_input "check_all_threads_active needs \"debug SOURCE -launch {BLOCKS THREADS}\""
    }
    lassign {} expected seen
    for {set index 0} {$index < $blocks * $size} {incr index} {
        lappend expected [list [expr {$index / $size}] [expr {$index % $size}]]
    }
    foreach group [lc::session::debugger all_groups] {
        lappend seen {*}[lc::trace::keys $group]
    }
    check_equal "all threads are active" $expected [lsort -dictionary $seen]
}
