# Leads one thread through the program: run_to, check_step, and the checks on where it stands.

namespace eval lc::walk {
    namespace path ::lc::session

    # Judges CHECK on the thread in focus and the lanes that stand with it.
    proc judge_now {check} {
        if {[get position] eq ""} {
            lc::bad_input "a check needs an at block around it, or run_to before it"
        }
        set group [debugger focused_group]
        dict set group threads [lmap thread [dict get $group threads] {
            dict set thread names hit [lc::get $::lc::session::state hit 0]
        }]
        set arrivals [lc::trace::observe $group [dict create [dict get $check name] $check] {}]
        refocus $group
        set place [dict replace [lc::trace::new_place [get spot]] only_these_warps 1 \
            replay [lc::get $::lc::session::state replay]]
        lc::judge::one_check [get position] $check $place $arrivals [facts $group]
    }

    proc refocus {group} {
        foreach command [dict get $group focus select] {
            debugger must $command
        }
    }

    proc facts {group} {
        return [dict merge [lc::marks::facts [get spot]] [lc::judge::evidence [list $group]]]
    }

    proc stand_at {spot} {
        put spot $spot
        put position [lc::marks::label $spot]
    }

    # What follows a lost way would fail for no reason of its own, so the block ends.
    proc give_up {name failure facts} {
        dict set failure message "expected [dict get $failure expected], saw [dict get $failure seen]"
        if {[lc::judge::is_optimized]} {
            lc::report::unchecked UNTESTED $name "optimized code has no fixed order of lines" $facts
        } else {
            lc::report::check $name [dict replace $failure replay [get replay]] $facts
        }
        throw {LANECHECK LOST} $name
    }

    proc go_to {spot formula side} {
        set location [lc::marks::location $spot]
        set number [debugger break_at {*}$spot]
        set name "run to [lc::marks::label $spot]"
        set passes {}
        put replay [list "break $location" run]
        for {set stops 0} {$stops < [lc::setting MAX_STOPS]} {incr stops} {
            set stop [lc::live::proceed]
            if {[dict get $stop reason] in {exit signal}} {
                break
            }
            foreach group [expr {[dict get $stop reason] eq "breakpoint" ? [debugger arrivals $stop] : {}}] {
                if {
                    $number ni [dict get $group breakpoints] || ([dict get $::lc::current lanes]
                        && ![dict get $group gpu] && ![lc::marks::is_at [dict get $group frame] $spot])
                } {
                    continue
                }
                foreach thread [dict get $group threads] {
                    set hit [lc::get $passes [dict get $thread key] 0]
                    dict incr passes [dict get $thread key]
                    dict set thread names hit $hit
                    if {$formula eq "" || [lc::formula::holds $formula [dict get $thread names]]} {
                        debugger delete_breakpoints $number
                        put hit $hit
                        put replay [list {*}[debugger replay_stop $location $thread $hit $stops] delete]
                        Settle $name $spot [dict replace $group focus $thread] $side
                        return
                    }
                }
            }
        }
        debugger delete_breakpoints $number
        give_up $name [dict create kind "not reached" expected "a stop" seen [lc::judge::show_stop $stop]] \
            [lc::marks::facts $spot]
    }

    proc Settle {name spot group side} {
        refocus $group
        stand_at $spot
        dict set group frame [debugger frame]
        if {![lc::marks::is_at [dict get $group frame] $spot]} {
            give_up $name [dict create kind "wrong line" expected "line [lindex $spot 1]" \
                seen [lc::marks::show_frame [dict get $group frame]]] [facts $group]
        }
        if {$side eq "device" && [lc::trace::expects_device] && ![lc::trace::IsOnDevice $group]} {
            give_up $name [lc::judge::OnHost] [facts $group]
        }
        lc::report::check $name {} [facts $group]
    }

