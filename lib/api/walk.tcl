# The procedures that lead one thread through the program, and judge where it comes to.

namespace eval lc::api {
    # Records the check NAME of the way that a thread takes.  What follows a lost way would fail for no
    # reason of its own, so a FAILURE ends the walk.
    proc check_way {name failure facts} {
        dict set facts subject steps
        if {$failure eq ""} {
            return [check $name {} $facts]
        } elseif {[holds unoptimized]} {
            check $name [dict replace $failure route [session route]] $facts
        } else {
            unchecked UNTESTED $name "optimized code has no fixed order of lines" $facts
        }
        throw {LANECHECK LOST} $name
    }

    # Records the check NAME: ANSWER shows the value that FORMULA has for the focus of GROUP.
    proc check_answer {name formula group answer facts} {
        set expected [lc::formula::value $formula [dict replace [dict get $group focus names] hit [session hit]]]
        set mismatch [lc::judge::value_mismatch $expected $answer]
        check $name [expr {$mismatch eq "" ? {} : [lc::judge::failure {*}$mismatch route [session route]]}] \
            [dict replace $facts subject value]
    }

    # Nothing if the step that ended at STOP led the focus of the group BEFORE to SPOT.
    proc step_failure {before stop spot} {
        return [lc::judge::step $before $stop [expr {[session running] ? [debugger focused_group] : {}}] $spot]
    }
}

# Runs until a thread for which -thread holds stops at WHERE, and puts that thread in focus.
proc run_to {where args} {
    set options [lc::options {-thread "" -side device} $args]
    set spot [lc::api::spot $where]
    set session [lc::api::session]
    lassign [lc::observe::run_to $session $spot [lc::api::formula [dict get $options -thread]]] stop group
    set name "run to [lc::api::label $spot]"
    if {$group eq ""} {
        lc::api::check_way $name [lc::judge::failure "not reached" "a stop" [lc::judge::show_stop $stop]] \
            [lc::api::facts $spot]
    }
    $session stand_at $spot
    set failure [lc::judge::landing $stop $spot]
    if {
        $failure eq "" && [dict get $options -side] eq "device" && [$session expects_device]
        && ![lc::observe::is_on_device $session $group]
    } {
        set failure [lc::judge::host_fallback]
    }
    lc::api::check_way $name $failure [lc::api::facts $spot $group]
}

# check_step HOW -> WHERE ?-returns FORMULA?
proc check_step {how arrow where args} {
    if {$arrow ne "->" || $how ni $::lc::directives::steps} {
        lc::bad_input "check_step takes HOW -> MARK, where HOW is [join $::lc::directives::steps {, }]"
    }
    lc::api::need_position "check_step needs run_to before it"
    set returns [lc::api::formula [dict get [lc::options {-returns ""} $args] -returns]]
    set spot [lc::api::spot $where]
    set session [lc::api::session]
    set before [debugger focused_group]
    set name "[$session position]: $how to [lc::api::label $spot]"
    set facts [lc::api::facts [$session spot] $before]
    set stops [lc::observe::step $session $how $before $spot]
    lc::api::check_way $name [lc::api::step_failure $before [lindex $stops end] $spot] $facts
    if {$returns ne ""} {
        try {
            set answer [debugger returned [$session language] [lindex $stops 0]]
            lc::api::check_answer "$name: returned value" $returns $before $answer $facts
        } trap {LANECHECK SKIP LACK PATH} {reason} {
            skip_check "$name: returned value" $reason -lacking 1
        }
    }
    $session stand_at $spot
}

