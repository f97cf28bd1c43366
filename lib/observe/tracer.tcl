# Notes every thread that stops at each of a session's lines, in whatever order they come.

oo::class create lc::Tracer {
    # `spots` is by breakpoint number, `passes` by spot and thread, and the other arrays by spot.
    variable session lines spots passes stops visits strays has_code resolved

    # LINES is a dictionary of the session's lines, by spot.
    constructor {own_session own_lines} {
        set session $own_session
        set lines $own_lines
        dict for {spot -} $lines {
            lassign {0 0 0} stops($spot) has_code($spot) resolved($spot) visits($spot) strays($spot)
        }
    }

    method set_breakpoints {} {
        set spots {}
        dict for {spot -} $lines {
            dict set spots [$session debugger insert_breakpoint [list line $spot] 0] $spot
        }
    }

    # Notes which lines have had a breakpoint of their own, and deletes the breakpoints.
    method clear_breakpoints {} {
        dict for {number spot} $spots {
            set placed [$session debugger lines_of $number]
            incr resolved($spot) [llength $placed]
            if {[lindex $spot 1] in $placed} {
                set has_code($spot) 1
            }
        }
        $session debugger delete_breakpoints [dict keys $spots]
    }

    method note {groups} {
        foreach group $groups {
            my Visit $group
        }
    }

    # Notes GROUP at the line on which it stands.  That need not be the line of its breakpoint, because
    # a debugger names only one of the breakpoints at an address.
    method Visit {group} {
        if {![dict exists $group frame]} {
            dict set group frame [lindex [lc::observe::frames $session $group frame] 0]
        }
        set frame [dict get $group frame]
        set stopped_for [lmap number [lc::get $group breakpoints] {lc::get $spots $number}]
        dict for {spot line} $lines {
            if {[lc::spot::is_at $frame $spot]} {
                my Arrive $spot $group
            } elseif {$spot in $stopped_for && ![lc::observe::has_slid $session $group [dict get $line side]]} {
                dict set strays($spot) [lc::spot::show_frame $frame] 1
                if {[dict get $frame line] eq ""} {
                    my Arrive $spot $group
                }
            }
        }
    }

    method Arrive {spot group} {
        set hits [lmap key [lc::observe::keys $group] {expr {[incr passes([list $spot $key])] - 1}}]
        set number [expr {[incr stops($spot)] - 1}]
        lappend visits($spot) {*}[lc::observe::visits $session $group $hits $number [dict get $lines $spot checks]]
    }

    # By spot, what was observed there, with the fields in MORE.
    method observations {{more {}}} {
        dict map {spot -} $lines {
            dict create extent run visits $visits($spot) strays [dict keys $strays($spot)] \
                has_code $has_code($spot) is_resolved [expr {$resolved($spot) > 0}] {*}$more
        }
    }
}

# Until a kernel is loaded, a debugger may put its breakpoints into host code.  A stop of GROUP there is
# no fault, unless the line is on the host SIDE.
proc lc::observe::has_slid {session group side} {
    return [expr {$side ne "host" && ![dict get $group gpu] && [$session board lanes]}]
}
