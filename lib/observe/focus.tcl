# Leads one thread through the program.

namespace eval lc::observe {
    # Runs until a thread for which FORMULA holds stops at SPOT, and puts it in focus.  Returns the last
    # stop with that thread's frame, and its group unless the program has ended.
    proc run_to {session spot formula} {
        set number [$session debugger insert_breakpoint [list line $spot] 0]
        $session set route [list [list break [$session debugger location $spot] 0] run]
        set stops 0
        while {[dict get [set stop [$session proceed]] reason] ni {exit signal}} {
            foreach group [expr {[dict get $stop reason] eq "breakpoint" ? [$session debugger arrivals $stop] : {}}] {
                if {
                    $number ni [dict get $group breakpoints]
                    || ([has_slid $session $group device] && ![lc::spot::is_at [dict get $group frame] $spot])
                } {
                    continue
                }
                foreach thread [dict get $group threads] {
                    set hit [expr {[incr passes([dict get $thread key])] - 1}]
                    dict set thread names hit $hit
                    if {$formula eq "" || [lc::formula::holds $formula [dict get $thread names]]} {
                        $session debugger delete_breakpoints $number
                        $session debugger focus $thread
                        $session set hit $hit
                        $session set route [list [list reach $spot $thread $hit $stops] delete]
                        dict set group frame [$session debugger frame]
                        return [list [dict replace $stop frame [dict get $group frame]] $group]
                    }
                }
            }
            lc::count_stop stops
        }
        $session debugger delete_breakpoints $number
        return [list $stop {}]
    }

    # The next stop at the script's own breakpoints, and the group in focus if the program still runs.
    proc next_stop {session side} {
        while {1} {
            set stop [$session proceed]
            set group [expr {[$session running] ? [$session debugger focused_group] : {}}]
            if {[dict get $stop reason] ne "breakpoint" || $side ne "device" || ![has_slid $session $group $side]} {
                return [list $stop $group]
            }
            lc::count_stop stops
        }
    }

    # Steps from the frame FROM.  An instruction step is repeated until the line changes.
    proc step {session how from spot} {
        set location [expr {$how eq "until" ? [$session debugger location $spot] : ""}]
        for {set count 0} {$count < 1000} {incr count} {
            set stop [TakeStep $session $how $location]
            if {
                $how ni {stepi nexti} || [dict get $stop reason] ne "step"
                || [dict get $stop frame line] ne [dict get $from line]
            } {
                break
            }
        }
        return $stop
    }

    # Steps from the frame FROM until the thread enters a marked line.  One that passes no mark in a
    # hundred steps has lost its way.
    proc step_to_mark {session how from} {
        for {set count 0} {$count < 100} {incr count} {
            set stop [TakeStep $session $how ""]
            set frame [dict get $stop frame]
            set marks [lc::filter spot [dict values [$session sources marks]] {[lc::spot::is_at $frame $spot]}]
            if {
                [dict get $stop reason] in {exit signal}
                || ([llength $marks] && [lc::spot::show_frame $frame] ne [lc::spot::show_frame $from])
            } {
                break
            }
            set from $frame
        }
        return $stop
    }

    # Lets the program run until EXPRESSION changes.  Returns the stop, and the frame of the instruction before it.
    proc watch {session expression} {
        set number [$session debugger insert_watchpoint $expression]
        $session add_to_route [list watch $expression] continue delete
        set stop [$session proceed]
        if {[dict get $stop reason] ne "watch"} {
            return [list $stop {}]
        }
        $session debugger delete_breakpoints $number
        return [list $stop [$session debugger line_before [dict get $stop frame]]]
    }

    proc TakeStep {session how location} {
        $session add_to_route [list step $how $location]
        return [$session move step $how $location]
    }

    # What CHECKS want to know about the thread in focus and the lanes that stand with it.
    proc in_focus {session checks} {
        set group [$session debugger focused_group]
        set visits [visits $session $group [lrepeat [llength [dict get $group threads]] [$session hit]] 0 $checks]
        $session debugger focus [dict get $group focus]
        return [dict create extent warps visits $visits route [$session route]]
    }
}
