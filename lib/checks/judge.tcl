# Judges a line's arrivals: was it reached, where, and how did the program end.
# The judges of the single checks are in judge-*.tcl; each returns a failure or nothing.

namespace eval lc::judge {
    namespace path ::lc::session

    proc place {place arrivals} {
        set spot [dict get $place spot]
        set label [lc::marks::label $spot]
        set facts [dict merge [lc::marks::facts $spot] [evidence $arrivals]]
        if {[dict get $place never]} {
            Never $place $arrivals $label $facts
            return
        }
        set failure [Reached $place $arrivals]
        if {[dict get $place witnessed] && ![llength $arrivals] && ![IsWitnessed $place]} {
            # The program agrees that it never came here, so there is nothing to compare.
            if {[dict size [dict get $place witness]] && [IsOnlyWitnessed $place]} {
                return
            }
        }
        set arrivals [with_indices $place $arrivals]
        if {[set reason [Unpaired $place $arrivals $failure]] ne ""} {
            lc::report::unchecked UNTESTED "$label: reached" $reason $facts
            return
        }
        lc::report::check "$label: reached" [replayed $failure $place ""] $facts
        foreach check [dict values [dict get $place checks]] {
            if {![llength $arrivals]} {
                lc::report::check "$label: [dict get $check name]" [dict replace $failure follows 1] $facts
            } else {
                one_check $label $check $place $arrivals $facts
            }
        }
    }

    proc one_check {label check place arrivals facts} {
        set name "$label: [dict get $check name]"
        if {[dict exists [lindex $arrivals 0] laneless] && [NeedsLanes $check]} {
            lc::report::unchecked UNSUPPORTED $name [dict get [lindex $arrivals 0] laneless] $facts
            return
        }
        set outcome [lc::directives::located [dict get $check origin] {Outcome $check $place $arrivals}]
        set facts [dict merge $facts [dict filter $outcome key reads unavailable]]
        set failure [dict remove $outcome reads unavailable]
        switch -- [set forgiven [Forgiveness $check $failure facts]] {
            no {lc::report::check $name $failure $facts}
            partly {lc::report::check $name {} $facts}
            default {lc::report::unchecked UNTESTED $name $forgiven $facts}
        }
    }

    # A formula such as {30, 40}[hit] need not work for a stop that should never have come.
    proc Outcome {check place arrivals} {
        try {
            return [[dict get $check type] $check $place $arrivals]
        } trap {LANECHECK BAD_INPUT} {message options} {
            if {[catch {miscount $place $arrivals} failure] || $failure eq ""} {
                return -options $options $message
            }
            return [dict replace $failure follows 1]
        }
    }

    # A debugger that knows warps but not their lanes can answer only what is the same in all.
    proc NeedsLanes {check} {
        return [expr {
            [dict get $check type] ni {value stack command} || [dict get $check when] ne ""
            || [dict exists $check site] || [dict exists $check computed]
            || [llength [lc::get [lc::get $check formula] names]]
        }]
    }

    # A stop on the host is no GPU result, whatever the board.
    proc evidence {arrivals} {
        if {[dict get $::lc::current evidence] ne "live" || ![llength $arrivals]} {
            return {}
        }
        foreach arrival $arrivals {
            if {[dict get $arrival gpu]} {
                return {}
            }
        }
        return {evidence host}
    }

    proc Reached {place arrivals} {
        set line [lindex [dict get $place spot] 1]
        set strays [join [dict keys [dict get $place strays]] ", "]
        if {$strays ne ""} {
            return [dict create kind "wrong line" expected "line $line" seen $strays \
                message "the breakpoint for line $line stopped at $strays"]
        }
        if {[dict exists $place elsewhere]} {
            return [dict create kind "not reached" expected "threads at line $line" \
                seen [dict get $place elsewhere] message "the threads stand at [dict get $place elsewhere]"]
        }
        if {![llength $arrivals]} {
            return [dict create kind "not reached" expected "a stop" seen "no stop" \
                message "no thread stopped at this line"]
        }
        set side [dict get $place side]
        foreach arrival $arrivals {
            if {$side eq "device" && ![dict get $arrival device] && [lc::trace::expects_device]} {
                return [OnHost]
            }
            if {$side eq "host" && [dict get $arrival device]} {
                return [dict create kind "wrong side" expected "a stop on the host" \
                    seen "a stop on the device" message "this line ran on the device"]
            }
        }
        return {}
    }

    proc OnHost {} {
        return [dict create kind "host fallback" expected "a stop on the device" \
            seen "a stop on the host" message "the code ran on the host, not on the device"]
    }

