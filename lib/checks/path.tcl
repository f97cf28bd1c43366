# `check_path`: steps one thread until it comes to a mark, and judges the marks on its way.
# Compilers differ on which loop heads, conditions and braces a step stops at, so lines without a
# mark may come in between.

namespace eval lc::path {
    namespace path ::lc::session
    # A thread that passes no mark in this many steps has lost its way.
    variable most_unmarked_steps 100

    proc follow {how spots} {
        set start [debugger focused_group]
        set facts [lc::walk::facts $start]
        set name "[get position]: $how through [join [lmap spot $spots {lc::marks::label $spot}] {, }]"
        set frame [dict get $start frame]
        foreach spot $spots {
            set stop [ToNextMark $how $frame]
            set frame [dict get $stop frame]
            if {![lc::marks::is_at $frame $spot]} {
                lc::walk::give_up $name [dict create kind "wrong line" expected "line [lindex $spot 1]" \
                    seen [lc::judge::show_stop $stop]] $facts
            }
            lc::walk::keep_focus $name $start $facts
        }
        lc::report::check $name {} $facts
        lc::walk::stand_at [lindex $spots end]
    }

    # Steps from the frame FROM until the thread enters a marked line; returns the last stop.
    proc ToNextMark {how from} {
        variable most_unmarked_steps
        for {set count 0} {$count < $most_unmarked_steps} {incr count} {
            set stop [lc::walk::take_step $how]
            set frame [dict get $stop frame]
            if {
                [dict get $stop reason] in {exit signal}
                || ([IsMarked $frame] && [lc::marks::show_frame $frame] ne [lc::marks::show_frame $from])
            } {
                break
            }
            set from $frame
        }
        return $stop
    }

    proc IsMarked {frame} {
        foreach spot [dict values [get marks]] {
            if {[lc::marks::is_at $frame $spot]} {
                return 1
            }
        }
        return 0
    }
}

# Repeating HOW leads the thread in focus through exactly the MARKS, and through no other mark.
proc check_path {how marks} {
    if {$how ni {step next stepi nexti} || ![llength $marks]} {
        lc::bad_input "check_path takes step, next, stepi or nexti, and a list of marks"
    }
    if {[lc::session::get position] eq ""} {
        lc::bad_input "check_path needs run_to before it"
    }
    lc::path::follow $how [lmap mark $marks {lc::marks::spot $mark}]
}
