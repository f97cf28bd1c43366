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
                        $session set route [list [list reach $spot $thread $hit] delete]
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

    # Steps the focus of GROUP towards SPOT, and returns the stops.  Compilers differ on whether the end of a
    # block has code, and on whether a call leaves some of its line to run, so a step goes on from those.
    proc step {session how group spot} {
        set from [dict get $group frame]
        if {$how eq "until"} {
            return [list [TakeStep $session $how [$session debugger location $spot]]]
        }
        set passable [Passable $session $from [Caller $session $group]]
        set stops [list [StepLine $session $how $from]]
        while {[dict get [set stop [lindex $stops end]] reason] ni {exit signal breakpoint}} {
            set from [dict get $stop frame]
            set here [lc::filter own $passable {[lc::spot::is_at $from $own]}]
            if {[lc::spot::is_at $from $spot] || ![llength $here]} {
                break
            }
            # Each is passed once, or a debugger that stays put would be stepped for ever.
            set passable [lc::filter own $passable {$own ni $here}]
            lappend stops [StepLine $session [expr {$how eq "finish" ? "next" : $how}] $from]
        }
        return $stops
    }

    proc Caller {session group} {
        set answer [lindex [$session debugger read [$session language] \
            [list [dict get $group focus] {} {{stack 1}}]] 0 0]
        set answer [lc::judge::refreshed $answer]
        return [expr {[lindex $answer 0] eq "ok" ? [lindex $answer 2 1 0] : {}}]
    }

    proc Passable {session frame caller} {
        set spots [lc::sources::block_ends [$session sources] [$session language] $frame]
        if {$caller ne "" && [dict get $caller line] ne ""} {
            lappend spots [list [lc::get $caller source [dict get $caller file]] [dict get $caller line]] \
                {*}[lc::sources::block_ends [$session sources] [$session language] $caller]
        }
        return $spots
    }

    # An instruction step is repeated until the line changes, and a step in a continued statement until that does.
    proc StepLine {session how from} {
        for {set count 0} {$count < [MostSteps $how]} {incr count} {
            set stop [TakeStep $session $how ""]
            if {[dict get $stop reason] ne "step" || ![IsUnmoved $how $from [dict get $stop frame]]} {
                break
            }
        }
        return $stop
    }

    proc IsUnmoved {how from to} {
        if {$how in {stepi nexti}} {
            return [expr {[dict get $to line] in [list "" [dict get $from line]]}]
        }
        set is_same [string equal [lc::spot::show_frame $from] [lc::spot::show_frame $to]]
        return [expr {$how ne "finish" && [dict exists $from lines] && $is_same}]
    }

    # Steps from the frame FROM until the thread enters a marked line that is not among the spots PASSED.
    proc step_to_mark {session how from passed} {
        for {set count 0} {$count < [MostSteps $how]} {incr count} {
            set stop [TakeStep $session $how ""]
            if {[dict get $stop reason] in {exit signal thread-exit}} {
                break
            }
            set frame [dict get $stop frame]
            if {[dict get $frame line] eq ""} {
                continue
            }
            set marks [lc::filter spot [dict values [$session sources marks]] {
                $spot ni $passed && [lc::spot::is_at $frame $spot]
            }]
            if {[llength $marks] && [lc::spot::show_frame $frame] ne [lc::spot::show_frame $from]} {
                break
            }
            set from $frame
        }
        return $stop
    }

    # A thread that has come to no goal in so many steps has lost its way.
    proc MostSteps {how} {
        return [expr {$how in {stepi nexti} ? 1000 : 100}]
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
        if {$how ni {stepi nexti} || ![$session debugger steps_instructions_of_warp]} {
            return [$session move step $how $location]
        }
        # Such a step may end where the lane is masked off, and the debugger then turns to another.
        set thread [dict get [$session debugger focused_group] focus]
        set stop [$session move step $how]
        if {[dict get $stop reason] eq "step"} {
            $session debugger focus $thread
        }
        return $stop
    }

    # What CHECKS want to know about the thread in focus and the lanes that stand with it.
    proc in_focus {session checks} {
        set group [$session debugger focused_group]
        set visits [visits $session $group [lrepeat [llength [dict get $group threads]] [$session hit]] 0 $checks]
        $session debugger focus [dict get $group focus]
        return [dict create extent warps visits $visits route [$session route]]
    }
}
