# Programs that the debugger runs in another mode, interrupts, attaches to, leaves, reaches through a
# server, or saves as a core.

# From here on the debugger runs the program in MODE, one of lc::modes.
proc use_mode {mode} {
    lc::require_one_of use_mode [list $mode] $::lc::modes
    foreach command [debugger mode_commands $mode] {
        debugger_command $command
        if {[lc::api::session running]} {
            lc::api::session add_to_route [list command $command]
        }
    }
}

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
    lc::api::stand_anywhere interrupt
}

# After an interrupt or an attach, checks speak of the thread in focus, wherever that is.
proc lc::api::stand_anywhere {position} {
    session set spot [list [session spec source] 0]
    session set position $position
    session set hit 0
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
        lc::api::stand_anywhere attach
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
    lc::api::check "program ends after detach" [lc::judge::exit_failure $stop $status [lc::api::session printed]] \
        {subject ending}
}

# Leaves a program that the debugger has started.  Only its output can tell how it goes on.
proc leave_program {} {
    debugger detach
    lc::api::session set running 0
    lc::api::session set position ""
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
    try {
        lc::api::session move connect_to_server $command [[lc::api::session output] path]
    } trap {LANECHECK ABORT refused} {message options} {
        if {[file dirname [lindex $server 0]] ne $folder && [debugger is_wrong_server $message]} {
            lc::skip "no $name beside the debugger, and the one on PATH is of another release"
        }
        return -options $options $message
    }
    try {
        uplevel 1 $body
    } finally {
        catch restart
    }
}

# Writes a core of the stopped program, and returns it for with_core.
proc save_core {} {
    lc::api::need_position "save_core needs run_to before it"
    set session [lc::api::session]
    set folder [lc::process::temporary_folder [$session folder]]
    # The name is relative, because not every debugger takes one with spaces.
    debugger write_core [file tail $folder]/saved.core
    return $folder/saved.core
}

# Ends the program, and runs BODY with another debugger that has opened CORE.  It comes last in its block.
proc with_core {core body} {
    set session [lc::api::session]
    restart
    debugger close
    try {
        $session open_core $core
        $session set route [list [list core [file tail $core]]]
        uplevel 1 [list with_test_prefix core $body]
    } finally {
        lc::process::release [file dirname $core]
    }
}

# Puts the first active thread for which FORMULA holds in focus, with nothing run.  It stands at WHERE.
proc focus_on {where formula} {
    set spot [lc::api::spot $where]
    set formula [lc::api::formula $formula]
    set threads [concat {*}[lmap group [debugger all_groups] {
        lc::filter thread [dict get $group threads] {
            [dict get $group mask] >> [dict get $thread names lane] & 1
            && [lc::formula::holds $formula [dict get $thread names]]
        }
    }]]
    set failure [lc::judge::failure "wrong lanes" [dict get $formula text] "no such active thread"]
    if {[llength $threads]} {
        debugger focus [lindex $threads 0]
        lc::api::session add_to_route [list focus [lindex $threads 0]]
        set failure [lc::judge::landing [dict create reason step frame [debugger frame]] $spot]
    }
    lc::api::check_way "a thread stands at [lc::api::label $spot]" $failure [lc::api::facts $spot]
    lc::api::session stand_at $spot
}

# Every thread of the launch is somewhere on the device, and no other is.  Its lane may be masked off.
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
