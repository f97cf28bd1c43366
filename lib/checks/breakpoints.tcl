# Breakpoints that a script sets and keeps itself, for tests of the breakpoints themselves.
# Unlike run_to, these procedures pass over no stop and leave the focus to the debugger.

namespace eval lc::breakpoints {
    namespace path ::lc::session

    # The next stop, and the group in focus there if the program still runs.
    proc next_stop {side} {
        for {set stops 0} {$stops < [lc::setting MAX_STOPS]} {incr stops} {
            set stop [lc::live::proceed]
            if {![get running]} {
                return [list $stop {}]
            }
            set group [debugger focused_group]
            if {![HasSlid $stop $group $side]} {
                return [list $stop $group]
            }
        }
        lc::abort "too many stops" "the program stopped more than $stops times (MAX_STOPS)"
    }

    # Until a kernel is loaded, its breakpoints may slide into host code, which is no fault.
    proc HasSlid {stop group side} {
        return [expr {
            $side eq "device" && [dict get $::lc::current lanes]
            && [dict get $stop reason] eq "breakpoint" && ![dict get $group gpu]
        }]
    }

    proc remember {command} {
        put replay [list {*}[lc::get $::lc::session::state replay] $command]
    }

    proc remember_run {} {
        remember [expr {[get running] ? "continue" : "run"}]
    }
}

# Sets a breakpoint at the line WHERE, or with -function 1 in the function of that name.
# Returns its number.
proc set_breakpoint {where args} {
    set options [lc::options {-function 0 -temporary 0 -if ""} $args]
    set flags [expr {[dict get $options -temporary] ? "-t" : ""}]
    if {[dict get $options -function]} {
        set number [lc::session::debugger break_in $where $flags]
    } else {
        set number [lc::session::debugger break_at {*}[lc::marks::spot $where] $flags]
        set where [location_of $where]
    }
    set condition [dict get $options -if]
    if {$condition ne ""} {
        lc::session::debugger set_condition $number $condition
        set condition " -force-condition if $condition"
    }
    lc::breakpoints::remember "[expr {"-t" in $flags ? "tbreak" : "break"}] $where$condition"
    return $number
}

proc clear_breakpoints {} {
    lc::session::debugger delete_breakpoints [lc::session::debugger breakpoint_numbers]
    lc::breakpoints::remember delete
}

# Starts the program or lets it go on.  Its very next stop, which is returned, is at WHERE.
proc continue_to {where args} {
    set options [lc::options [list -side device -launch [lc::session::get options -launch]] $args]
    set spot [lc::marks::spot $where]
    set name "next stop is [lc::marks::label $spot]"
    lc::breakpoints::remember_run
    lassign [lc::breakpoints::next_stop [dict get $options -side]] stop group
    set ended [expr {[dict get $stop reason] in {exit signal}}]
    if {$ended || ![lc::marks::is_at [dict get $stop frame] $spot]} {
        lc::walk::give_up $name [dict create kind [expr {$ended ? "not reached" : "wrong line"}] \
            expected "a stop at line [lindex $spot 1]" seen [lc::judge::show_stop $stop]] \
            [lc::marks::facts $spot]
    }
    lc::session::put options -launch [dict get $options -launch]
    lc::walk::stand_at $spot
    lc::report::check $name {} [lc::walk::facts $group]
    return $stop
}

# Lets the program go on.  It stops no more, and exits with STATUS.
proc continue_to_end {{status 0}} {
    lc::breakpoints::remember_run
    lc::session::put position ""
    lc::judge::ending [lc::live::proceed] [dict create -exit $status -fault ""]
}

# FORMULA holds for the thread that the debugger has put in focus.
proc check_focus {formula} {
    set group [lc::session::debugger focused_group]
    set focus [dict get $group focus]
    set failure {}
    if {[dict get $::lc::current lanes] && ![dict get $group gpu]} {
        set failure [lc::judge::OnHost]
    } elseif {![lc::formula::holds [lc::expect::formula $formula] [dict get $focus names]]} {
        set seen [lc::judge::show_keys [list [dict get $focus key]]]
        set failure [dict create kind "wrong lanes" expected $formula seen $seen \
            message "the focus is on $seen, for which $formula does not hold"]
    }
    lc::report::check "[lc::session::get position]: focus" $failure [lc::walk::facts $group]
}

# The debugger lists COUNT breakpoints.
proc check_breakpoint_count {count} {
    check_equal "breakpoints left" $count [llength [lc::session::debugger breakpoint_numbers]]
}