# Repeating HOW leads the thread in focus through exactly the MARKS, and through no other mark.
# Compilers differ on which loop heads, conditions and braces a step stops at, so lines without a mark
# may come in between, and so may the marks of -passing.
proc check_path {how marks args} {
    if {$how ni {step next stepi nexti} || ![llength $marks]} {
        lc::bad_input "check_path takes step, next, stepi or nexti, and a list of marks"
    }
    lc::api::need_position "check_path needs run_to before it"
    set session [lc::api::session]
    set spots [lmap mark $marks {lc::api::spot $mark}]
    set passed [lmap mark [dict get [lc::options {-passing {}} $args] -passing] {lc::api::spot $mark}]
    set start [debugger focused_group]
    set stop [dict filter $start key frame]
    foreach spot $spots {
        set stop [lc::observe::step_to_mark $session $how [dict get $stop frame] $passed]
        if {[set failure [lc::api::step_failure $start $stop $spot]] ne ""} {
            break
        }
    }
    lc::api::check_way "[$session position]: $how through [join [lmap spot $spots {lc::api::label $spot}] {, }]" \
        $failure [lc::api::facts [$session spot] $start]
    $session stand_at [lindex $spots end]
}

# Watches EXPRESSION from here on.  Its next change is from the formula OLD to NEW, by a store on the line
# -at.  -by says which thread makes it: a formula, or "EXPRESSION == FORMULA" for a value that it has.
proc check_watch {expression old new args} {
    set options [lc::options {-at "" -by ""} $args]
    lc::api::need_position "check_watch needs run_to before it"
    set session [lc::api::session]
    set spot [lc::api::spot [dict get $options -at]]
    set name "[$session position]: watch $expression to [lc::api::label $spot]"
    set start [debugger focused_group]
    set facts [lc::api::facts $spot $start]
    lassign [lc::observe::watch $session $expression] stop before
    set failure [lc::judge::watch_stop $stop $before $spot]
    if {$failure ne "" && [dict exists $before may_be_late]} {
        skip_check $name [dict get $before may_be_late]
        give_up
    }
    lc::api::check_way $name $failure $facts
    foreach age {old new} {
        set answer [debugger typed_answer [$session language] $expression [dict get $stop $age]]
        lc::api::check_answer "$name: $age value" [lc::api::formula [set $age]] $start $answer $facts
    }
    $session stand_at $spot
    if {[set writer [dict get $options -by]] eq ""} {
        return
    }
    with_test_prefix "watch $expression" {
        if {[holds lanes] && ![catch {lc::api::formula $writer}]} {
            check_focus $writer
        } else {
            check_value {*}[lc::kinds::value parse $writer]
        }
    }
}

# In the warp in focus, the lanes for which FORMULA holds, called NAME, are all in STATE: active,
# inactive or absent.
proc check_lane_state {name state formula} {
    lc::api::need_position "check_lane_state needs run_to before it"
    set session [lc::api::session]
    set states [debugger lane_states]
    set group [debugger focused_group]
    set failure [lc::judge::lane_states [dict get $group focus names] $states \
        [lc::formula::parse $formula {tid bid lane width}] $state]
    if {$failure ne ""} {
        dict set failure route [list {*}[$session route] lanes]
    }
    lc::api::report [list [lc::judge::position_result [$session rules] "[$session position]: $name lanes are $state" \
        $failure [dict replace [lc::api::facts [$session spot] $group] subject masks]]]
}

# Runs BODY as one walk: if it loses its way, the script goes on after it.  The program starts anew.
proc walk {name body} {
    restart
    try {
        uplevel 1 [list with_test_prefix $name $body]
    } trap {LANECHECK LOST} {} {} trap {LANECHECK SKIP LACK PATH} {reason} {
        skip_check $name $reason -lacking 1
    }
}

# Ends the walk, or else the block, because what follows depends on a check that has failed.
proc give_up {} {
    throw {LANECHECK LOST} "the script gave up"
}

interp alias {} restart {} lc::api::session restart

# Runs a command-line command, which must succeed, and returns its output.
proc debugger_command {command} {
    lc::api::session set is_steered 1
    if {[lc::api::session running]} {
        return [debugger console $command]
    }
    lc::api::session set setup [list {*}[lc::api::session setup] [list command $command]]
    lc::journal::add [dict create type session_additions inputs [lc::api::session files_named_by $command]]
    # Each core gets a debugger of its own, and the commands so far.
    if {[board_fact runner] eq "core_reader"} {
        return
    }
    return [lc::api::session set_up $command]
}
