# Times what a person does most in a debugger.  Each answer is checked too, since a wrong one may be quick.
#
# The program has the marks start, step_1 to step_5 and loop, in the function `work`.

proc measure_speed {size side} {
    require unoptimized
    set session [lc::api::session]
    $session set size $size
    set_breakpoint start
    $session timed first-stop {continue_to start -side $side}
    clear_breakpoints
    foreach_with_prefix mark {step_1 step_2 step_3 step_4 step_5} {
        set stop [$session timed step {$session move step next}]
        lc::api::check_way next [lc::judge::landing $stop [lc::api::spot $mark]] [lc::api::facts [lc::api::spot $mark]]
        # A debugger keeps a stack and a list of threads until the program moves, so each is asked for once a step.
        set group [debugger focused_group]
        time_backtrace $session $group
        set listing [$session timed list-threads {debugger thread_listing}]
        check_equal "the threads' list has the line" 1 [regexp "threads\\.\\w+\\W+[line_of $mark]\\M" $listing]
    }
    if {[dict get $group gpu] && ![dict exists $group laneless]} {
        time_lane_switches $session $group
    }
    require {feature lane-variables}
    set_breakpoint loop -if {pass == 19}
    $session timed conditional-breakpoint {continue_to loop -side $side}
    check_value pass 19
}

proc time_backtrace {session group} {
    set thread [dict replace [dict get $group focus] select {}]
    set frames [$session timed backtrace {lc::observe::frames $session [list threads [list $thread]] {stack 0}}]
    set function [[$session language] function_name [lc::get [lindex $frames 0] function]]
    lc::api::check stack [lc::judge::equal work $function] {subject stack}
}

proc time_lane_switches {session group} {
    foreach thread [lrange [dict get $group threads] 1 5] {
        $session timed lane-switch {debugger focus $thread}
        set lane [dict get $thread names lane]
        check_equal "switch to lane $lane" $lane [dict get [debugger focused_group] focus names lane]
    }
}
