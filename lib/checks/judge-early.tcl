# Judges a thread's answers as they come, while the debugger runs on.  A stop whose answers are all
# right is "settled": only who stopped is kept, once for all such stops of that thread.  So memory
# does not grow with the stops.  Every other stop is kept whole, for the judges at the end.

namespace eval lc::judge {
    # By type of check, what holds one thread's answer against it.
    variable comparisons {value CompareValue stack CompareStack command CompareOutput}
    variable shared

    # Whether the checks at PLACE need nothing of a right stop but who made it.
    proc can_settle {place} {
        variable comparisons
        if {[dict get $place never] || [dict exists $place only_these_warps]} {
            return 0
        }
        foreach check [dict values [dict get $place checks]] {
            set type [dict get $check type]
            if {
                $type ni [list lanes hits {*}[dict keys $comparisons]]
                || [dict exists $check site] || [dict exists $check computed]
                || ($type eq "hits" && "hit" in [dict get $check formula names])
            } {
                return 0
            }
        }
        return 1
    }

    # What must be kept of ARRIVAL.
    proc settled {place arrival} {
        variable comparisons
        set right {}
        try {
            foreach {name answer} [dict get $arrival answers] {
                set check [dict get $place checks $name]
                if {
                    [dict exists $arrival laneless] || ![IsSelected $check $arrival]
                    || [[dict get $comparisons [dict get $check type]] $check $place $arrival $answer] ne ""
                } {
                    return $arrival
                }
                dict set right $name {}
            }
        } trap {LANECHECK BAD_INPUT} {} {
            # The judge at the end meets it again, and knows its place.
            return $arrival
        }
        set kept [dict filter $arrival key key names gpu device echo blocks block_size]
        dict unset kept names hit
        return [Shared [dict replace $kept answers [Shared $right] settled 1]]
    }

    # The one copy of VALUE.
    proc Shared {value} {
        variable shared
        if {![info exists shared($value)]} {
            set shared($value) $value
        }
        return $shared($value)
    }

    proc forget_settled {} {
        variable shared
        array unset shared
    }
}
