# The clues to wrong stops, callers and steps, which come from the line table.  See value-clues.tcl.

namespace eval lc::clues {
    proc found {clue detail} {
        return [dict create clues [list $clue] details [list $detail]]
    }

    # The clues and details of all the ARGS together.
    proc joined {args} {
        return [dict map {key -} {clues {} details {}} {concat {*}[lmap part $args {lc::get $part $key}]}]
    }

    # Where in its line's code the thread of INSPECTION stands.
    proc line_table {inspection} {
        if {[set entry [lc::get $inspection entry]] eq ""} {
            return
        }
        set offset [expr {[dict get $inspection frame pc] - [dict get $entry from]}]
        if {[dict get $entry line] ni [lc::spot::lines [dict get $inspection frame]]} {
            return [found "the address has another line too" "the line table also gives this address to line\
                [dict get $entry line]"]
        }
        return [dict create details [list "the stop lies [expr {$offset ? "$offset bytes after" : "at"}] the start\
            of an entry for line [dict get $entry line] in the line table"]]
    }

    # For a FAILURE of who stops at the line of CASE, and how often.
    proc of_stops {case failure} {
        set counts [dict merge {missing 0 extra 0 due 0 made 0} [lc::get $failure counts]]
        dict with counts {}
        set clues [dict keys [dict filter [dict create \
            "threads pass with no stop" [expr {$missing > 0}] "threads stop that do not pass" [expr {$extra > 0}] \
            "too many stops" [expr {$made > $due}] "too few stops" [expr {$made < $due}] \
            "the breakpoint stops on another line" [expr {[dict get $case has_code] && [dict get $case strays] ne ""}] \
            "the stop has no line" [expr {[lsearch [dict get $case strays] "no line, *"] >= 0}] \
            "the line has no code" [expr {![dict get $case has_code]}]] value 1]]
        lassign {} places functions counts lines
        dict for {key passes} [dict get $case inspections] {
            foreach inspection [dict values $passes] {
                set frame [dict get $inspection frame]
                dict set places [dict get $frame pc] [dict get $frame function]
                # The instances of a template are one function of the source.
                dict set functions [regsub -all {<.*>} [dict get $frame function] ""] 1
                dict incr counts [list $key [dict get $frame pc]]
                dict set lines [lc::get [lc::get $inspection entry] line] 1
            }
        }
        if {$extra > 0 && [dict keys $lines] eq [lindex [dict get $case spot] 1]} {
            lappend clues "the line table agrees"
        }
        set in_lambda [is_in_lambda $case]
        if {$in_lambda} {
            lappend clues "in a lambda"
        }
        set is_outside [expr {$in_lambda && [lsearch -not -glob [dict keys $functions] *operator()*] >= 0}]
        if {[dict size $functions] > 1 || $is_outside} {
            lappend clues "the line has code in another function"
        } elseif {"too many stops" in $clues && [tcl::mathfunc::max 0 {*}[dict values $counts]] <= $due} {
            lappend clues "the stops lie at several addresses"
        }
        set places [lmap {pc function} $places {string cat [format %#x $pc] " in " $function}]
        return [dict create clues $clues \
            details [expr {[llength $places] ? [list "the stops lie at [lc::text::some $places 3]"] : {}}]]
    }

    # For a SIGHTING of frames that do not stand at the lines of the calls.
    proc of_callers {check case sighting} {
        lassign [Lines $sighting] expected seen
        set level [Agreeing $expected $seen]
        set frames [lc::get [lc::get [inspection_of $case $sighting] frames] [dict get $check name]]
        # A function that moves the stack pointer still finds its own caller, but that one may not find the next.
        set realigning [lsearch -exact [lmap frame [lrange $frames 0 $level-2] {lc::get $frame realigns 0}] 1]
        return [joined [WrongCaller $expected $seen $level [lindex $frames $level]] [expr {
            $realigning < 0 ? {}
            : [found "a callee realigns the stack" "the function of frame $realigning rounds its stack pointer down"]
        }]]
    }

    # FRAME is the first whose line is wrong.  It is at LEVEL.
    proc WrongCaller {expected seen level frame} {
        if {$level == 0 && [lindex $seen 0] eq ""} {
            return [found "the stop has no line" "frame 0 has no line"]
        }
        if {$level > 0 && [dict exists $frame call] && [dict get $frame line] eq ""} {
            return [found "the return address has no line" "frame $level is at [dict get $frame pc], which has no line"]
        }
        if {$level > 0 && [lindex $seen $level] in [list "" [lindex $expected $level+1]]} {
            return [found "a frame is missing" "there is no frame for the call on line [lindex $expected $level]"]
        }
        if {[lindex $seen $level+1] eq [lindex $expected $level]} {
            return [found "a frame too many" "frame $level stands for no call"]
        }
        set line [lc::get [lc::get $frame call] line]
        if {$line eq ""} {
            return [found "an inlined call has another line" "frame $level has no address of its own"]
        }
        return [found [of_table_line $line [lindex $seen $level] [lindex $expected $level]] \
            "the line table gives the call in frame $level to line $line"]
    }

    # The clue of a line table that has LINE, where the debugger has SHOWN one line and the truth is EXPECTED.
    proc of_table_line {line shown expected} {
        return "the line table [lc::get [list $shown agrees $expected {is right}] $line differs]"
    }

    # For a FAILURE of steps that visit other lines than the thread did.
    proc of_steps {failure} {
        lassign [Lines $failure] expected seen
        set count [Agreeing $expected $seen]
        lassign [lrange $seen $count end] line
        set before [lindex $seen $count-1]
        if {$line eq ""} {
            return [found "the steps end early" "no step comes to line [lindex $expected $count]"]
        }
        if {$line in [lrange $expected $count end]} {
            return [found "a step skips a line" "a step passes over line [lindex $expected $count]"]
        }
        if {$line in [lrange $seen 0 $count-1] && $line < $before} {
            return [found "a step goes back" "a step goes back from line $before to line $line"]
        }
        return [found "a step stops off the thread's path" "a step stops on line $line, off the thread's path"]
    }

    proc Lines {sighting} {
        lmap key {expected seen} {
            lmap item [split [dict get $sighting $key] ,] {lindex [regexp -inline {\d+} $item] 0}
        }
    }

    # How many items the lists ONE and OTHER share at their start.
    proc Agreeing {one other} {
        set count 0
        while {$count < [llength $one] && [lindex $one $count] eq [lindex $other $count]} {
            incr count
        }
        return $count
    }
}
