# Loop indices, for code in which the run-time library decides which thread does what.
# The debugger's index only pairs a stop with its expectation; the indices are themselves held
# against the range that the test states.

namespace eval lc::judge {
    # ARRIVALS with the indices among their names, and hit counted by index.  One whose index
    # could not be read has the reason under "lost".
    proc with_indices {place arrivals} {
        set indices [dict get $place indices]
        if {![dict size $indices]} {
            return $arrivals
        }
        set passes {}
        lmap arrival $arrivals {
            dict set arrival pass [dict get $arrival names hit]
            set tuple {}
            dict for {name range} $indices {
                lassign $range - first last
                lassign [lc::get [dict get $arrival answers] "each $name"] outcome text
                lassign [lc::printed::parse $text] form index
                if {
                    $outcome ne "ok" || $form ne "number" || ![string is entier $index]
                    || $index < $first || $index > $last
                } {
                    set kind [expr {
                        $outcome ne "ok" ? [error_kind $text]
                        : $form eq "missing" ? $index : "wrong value"
                    }]
                    dict set arrival lost [list $kind "$name from $first to $last" $text]
                    dict set arrival lost_index $name [dict get $arrival lost]
                } else {
                    dict set arrival names $name $index
                    lappend tuple $index
                }
            }
            dict set arrival names hit [lc::get $passes $tuple 0]
            dict incr passes $tuple
            dict replace $arrival tuple $tuple
        }
    }

    # Together with the indices before it, the index must take every combination of values, and
    # each equally often unless check_hits says how often.
    proc each {check place arrivals} {
        set name [dict get $check index]
        set expression [lindex [dict get $check read] 1]
        set outcome [over_threads $check $place $arrivals [list "print $expression"] LostIndex]
        if {[dict exists $outcome kind]} {
            return $outcome
        }
        set names [dict keys [dict get $place indices]]
        set names [lrange $names 0 [lsearch -exact $names $name]]
        set counts {}
        foreach arrival [without_echoes $arrivals] {
            set own [dict filter [dict get $arrival names] key {*}$names]
            if {[dict size $own] < [llength $names]} {
                return [dict replace $outcome kind [lindex [dict get $arrival lost] 0] follows 1 \
                    message "an earlier index could not be read"]
            }
            dict incr counts [lmap index $names {dict get $own $index}]
        }
        set combinations 1
        foreach index $names {
            lassign [dict get $place indices $index] - first last
            set combinations [expr {$combinations * ($last - $first + 1)}]
        }
        set uneven [expr {
            ![dict exists $place checks hits]
            && [llength [lsort -unique [dict values $counts]]] > 1
        }]
        if {[dict size $counts] == $combinations && !$uneven} {
            return $outcome
        }
        lassign [dict get $place indices $name] - first last
        set values [lc::text::ranges [lmap tuple [dict keys $counts] {lindex $tuple end}]]
        set seen [expr {
            [dict size $counts] == $combinations ? "$values, not equally often"
            : [llength $names] > 1 ? "$values, in [dict size $counts] of $combinations combinations" : $values
        }]
        set failure [dict create kind "wrong value" expression $expression expected $first-$last seen $seen \
            message "$name should take each value from $first to $last, and took $seen"]
        return [dict merge $outcome \
            [replayed $failure $place [lindex $arrivals end] [list "print $expression"]]]
    }

    proc LostIndex {check place arrival answer} {
        return [lc::get [lc::get $arrival lost_index] [dict get $check index]]
    }

    proc index_hits {formula place arrivals} {
        set counts {}
        foreach arrival $arrivals {
            if {[dict exists $arrival lost]} {
                return [dict create kind [lindex [dict get $arrival lost] 0] follows 1 \
                    message "an index could not be read"]
            }
            dict incr counts [dict get $arrival tuple]
        }
        foreach arrival $arrivals {
            set expected [lc::formula::number $formula [dict get $arrival names]]
            set seen [dict get $counts [dict get $arrival tuple]]
            if {$seen != $expected} {
                return [replayed [dict create kind "wrong count" expected $expected seen $seen \
                    message "index [join [dict get $arrival tuple] {, }] made\
                        [lc::text::count $seen stop], not $expected"] $place $arrival]
            }
        }
        return {}
    }
}
