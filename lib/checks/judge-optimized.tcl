# What is forgiven in optimized code, or where a test says so with -allow.  A wrong value never is.

namespace eval lc::judge {
    variable moved "optimization moved, merged or copied the line"

    proc is_optimized {} {
        return [expr {[get spec level] ne ""}]
    }

    # Why the stops at PLACE cannot be paired with the source's passes, or nothing if they can.
    # REACHED is the failure of its "reached" check.
    proc Unpaired {place arrivals reached} {
        set missed [expr {[lc::get $reached kind] in {"not reached" "wrong line"}}]
        if {$missed && [is_optimized] && ![dict get $place had_code]} {
            return "optimization left the line no code"
        }
        if {"moved" ni [get options -allow]} {
            return
        }
        return [expr {$missed || [miscount $place $arrivals] ne "" ? $::lc::judge::moved : ""}]
    }

    # Records a check of where threads stand, which optimization is free to change.
    proc check_position {name failure facts} {
        if {[lc::get $failure kind] in {"wrong lanes" "wrong line"} && [is_optimized]} {
            lc::report::unchecked UNTESTED $name $::lc::judge::moved $facts
        } else {
            lc::report::check $name $failure $facts
        }
    }

    # Whether to forgive the FAILURE of CHECK: "no", "partly" (the rest held), or the reason to leave
    # the check untested.  The variable FACTS_NAME holds the counts of reads.
    proc Forgiveness {check failure facts_name} {
        upvar 1 $facts_name facts
        set kind [lc::get $failure kind]
        set allowed [get options -allow]
        if {$kind ne "" && "moved" in $allowed && [dict get $check type] in {stack command witnessed_masks}} {
            return "optimization changes frames, masks and types"
        }
        if {$kind eq "wrong lanes" && "moved" in $allowed} {
            return $::lc::judge::moved
        }
        if {$kind eq "unreadable" && "unavailable" in $allowed} {
            dict incr facts unavailable [lc::get $failure wrong 0]
        } elseif {$kind ni {"optimized out" "no such symbol"} || !([is_optimized] || "unavailable" in $allowed)} {
            return no
        }
        if {[dict exists $failure follows] || [lc::get $facts unavailable] eq [lc::get $facts reads]} {
            return [expr {[is_optimized] ? "unavailable in optimized code" : "unavailable"}]
        }
        return partly
    }
}
