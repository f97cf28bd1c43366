# Runs a program once more, stops only at the lines that have failed, and asks the debugger what lies
# beneath its answers.  The program's record comes only at its end, so the first run cannot know where to ask.
#
# An inspection belongs to one thread's stop.  It has the `frame`, the line table's `entry` at its address,
# perhaps the thread's `registers`, and by check name the `storage` of a value, its `locations`, and the
# entries of the `callers`.

oo::class create lc::Inspector {
    # `known` has the answers that are the same for all threads.
    variable session lines suspects passes known inspections

    # SUSPECTS are the keys of the lanes whose registers are worth reading.
    constructor {own_session own_lines own_suspects} {
        lassign [list $own_session $own_lines $own_suspects {}] session lines suspects inspections
    }

    # Returns what was observed at each line, as a runner does, and the last stop.
    method observe {} {
        $session restart
        set tracer [lc::Tracer create tracer $session $lines]
        try {
            $tracer set_breakpoints
            while {[dict get [set stop [$session proceed]] reason] ni {exit signal}} {
                lc::count_stop stops
                set groups [expr {[dict get $stop reason] eq "breakpoint" ? [$tracer arrivals $stop] : {}}]
                $tracer note $groups
                foreach group $groups {
                    my InspectGroup $group
                }
            }
            $tracer clear_breakpoints
            return [list [$tracer observations] $stop]
        } finally {
            $tracer destroy
        }
    }

    # By thread key and pass, the inspections at SPOT.
    method inspections {spot} {
        return [lc::get $inspections $spot]
    }

    method InspectGroup {group} {
        set frame [lindex [lc::observe::frames $session $group frame] 0]
        dict for {spot line} $lines {
            foreach thread [expr {[lc::spot::is_at $frame $spot] ? [dict get $group threads] : {}}] {
                set key [dict get $thread key]
                set is_suspect [expr {![dict get $group gpu] || $key in $suspects}]
                dict set inspections $spot $key [expr {[incr passes([list $spot $key])] - 1}] \
                    [my Inspect $thread $frame [dict get $line checks] $is_suspect]
            }
        }
    }

    method Inspect {thread frame checks is_suspect} {
        set pc [dict get $frame pc]
        set inspection [dict create frame $frame entry [my Once line_entry $pc]]
        set by_level {}
        dict for {name check} $checks {
            lassign [lc::get $check read] sort expression level
            if {$sort eq "stack"} {
                dict set inspection callers $name [my Callers $thread]
            } elseif {$sort eq "value"} {
                # All threads at an address keep a value in the same way.
                if {![info exists known($pc,$name)]} {
                    set known($pc,$name) [list [my Locations $thread $frame $expression $level] \
                        [$session debugger storage $thread $frame $expression $level]]
                }
                lassign $known($pc,$name) locations storage
                dict set inspection locations $name $locations
                dict set by_level $level $name $storage
            }
        }
        dict for {level storages} $by_level {
            set contents [$session debugger stored_bytes $thread $level [dict values $storages]]
            foreach {name storage} $storages bytes $contents {
                dict set inspection storage $name [dict replace $storage bytes $bytes]
            }
        }
        if {$is_suspect && [dict exists $inspection storage]} {
            try {
                dict set inspection registers [$session debugger registers $thread]
            } trap {LANECHECK SKIP} {} {}
        }
        return $inspection
    }

    # The variable's locations.  The one that holds at FRAME is marked, and says what lies between its start and there.
    method Locations {thread frame expression level} {
        set pc [dict get $frame pc]
        lmap location [$session debugger locations $thread $expression $level] {
            if {![dict exists $location from]} {
                dict set location holds 1
            } elseif {$level == 0 && [dict get $location from] <= $pc && $pc < [dict get $location to]} {
                set from [dict get $location from]
                set location [dict replace $location holds 1 start [my Once line_entry $from] \
                    calls [my Once calls_between $from $pc]]
            }
            set location
        }
    }

    # The line table's entry for the call in each outer frame of THREAD.  An inlined call has none.
    method Callers {thread} {
        set frames [lc::observe::frames $session [list threads [list $thread]] {stack 0}]
        lmap inner [lrange $frames 0 end-1] outer [lrange $frames 1 end] {
            set pc [dict get $outer pc]
            expr {$pc in [list "" [dict get $inner pc]] ? {} : [my Once line_entry [expr {$pc - 1}]]}
        }
    }

    method Once {args} {
        if {![info exists known($args)]} {
            set known($args) [$session debugger {*}$args]
        }
        return $known($args)
    }
}
