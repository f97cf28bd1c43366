# Judges what a debugger says of a fault whose place and thread are known by construction, and of waiting warps.
#
# The TRUTH has the `fault`, its `spots` (the faulting line, and then the line of each call that leads there), and
# perhaps the `functions` of those, the `kernel`, the `block` and the `thread`.
# The SIGHT has the `stop`, the fault's `frames` and the thread's own `stack`, both without a library's frames, and if
# the thread in focus is on a GPU, its `names` and its `kernel`.  A frame's `label` names its line.

namespace eval lc::judge::fault {
    # By the name of each aspect of the stop that can be judged, its failure or nothing.
    proc of_stop {truth sight language} {
        set stop [dict get $sight stop]
        if {[dict get $stop reason] ne "signal"} {
            return [list "is reported" [Failure "wrong fault" [dict get $truth fault] [lc::judge::show_stop $stop] \
                {*}[loss_clues $truth]]]
        }
        set aspects [list "is reported" {} kind [Kind $truth $stop]]
        if {[dict exists $truth kernel]} {
            dict set aspects kernel [Differs "wrong stack" [dict get $truth kernel] \
                [$language function_name [lc::get $sight kernel none]]]
        }
        if {[dict exists $truth block]} {
            set aspects [dict merge $aspects [Threads $truth [lc::get $sight names]]]
        }
        return $aspects
    }

    proc loss_clues {truth} {
        return [list "the program ends with no stop" {*}[expr {[lc::get $truth is_store 0] ? {"a bad store"} : {}}]]
    }

    # The same for the aspects of the place.
    proc of_place {truth sight language} {
        set frames [dict get $sight frames]
        dict set aspects line [Line $truth [lindex $frames 0]]
        if {[dict get $aspects line] ne "" && [lc::get $sight starts_in_library 0]} {
            dict set aspects line clues [list {*}[dict get $aspects line clues] \
                "the fault is shown in a library's header"]
        }
        dict set aspects frame [Line $truth [lindex [dict get $sight stack] 0]]
        if {[llength [dict get $truth spots]] > 1 && [dict get $aspects line] eq ""} {
            dict set aspects calls [calls $truth $frames $language]
        }
        return $aspects
    }

    proc Failure {kind expected seen args} {
        return [lc::judge::failure $kind $expected $seen clues $args]
    }

    proc Differs {kind expected seen} {
        return [expr {$expected eq $seen ? {} : [Failure $kind $expected $seen]}]
    }

    proc Kind {truth stop} {
        if {[dict get $truth fault] ni [list [lc::get $stop signal] [lc::get $stop fault]]} {
            return [Failure "wrong fault" [dict get $truth fault] [lc::judge::show_stop $stop]]
        }
    }

    proc Threads {truth names} {
        set names [dict merge {bid none tid none width 1} $names]
        dict with names {}
        set warp [expr {$tid eq "none" ? $tid : $tid / $width}]
        return [dict create block [Differs "wrong lanes" "block [dict get $truth block]" "block $bid"] \
            warp [Differs "wrong lanes" "warp [expr {[dict get $truth thread] / $width}]" "warp $warp"] \
            thread [Differs "wrong lanes" "thread [dict get $truth thread]" "thread $tid"]]
    }

    # A debugger that stops just after an access gives the place of the instruction `before` it too.
    proc Line {truth frame} {
        set calls [lassign [dict get $truth spots] spot]
        if {$frame eq ""} {
            return [Failure "wrong line" [Label $truth 0] "no line of the program" "a frame is missing"]
        }
        if {![lc::spot::is_at $frame $spot] && ![lc::spot::is_at [lc::get $frame before $frame] $spot]} {
            set is_at_call [expr {[llength $calls] && [lc::spot::is_at $frame [lindex $calls 0]]}]
            return [Failure "wrong line" [Label $truth 0] [dict get $frame label] {*}[lc::get $frame clues] \
                {*}[expr {$is_at_call ? {"the line is that of the call"} : {}}]]
        }
    }

    proc Label {truth index} {
        return [lindex [dict get $truth labels] $index]
    }

    # FRAMES start with those of the TRUTH's spots.  The outer ones need not be there if the last one has lost them.
    proc calls {truth frames language} {
        set spots [dict get $truth spots]
        set count [expr {[dict exists [lindex $frames end] has_lost_callers] ? [llength $frames] : [llength $spots]}]
        set frames [lrange $frames 0 $count-1]
        set lines [lmap frame $frames spot [lrange $spots 0 $count-1] {
            expr {$frame ne "" && $spot ne "" && [lc::spot::is_at $frame $spot]}
        }]
        if {0 in $lines} {
            return [Failure "wrong stack" [join [dict get $truth labels] ", "] [join [lc::pluck label $frames] ", "] \
                {*}[Likeness $frames $spots]]
        }
        set names [lmap frame $frames {$language function_name [dict get $frame function]}]
        return [Differs "wrong stack" [join [lrange [lc::get $truth functions $names] 0 $count-1] ", "] \
            [join $names ", "]]
    }

    # The clues to FRAMES that are not at SPOTS.  Calls may be missing after a frame whose line `is_inlined`.
    proc Likeness {frames spots} {
        set rest [lrange $spots 1 end]
        set is_inlined 1
        foreach inner [lrange $frames 0 end-1] frame [lrange $frames 1 end] {
            set gap [lsearch -exact [lmap spot $rest {lc::spot::is_at $frame $spot}] 1]
            if {$gap < 0 && [lc::get $frame follows_no_call 0]} {
                return {"a call has another line" "the return address follows no call"}
            } elseif {$gap < 0 && [dict exists $inner has_no_level]} {
                return [list "an inlined call has another line" \
                    [expr {$inner eq [lindex $frames 0] ? "in the innermost frame" : "in a caller's frame"}]]
            } elseif {$gap < 0} {
                return {"a call has another line"}
            }
            set is_inlined [expr {$is_inlined && (!$gap || [lc::get $inner is_inlined 0])}]
            set rest [lrange $rest $gap+1 end]
        }
        set is_inlined [expr {$is_inlined && (![llength $rest] || [lc::get [lindex $frames end] is_inlined 0])}]
        return [list "a frame is missing" {*}[expr {$is_inlined ? {"the missing calls are inlined"} : {}}]]
    }

    # The failure of a warp with FRAMES, which waits at the first of the TRUTH's spots.
    proc waiting {truth frames language} {
        set failure [Line $truth [lindex $frames 0]]
        return [expr {$failure eq "" ? [calls $truth $frames $language] : $failure}]
    }
}
