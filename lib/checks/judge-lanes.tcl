# The judges of who stops at a line, and how often.

namespace eval lc::judge {
    variable most_threads 1048576

    # By thread key, the number of ARRIVALS.
    proc tally {arrivals} {
        set counts {}
        foreach arrival $arrivals {
            dict incr counts [dict get $arrival key]
        }
        return $counts
    }

    proc lanes {check place arrivals} {
        set first [lindex $arrivals 0]
        if {![dict get $first gpu]} {
            return [replayed [OnHost] $place $first]
        }
        set width [dict get $first names width]
        set formula [dict get $check formula]
        set counted [expr {"hit" in [dict get $formula names]}]
        set seen [tally $arrivals]
        if {!$counted} {
            set seen [dict map {- count} $seen {expr {1}}]
        }
        set expected {}
        foreach key [Launched $place $arrivals] {
            lassign $key bid tid
            set names [dict create tid $tid bid $bid lane [expr {$tid % $width}] width $width hit 0]
            # A formula that holds for ever is wrong as soon as it exceeds what was seen.
            set enough [expr {$counted ? [lc::get $seen $key 0] + 1000 : 1}]
            while {[dict get $names hit] < $enough && [lc::formula::holds $formula $names]} {
                dict incr names hit
                dict incr expected $key
            }
        }
        return [compare_tallies $expected $seen $place $arrivals]
    }

    # The keys of all threads that could have stopped.  A test should state its launch; if it
    # does not, the debugger's word for it is taken.
    proc Launched {place arrivals} {
        variable most_threads
        set launch [dict get $place launch]
        set spans {}
        foreach arrival $arrivals {
            if {![dict get $arrival gpu]} {
                continue
            }
            lassign [concat $launch [dict get $arrival blocks] [dict get $arrival block_size]] blocks size
            if {[dict exists $place only_these_warps]} {
                set names [dict get $arrival names]
                set base [expr {[dict get $names tid] - [dict get $names lane]}]
                dict set spans [list [dict get $names bid] [dict get $names bid] $base \
                    [expr {min($size, $base + [dict get $names width]) - 1}]] 1
            } elseif {$blocks * $size > $most_threads} {
                lc::bad_input "a lane check covers at most $most_threads threads"
            } else {
                dict set spans [list 0 [expr {$blocks - 1}] 0 [expr {$size - 1}]] 1
            }
        }
        set keys {}
        foreach span [dict keys $spans] {
            lassign $span first_bid last_bid first_tid last_tid
            for {set bid $first_bid} {$bid <= $last_bid} {incr bid} {
                for {set tid $first_tid} {$tid <= $last_tid} {incr tid} {
                    dict set keys [list $bid $tid] 1
                }
            }
        }
        return [dict keys $keys]
    }

    # Nothing if the tallies EXPECTED and SEEN agree; else a failure that says where they differ.
    proc compare_tallies {expected seen place arrivals} {
        lassign {} missing extra miscounted
        foreach key [dict keys [dict merge $expected $seen]] {
            if {![dict exists $seen $key]} {
                lappend missing $key
            } elseif {![dict exists $expected $key]} {
                lappend extra $key
            } elseif {[dict get $seen $key] != [dict get $expected $key]} {
                lappend miscounted $key
            }
        }
        set parts {}
        foreach keys [list $missing $extra] verb {"did not stop" "stopped but should not"} {
            if {[llength $keys]} {
                lappend parts "[show_keys $keys] $verb"
            }
        }
        set failure [dict create kind "wrong lanes" expected [show_keys [dict keys $expected]] \
            seen [show_keys [dict keys $seen]] who [show_keys [concat $missing $extra $miscounted]]]
        if {[llength $miscounted]} {
            set key [lindex $miscounted 0]
            set wanted [lc::text::count [dict get $expected $key] stop]
            set had [lc::text::count [dict get $seen $key] stop]
            if {![llength $parts]} {
                set failure [dict replace $failure kind "wrong count" expected $wanted seen $had \
                    example [show_keys [list $key]]]
            }
            lappend parts "[show_keys [list $key]] made $had, not [dict get $expected $key]"
        }
        if {![llength $parts]} {
            return {}
        }
        dict set failure message [join $parts "; "]
        set first [lindex $arrivals 0]
        dict set failure lanes [tally_picture $expected $seen [lc::get [dict get $first names] width 0]]
        return [replayed $failure $place $first [debugger replay_lanes]]
    }

    proc hits {check place arrivals} {
        set arrivals [without_echoes $arrivals]
        set formula [dict get $check formula]
        if {[dict get $check total]} {
            set expected [lc::formula::number $formula {}]
            if {$expected == [llength $arrivals]} {
                return {}
            }
            return [replayed [dict create kind "wrong count" expected $expected seen [llength $arrivals] \
                message "[lc::text::count [llength $arrivals] stop] in all, not $expected"] $place ""]
        }
        if {[dict size [dict get $place indices]]} {
            return [index_hits $formula $place $arrivals]
        }
        set expected {}
        foreach arrival $arrivals {
            dict set expected [dict get $arrival key] [lc::formula::number $formula [dict get $arrival names]]
        }
        return [compare_tallies $expected [tally $arrivals] $place $arrivals]
    }

    # The failure of the first check at PLACE that finds other stops than ARRIVALS due, if one does.
    proc miscount {place arrivals} {
        foreach check [dict values [dict get $place checks]] {
            set type [dict get $check type]
            if {[llength $arrivals] && $type in {lanes hits witnessed_stops}} {
                set failure [$type $check $place $arrivals]
                if {[lc::get $failure kind] in {"wrong lanes" "wrong count"}} {
                    return $failure
                }
            }
        }
    }

    proc without_echoes {arrivals} {
        lmap arrival $arrivals {expr {[dict get $arrival echo] ? [continue] : $arrival}}
    }
}
