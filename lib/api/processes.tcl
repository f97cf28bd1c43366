# Programs that the debugger interrupts, attaches to, or reaches through a server.

# Waits until the program has printed a line "NAME: VALUE", and returns the value.
proc program_says {name} {
    return [lc::api::session await_line "the program to print \"$name:\"" "[string_to_regexp $name]: (.*)"]
}

# Starts the program under the debugger, and does not wait for it to stop.
proc start_program {} {
    restart
    lc::api::session forget_run
    debugger launch
    lc::api::session set running 1
}

proc interrupt_program {} {
    set stop [lc::api::session move interrupt]
    lc::api::check_way interrupt [expr {
        [lc::get $stop fault] eq "interrupt" ? {}
        : [lc::judge::failure "wrong fault" "an interrupt" [lc::judge::show_stop $stop]]
    }] {}
}

# Starts the program with no debugger, attaches once it prints "pid: NUMBER", and runs BODY.
proc with_attached {body} {
    lc::api::session start_outside
    try {
        set pid [program_says pid]
        if {![regexp {^[1-9]\d*$} $pid]} {
            lc::bad_input "the program printed \"pid: $pid\", which is no process id"
        }
        lc::api::session move attach $pid
        uplevel 1 $body
    } finally {
        lc::api::session stop_outside
    }
}

# Leaves the attached program to itself.  It runs on, and exits with STATUS.
proc detach_program {{status 0}} {
    if {[lc::api::session outside] eq ""} {
        lc::bad_input "detach_program belongs inside with_attached"
    }
    debugger detach
    set stop [dict create reason exit status [lc::api::session await_exit]]
    lc::api::check "program ends after detach" [lc::judge::exit_failure $stop $status [lc::api::session printed]]
}

# Starts the program under the debugger's server, connects through a pipe, and runs BODY.
proc with_server {body} {
    # A server must be of the debugger's own release, so the one beside it comes first.
    set name [debugger server_name]
    set folder [file dirname [lindex [board_fact debugger command] 0]]
    set server [lrange [concat [lc::process::find [list [file join $folder $name]]] [lc::process::find $name]] 0 0]
    if {![llength $server]} {
        lc::skip "no $name beside the debugger or on PATH"
    }
    set command [lc::api::session outside_command [list {*}$server --once -]]
    lc::api::session move connect_to_server $command [[lc::api::session output] path]
    try {
        uplevel 1 $body
    } finally {
        catch restart
    }
}

# Every thread of the launch is active somewhere on the device, and no other is.
proc check_all_threads_active {} {
    lassign [lc::api::session options -launch] blocks size
    if {$size eq ""} {
        lc::bad_input "check_all_threads_active needs \"debug SOURCE -launch {BLOCKS THREADS}\""
    }
    for {set index 0} {$index < $blocks * $size} {incr index} {
        lappend expected [list [expr {$index / $size}] [expr {$index % $size}]]
    }
    check_equal "all threads are active" $expected \
        [lsort -dictionary [concat {*}[lmap group [debugger all_groups] {lc::observe::keys $group}]]]
}
