# Counts who stops at a line and how often, for the kinds of check that speak of that.

namespace eval lc::judge {
    # By thread key, the number of VISITS.
    proc tally {visits} {
        set counts {}
        foreach visit $visits {
            dict incr counts [dict get $visit thread key] [lc::get $visit times 1]
        }
        return $counts
    }

    # How many visits VISITS stand for.
    proc count {visits} {
        return [tcl::mathop::+ {*}[lmap visit $visits {lc::get $visit times 1}]]
    }

    # The visits of CASE that stand for a thread of the source.  Where a whole warp acts as one thread,
    # its other lanes only echo the first.
    proc own_visits {case} {
        return [lc::filter visit [dict get $case visits] {![dict get $visit thread echo]}]
    }

    # Nothing if the tallies EXPECTED and SEEN agree; else a failure that says where they differ.  Its lists of
    # threads are for `with_consequences`.
    proc compare_tallies {expected seen case} {
        lassign {} missing extra miscounted parts
        foreach key [dict keys [dict merge $expected $seen]] {
            if {![dict exists $seen $key]} {
                lappend missing $key
            } elseif {![dict exists $expected $key]} {
                lappend extra $key
            } elseif {[dict get $seen $key] != [dict get $expected $key]} {
                lappend miscounted $key
            }
        }
        foreach keys [list $missing $extra] verb {"did not stop" "stopped but should not"} {
            if {[llength $keys]} {
                lappend parts "[show_keys $keys] $verb"
            }
        }
        set failure [failure "wrong lanes" [show_keys [dict keys $expected]] [show_keys [dict keys $seen]] \
            counts [list missing [llength $missing] extra [llength $extra]]]
        if {![llength [set wrong [concat $missing $extra $miscounted]]]} {
            return
        }
        set failure [dict replace $failure who [show_keys $wrong] extra_threads $extra miscounted_threads $miscounted \
            {*}[Place [lindex [lsort -dictionary $wrong] 0]]]
        if {[llength $miscounted]} {
            set key [lindex $miscounted 0]
            set wanted [lc::text::count [dict get $expected $key] stop]
            set had [lc::text::count [dict get $seen $key] stop]
            dict set failure counts due [dict get $expected $key]
            dict set failure counts made [dict get $seen $key]
            if {![llength $parts]} {
                set failure [dict replace $failure kind "wrong count" expected $wanted seen $had \
                    example [show_keys [list $key]] {*}[Place $key]]
            }
            lappend parts "[show_keys [list $key]] made $had, not [dict get $expected $key]"
        }
        set first [lindex [dict get $case visits] 0]
        if {[dict exists $failure block] && [lc::get [lc::get $first group] gpu 0]} {
            dict set failure counts own [lc::get $seen [list [dict get $failure block] [dict get $failure thread]] 0]
        }
        return [with_route [dict replace $failure message [join $parts "; "] \
            lanes [tally_picture $expected $seen [lc::get [names $first] width 0]]] $case $first lanes]
    }

    # Marks those RESULTS of CASE that only follow from wrong stops.  A thread that should not have stopped has no right
    # answer, and one with too many or too few stops is held against the wrong passes.
    proc with_consequences {results case} {
        lassign [lmap field {extra_threads miscounted_threads} {
            concat {*}[lmap result $results {lc::get $result $field}]
        }] extra miscounted
        lmap result $results {
            if {[dict get $result status] eq "FAIL" && [dict exists $result sightings]} {
                set check [dict get $case checks [dict get $result check]]
                set explained [concat $extra [expr {[[lc::kind::of $check] needs_history $check] ? $miscounted : {}}]]
                set threads [concat {*}[lmap read [dict get $result sightings] {list [dict get $read thread] 1}]]
                if {![dict size [dict remove $threads {*}$explained]]} {
                    dict set result follows 1
                }
            }
            set result
        }
    }

    # The failure of the first check of CASE that finds other stops than are due, if one does.
    proc miscount {case} {
        foreach check [possible_checks $case] {
            set kind [lc::kind::of $check]
            if {[llength [dict get $case visits]] && [$kind counts_stops]} {
                set failure [$kind judge $check $case]
                if {[lc::get $failure kind] in {"wrong lanes" "wrong count"}} {
                    return $failure
                }
            }
        }
    }
}
