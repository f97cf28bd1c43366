# Breakpoints that a script sets and keeps itself, for tests of the breakpoints themselves.
# Unlike run_to, these procedures pass over no stop and leave the focus to the debugger.

# Sets a breakpoint at the line WHERE, or with -function 1 in the function of that name.
# Returns its number.
proc set_breakpoint {where args} {
    set options [lc::options {-function 0 -temporary 0 -if ""} $args]
    set target [list function $where]
    if {![dict get $options -function]} {
        set target [list line [lc::api::spot $where]]
        set where [location_of $where]
    }
    set temporary [dict get $options -temporary]
    if {[set condition [dict get $options -if]] eq ""} {
        set number [debugger insert_breakpoint $target $temporary]
    } else {
        set number [debugger insert_conditional_breakpoint $target $temporary $condition]
    }
    lc::api::session add_to_route [list break $where $temporary $condition]
    return $number
}

proc clear_breakpoints {} {
    debugger delete_breakpoints [debugger breakpoint_numbers]
    lc::api::session add_to_route delete
}

# Starts the program or lets it go on, and returns its next stop, wherever that is.
interp alias {} proceed {} lc::api::session proceed

# Starts the program or lets it go on.  Its very next stop, which is returned, is at WHERE.
proc continue_to {where args} {
    set session [lc::api::session]
    set options [lc::options [list -side device -launch [$session options -launch]] $args]
    set spot [lc::api::spot $where]
    $session add_to_route [expr {[$session running] ? "continue" : "run"}]
    lassign [lc::observe::next_stop $session [dict get $options -side]] stop group
    lc::api::check_way "next stop is [lc::api::label $spot]" [lc::judge::landing $stop $spot "not reached"] \
        [lc::api::facts $spot {*}[expr {$group eq "" ? {} : [list $group]}]]
    $session set options -launch [dict get $options -launch]
    $session stand_at $spot
    return $stop
}

# The same for code that has no lines: the very next stop on the device is in the function NAME.
proc continue_to_function {name} {
    set session [lc::api::session]
    $session add_to_route [expr {[$session running] ? "continue" : "run"}]
    lassign [lc::observe::next_stop $session device] stop
    set seen [[$session language] function_name [dict get $stop frame function]]
    set failure [expr {
        [dict get $stop reason] eq "breakpoint" && $seen eq $name ? {}
        : [lc::judge::failure "not reached" "a stop in $name" [lc::judge::show_stop $stop]]
    }]
    $session set spot [list [$session spec source] 0]
    $session set position $name
    lc::api::check_way "next stop is in $name" $failure [lc::api::facts [$session spot]]
}

# Lets the program go on.  It stops no more, and exits with STATUS.
proc continue_to_end {{status 0}} {
    set session [lc::api::session]
    $session add_to_route [expr {[$session running] ? "continue" : "run"}]
    # With no debugger, a program does not go on from a fault.
    if {[$session position] eq "fault"} {
        $session set is_steered 1
    }
    $session set position ""
    lc::api::check_exit [$session proceed] $status
}

# FORMULA holds for the thread that the debugger has put in focus.
proc check_focus {formula} {
    lc::api::need_program
    set group [debugger focused_group]
    if {[dict exists $group laneless]} {
        return [skip_check "[lc::api::session position]: focus" [dict get $group laneless] -lacking 1]
    }
    set failure [lc::judge::focus $group [lc::api::formula $formula] [holds lanes]]
    lc::api::check "[lc::api::session position]: focus" $failure [lc::api::facts [lc::api::session spot] $group]
}

# The debugger lists COUNT breakpoints.
proc check_breakpoint_count {count} {
    check_equal "breakpoints left" $count [llength [debugger breakpoint_numbers]]
}
