# What is forgiven in optimized code, or where a test says so with -allow.  A wrong value never is.

namespace eval lc::judge {
    proc moved {} {
        return "optimization moved, merged or copied the line"
    }

    # Why the stops of CASE cannot be paired with the source's passes, or nothing if they can.
    # REACHED is the failure of its "reached" check.
    proc unpaired {case reached} {
        set missed [expr {[lc::get $reached kind] in {"not reached" "wrong line"}}]
        if {$missed && [dict get $case optimized] && ![dict get $case has_code]} {
            return "optimization left the line no code"
        }
        if {"moved" in [dict get $case allow] && ($missed || [miscount $case] ne "")} {
            return [moved]
        }
    }

    # The result of a check of where threads stand, which optimization is free to change.
    proc position_result {case name failure facts} {
        if {[lc::get $failure kind] in {"wrong lanes" "wrong line"} && [dict get $case optimized]} {
            return [unchecked UNTESTED $name [moved] $facts]
        }
        return [result $name $failure $facts]
    }

    # The OUTCOME of CHECK without what is forgiven.  If nothing else was compared, it has the reason
    # under "untested".
    proc forgiven {check case outcome} {
        set kind [lc::get $outcome kind]
        set allowed [dict get $case allow]
        set counts [dict filter $outcome key reads unavailable]
        if {$kind ne "" && "moved" in $allowed && [[lc::kind::of $check] yields_to_optimizer]} {
            return [dict replace $counts untested "optimization changes frames, masks and types"]
        }
        if {$kind eq "wrong lanes" && "moved" in $allowed} {
            return [dict replace $counts untested [moved]]
        }
        set optimized [dict get $case optimized]
        if {$kind eq "unreadable" && "unavailable" in $allowed} {
            dict incr counts unavailable [lc::get $outcome wrong 0]
        } elseif {$kind ni {"optimized out" "no such symbol"} || !($optimized || "unavailable" in $allowed)} {
            return $outcome
        }
        if {[dict exists $outcome follows] || [lc::get $counts unavailable] eq [lc::get $counts reads]} {
            dict set counts untested [expr {$optimized ? "unavailable in optimized code" : "unavailable"}]
        }
        return $counts
    }
}
