# Runs a program once more, stops only at the lines that have failed, and asks the debugger what lies
# beneath its answers.  The program's record comes only at its end, so the first run cannot know where to ask.
#
# An inspection belongs to one thread's stop.  It has the `frame`, the line table's `entry` at its address,
# perhaps the thread's `registers`, and by check name the `storage` of a value, its `locations`, and the `frames` of
# its stack.

oo::class create lc::Inspector {
    superclass lc::Tracer
    # `known` has the answers that are the same for all threads, and `pending` the visits of the current stop.
    variable session lines logs suspects known pending inspections

    # SUSPECTS are the keys of the lanes whose registers are worth reading.
    constructor {own_session own_lines own_suspects} {
        next $own_session $own_lines
        lassign [list $own_suspects {}] suspects inspections
    }

    # Returns what was observed at each line, and the last stop, as a runner does.
    method observe {} {
        $session restart
        my set_breakpoints
        while {[dict get [set stop [$session proceed]] reason] ni {exit signal}} {
            lc::count_stop stops
            set pending {}
            my note [expr {[dict get $stop reason] eq "breakpoint" ? [my arrivals $stop] : {}}]
            foreach {spot frame visit} $pending {
                dict set inspections $spot [dict get $visit thread key] [dict get $visit hit] \
                    [my Inspect $visit $frame [dict get $lines $spot]]
            }
            if {![$session needs_end] && [my is_complete]} {
                my clear_breakpoints
                $session restart
                return [list [my observations] {}]
            }
        }
        my clear_breakpoints
        return [list [my observations] $stop]
    }

    # By thread key and pass, the inspections at SPOT.
    method inspections {spot} {
        return [lc::get $inspections $spot]
    }

    # Every visit is inspected, so none may stand for another.
    method CaseOf {line} {}

    method Arrive {spot group is_last} {
        set count [llength [$logs($spot) visits]]
        next $spot $group $is_last
        my CatchUp
        set frame [dict get $group frame]
        foreach visit [expr {[lc::spot::is_at $frame $spot] ? [lrange [$logs($spot) visits] $count end] : {}}] {
            lappend pending $spot $frame $visit
        }
    }

    # Only the checks of LINE that were read in VISIT are looked into.
    method Inspect {visit frame line} {
        set thread [dict get $visit thread]
        set pc [dict get $frame pc]
        set inspection [dict create frame $frame entry [my Once line_entry $pc]]
        set by_level {}
        foreach name [dict keys [dict get $visit answers]] {
            lassign [dict get $line checks $name read] sort expression level
            if {$sort eq "stack"} {
                dict set inspection frames $name [my Frames $thread]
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
        set is_suspect [expr {
            ![dict get $visit group gpu] || [dict get $line sample] ne "" || [dict get $thread key] in $suspects
        }]
        if {$is_suspect && [dict exists $inspection storage]} {
            try {
                dict set inspection registers [$session debugger registers $thread]
            } trap {LANECHECK SKIP} {} - trap {LANECHECK ABORT refused} {} {}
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

    # The frames of THREAD.  Each that has an address of its own says whether its function `realigns` the stack, and a
    # caller has the line table's entry for its `call`.
    method Frames {thread} {
        set inner ""
        lmap frame [lc::observe::frames $session [list threads [list $thread]] {stack 0}] {
            if {[set pc [dict get $frame pc]] ni [list "" $inner]} {
                dict set frame realigns [my Once realigns_stack $pc]
                dict set frame call [expr {$inner eq "" ? {} : [my Once line_entry [expr {$pc - 1}]]}]
            }
            set inner $pc
            set frame
        }
    }

    method Once {args} {
        if {![info exists known($args)]} {
            set known($args) [$session debugger {*}$args]
        }
        return $known($args)
    }
}