    # A user's offload test says of no line where it runs, but some line must be on the device.
    proc offload {arrivals} {
        if {
            $::lc::session::for_user_file && [get spec model] in {offload openacc}
            && [lc::trace::expects_device] && [llength $arrivals]
        } {
            set devices [lmap arrival $arrivals {dict get $arrival device}]
            lc::report::check "runs on the device" [expr {1 in $devices ? {} : [OnHost]}] \
                [dict create routine 1 file [get spec source]]
        }
    }

    proc Never {place arrivals label facts} {
        if {[llength $arrivals] && "moved" in [get options -allow]} {
            lc::report::unchecked UNTESTED "$label: never reached" "optimization may merge lines" $facts
        } elseif {[llength $arrivals]} {
            set failure [dict create kind "reached" expected "no stop" seen "a stop" \
                who [who $arrivals] message "[who $arrivals] stopped at a line that must not be reached"]
            lc::report::check "$label: never reached" [replayed $failure $place [lindex $arrivals 0]] $facts
        } elseif {[dict get $place had_code]} {
            lc::report::check "$label: never reached" {} $facts
        } else {
            lc::report::unchecked UNTESTED "$label: never reached" \
                "the line had no code, so a stop was not possible" $facts
        }
    }

    proc ending {stop options} {
        set seen [show_stop $stop]
        set fault [dict get $options -fault]
        if {$fault ne ""} {
            Fault $stop $fault [dict get $options -at]
            return
        }
        set status [dict get $options -exit]
        set expected [expr {$status eq "any" ? "an exit" : "exit status $status"}]
        set failure {}
        if {[dict get $stop reason] ne "exit" || $status ni [list any [dict get $stop status]]} {
            set failure [dict create kind "wrong exit" expected $expected seen $seen replay run \
                message "the program ended with $seen. [lc::text::shorten [Complaints]]"]
        }
        lc::report::check "program ends" $failure [dict create file [get spec source] \
            routine [expr {$status eq "any" || !$::lc::session::for_user_file}]]
    }

    proc Complaints {} {
        return [string trim [regsub -all -line {^lc-witness .*\n} [lc::live::output] ""]]
    }

    proc Fault {stop fault where} {
        set spot [expr {$where eq "" ? "" : [lc::marks::spot $where]}]
        set facts [expr {$spot eq "" ? [dict create file [get spec source]] : [lc::marks::facts $spot]}]
        set failure {}
        if {$fault ni [list [lc::get $stop signal] [lc::get $stop fault]]} {
            set failure [dict create kind "wrong fault" expected $fault seen [show_stop $stop]]
        } elseif {$spot ne ""} {
            set failure [FaultPlace $stop $fault $spot]
        }
        if {$failure ne ""} {
            dict set failure message "expected [dict get $failure expected], saw [dict get $failure seen]"
            dict set failure replay {run backtrace}
        }
        if {[get running]} {
            set facts [dict merge $facts [evidence [list [debugger focused_group]]]]
        }
        check_position "fault $fault" $failure $facts
        put position fault
        put spot [expr {$spot eq "" ? [list [get spec source] 0] : $spot}]
    }

    # The innermost frame in SPOT's file counts; an assert or a trap stops in a library.
    proc FaultPlace {stop fault spot} {
        set seen "no line of this file"
        foreach frame [expr {[get running] ? [debugger fault_frames $stop] : {}}] {
            if {[lc::marks::is_at $frame $spot]} {
                return {}
            }
            if {[file tail [dict get $frame file]] eq [file tail [lindex $spot 0]]} {
                set seen [lc::marks::show_frame $frame]
                break
            }
        }
        return [dict create kind "wrong line" expected "$fault at line [lindex $spot 1]" \
            seen "$fault at $seen"]
    }

    proc show_stop {stop} {
        switch -- [dict get $stop reason] {
            exit {return "exit status [dict get $stop status]"}
            signal {return "signal [dict get $stop signal]"}
            default {return [lc::marks::show_frame [dict get $stop frame]]}
        }
    }

    # FAILURE with the plain debugger commands that lead to ARRIVAL and then run COMMANDS.
    proc replayed {failure place arrival {commands {}}} {
        if {$failure eq ""} {
            return {}
        }
        if {[dict exists $place replay]} {
            set focus [expr {[dict exists $arrival place] ? [debugger replay_focus $arrival] : {}}]
            if {[lc::get $arrival library_frames 0]} {
                lappend focus "up [dict get $arrival library_frames]"
            }
            return [dict replace $failure replay [concat [dict get $place replay] $focus $commands]]
        }
        set route [debugger replay_stop [lc::marks::location [dict get $place spot]] $arrival \
            [lc::get $arrival pass [lc::get [lc::get $arrival names] hit 0]] [lc::get $arrival number 0]]
        return [dict replace $failure replay [concat [lc::get $::lc::session::state setup] $route $commands]]
    }
}
