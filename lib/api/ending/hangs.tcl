# Tells a debugger that hangs from one that is busy, and both from a user's program that hangs by itself.

namespace eval lc::api {
    # What FAILURE, a wait for the program that has timed out, really is.
    proc explain_hang {failure} {
        set least_busy_share 0.15
        set is_busy [expr {[debugger processor_share] > $least_busy_share}]
        if {[set places [interrupted_places]] eq ""} {
            return $failure
        }
        set seconds [format %g [expr {[lc::patience_ms] / 1000.0}]]
        if {$is_busy} {
            return [dict create kind slow message "the debugger is still working after $seconds s, and the program\
                has come to $places: it is slow and has not hung, so raise --timeout"]
        }
        session restart
        if {[dict get [session run_alone] status] eq "timeout"} {
            lc::cannot_test "the program does not end in $seconds s, with no debugger either: it stands in $places"
        }
        return [dict replace $failure message "[dict get $failure message]; alone it ends, and here it stands in\
            $places"]
    }

    # Interrupts the running program, and says where its threads stand.  Says nothing if the debugger does not answer.
    proc interrupted_places {} {
        set most_groups 64
        try {
            session move interrupt
            foreach group [lrange [debugger standing_groups] 0 $most_groups-1] {
                set frames [lc::observe::frames [session] $group {stack 0}]
                foreach frame [lrange [own_frames $frames] 0 0] {
                    lappend places([Place $frame]) [dict get $group gpu]
                }
                lappend others [Place [lindex $frames 0]]
            }
        } trap {LANECHECK ABORT} {} - trap {LANECHECK SKIP} {} {
            return
        }
        set parts [lmap place [lsort -dictionary [array names places]] {
            set who [expr {1 in $places($place) ? "warp" : "thread"}]
            string cat $place " (" [lc::text::count [llength $places($place)] $who] )
        }]
        return [lc::text::some [expr {[llength $parts] ? $parts : [lsort -unique [lappend others]]}] 5]
    }

    proc Place {frame} {
        set name [[session language] function_name [dict get $frame function]]
        return [expr {[dict get $frame line] eq "" ? $name : "$name at [lc::spot::show_frame $frame]"}]
    }
}
