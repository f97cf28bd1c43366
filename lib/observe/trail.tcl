# Takes the steps that LC_WALK asks for; see include/lanecheck/trail.h.

namespace eval lc::observe {
    # Runs the program once, and steps from the spot of each of WALKS the first time that a thread stops
    # there.  A walk has a spot, a most number of steps, and the marked lines that it may visit.
    proc walks {session walks} {
        $session restart
        lassign {} waiting done
        foreach walk $walks {
            dict set waiting [$session debugger insert_breakpoint [list line [dict get $walk spot]] 0] $walk
        }
        set stop [$session proceed]
        while {[dict get $stop reason] ni {exit signal}} {
            lc::count_stop stops
            set number [lc::get $stop breakpoint]
            set walk [lc::get $waiting $number]
            if {$walk ne "" && [lc::spot::is_at [dict get $stop frame] [dict get $walk spot]]} {
                $session debugger delete_breakpoints $number
                lappend done [Walk $session $walk stop]
                dict unset waiting $number
                if {[dict get $stop reason] ne "step"} {
                    continue
                }
            }
            set stop [$session proceed]
        }
        $session debugger delete_breakpoints [dict keys $waiting]
        return [concat $done [dict values $waiting]]
    }

    # Steps the thread in focus.  Adds to WALK the thread, the lines that it stood at, and whether
    # it left the function.  The variable STOP_NAME gets the last stop.
    # Where the debugger may move the focus, the walk goes on with any lane that has come the same way.
    proc Walk {session walk stop_name} {
        upvar 1 $stop_name stop
        set group [$session debugger focused_group]
        set walk [dict replace $walk group $group thread [dict get $group focus] stood {} left 0 taken 0]
        set companions [keys $group]
        while {[dict get $walk taken] < [dict get $walk steps]} {
            dict incr walk taken
            set stop [$session move step_warp next]
            dict set walk stepping [lc::get $stop stepping]
            set keeps_focus [expr {![dict exists $stop stepping]}]
            if {[dict get $stop reason] ne "step"} {
                return [dict replace $walk left $keeps_focus]
            }
            set now [$session debugger focused_group]
            set inside [expr {[dict get $stop frame function] eq [dict get $group frame function]}]
            if {[dict get $now focus key] ne [dict get $walk thread key]} {
                if {$keeps_focus || !$inside || [dict get $now focus key] ni $companions} {
                    return [dict replace $walk left $keeps_focus]
                }
                dict set walk thread [dict get $now focus]
            }
            if {!$inside} {
                return [dict replace $walk left 1]
            }
            set companions [lc::filter key [keys $now] {$key in $companions}]
            dict lappend walk stood [dict get $stop frame line]
            if {[dict get $stop frame line] eq [lindex [dict get $walk marked] end]} {
                break
            }
        }
        return $walk
    }
}