    proc step {how spot options} {
        set before [debugger focused_group]
        set name "[get position]: $how to [lc::marks::label $spot]"
        set facts [facts $before]
        set location [expr {$how eq "until" ? [lc::marks::location $spot] : ""}]
        set from [dict get $before frame]
        # An instruction step is repeated until the line changes.
        for {set count 0} {$count < 1000} {incr count} {
            set stop [take_step $how $location]
            if {
                $how ni {stepi nexti} || [dict get $stop reason] ne "step"
                || [dict get $stop frame line] ne [dict get $from line]
            } {
                break
            }
        }
        if {[dict get $stop reason] in {exit signal} || ![lc::marks::is_at [dict get $stop frame] $spot]} {
            give_up $name [dict create kind "wrong line" expected "line [lindex $spot 1]" \
                seen [lc::judge::show_stop $stop]] $facts
        }
        keep_focus $name $before $facts
        lc::report::check $name {} $facts
        if {[dict get $options -returns] ne ""} {
            Returned "$name: returned value" [dict get $options -returns] $before $stop $facts
        }
        stand_at $spot
    }

    # One step, which a bug report will repeat.  Returns the stop.
    proc take_step {how {location ""}} {
        put replay [list {*}[get replay] [string trim "$how $location"]]
        return [lc::live::noted [debugger step $how $location]]
    }

    # Ends the walk unless the thread in focus is still that of the group BEFORE.
    proc keep_focus {name before facts} {
        set keys [lmap group [list $before [debugger focused_group]] {dict get $group focus key}]
        if {[lindex $keys 0] ne [lindex $keys 1]} {
            give_up $name [dict create kind "wrong lanes" \
                expected "the focus to stay on [lc::judge::show_keys [lrange $keys 0 0]]" \
                seen [lc::judge::show_keys [lrange $keys 1 1]]] $facts
        }
    }

    proc Returned {name formula group stop facts} {
        set names [dict replace [dict get $group focus names] hit [get hit]]
        set expected [lc::formula::value [lc::expect::formula $formula] $names]
        set seen [lc::get [dict get $stop record] return-value "<unavailable>"]
        set kind [lc::printed::difference $expected [lc::printed::parse $seen]]
        set shown [lc::formula::show $expected]
        lc::report::check $name [expr {
            $kind eq "" ? {} : [dict create kind $kind expected $shown \
                seen $seen message "expected $shown, saw $seen" replay [get replay]]
        }] $facts
    }
}

# Runs until a thread for which -thread holds stops at WHERE, and puts that thread in focus.
proc run_to {where args} {
    set options [lc::options {-thread "" -side device} $args]
    lc::walk::go_to [lc::marks::spot $where] [lc::expect::formula [dict get $options -thread]] \
        [dict get $options -side]
}

# check_step HOW -> WHERE ?-returns FORMULA?
proc check_step {how arrow where args} {
    if {$arrow ne "->" || $how ni $::lc::directives::steps} {
        lc::bad_input "check_step takes HOW -> MARK, where HOW is [join $::lc::directives::steps {, }]"
    }
    lc::walk::step $how [lc::marks::spot $where] [lc::options {-returns ""} $args]
}

# Runs BODY as one walk: if it loses its way, the script goes on after it.  The program starts anew.
proc walk {name body} {
    restart
    try {
        uplevel 1 [list with_test_prefix $name $body]
    } trap {LANECHECK LOST} {} {}
}

# Makes the next run_to or run_through start the program from its beginning.
proc restart {} {
    if {[lc::session::get running]} {
        lc::session::debugger console kill
    }
    lc::session::put running 0
    lc::session::put position ""
}

# Runs a command-line command, which must succeed, and returns its output.
proc debugger_command {command} {
    if {![lc::session::get running]} {
        lc::session::put setup [list {*}[lc::get $::lc::session::state setup] $command]
    }
    return [lc::session::debugger console $command]
}

# Records the check NAME: SEEN, from the debugger, is the text EXPECTED.
proc check_equal {name expected seen} {
    lc::report::check $name [expr {
        $expected eq $seen ? {} : [dict create kind "wrong value" \
            expected $expected seen $seen message "expected $expected, saw $seen"]
    }]
}
