# `check_lane_state`: what the debugger says of lanes, also of those that stand at no breakpoint.

# In the warp in focus, the lanes for which FORMULA holds, called NAME, are all in STATE: active,
# inactive or absent.
proc check_lane_state {name state formula} {
    if {[lc::session::get position] eq ""} {
        lc::bad_input "check_lane_state needs run_to before it"
    }
    set states [lc::session::debugger lane_states]
    set group [lc::session::debugger focused_group]
    set names [dict get $group focus names]
    set first_tid [expr {[dict get $names tid] - [dict get $names lane]}]
    set parsed [lc::formula::parse $formula {tid bid lane width}]
    set lanes_by_state {}
    for {set lane 0} {$lane < [dict get $names width]} {incr lane} {
        if {[lc::formula::holds $parsed [dict replace $names lane $lane tid [expr {$first_tid + $lane}]]]} {
            dict lappend lanes_by_state [lindex $states $lane] $lane
        }
    }
    if {![dict size $lanes_by_state]} {
        lc::bad_input "check_lane_state: \"$formula\" holds for no lane of this warp"
    }
    set seen [join [lmap {other lanes} [dict remove $lanes_by_state $state] {
        string cat "lanes [lc::text::ranges $lanes] " $other
    }] "; "]
    set failure {}
    if {$seen ne ""} {
        set failure [dict create kind "wrong lanes" expected $state seen $seen \
            message "expected $state, saw $seen" \
            replay [concat [lc::session::get replay] [lc::session::debugger replay_lanes]]]
    }
    lc::judge::check_position "[lc::session::get position]: $name lanes are $state" $failure [lc::walk::facts $group]
}
