# check_lanes FORMULA: exactly the threads for which the formula holds stop here.  If it uses hit,
# each stops until it no longer holds.

lc::kind::define lanes {
    procedure check_lanes directive lanes takes_repeats 1 subject stops counts_stops 1 needs_lanes 1
} {
    method make {scope formula} {
        if {![dict get $scope lanes]} {
            lc::bad_input "[expr {[dict exists $scope origin] ? "lc-lanes" : "check_lanes"}] needs a board with\
                lanes, and this one has none"
        }
        return [list [my Check $scope lanes formula [lc::formula::parse $formula {tid bid lane width hit}]]]
    }

    method judge {check case} {
        set first [lindex [dict get $case visits] 0]
        if {![dict get $first group gpu]} {
            return [lc::judge::with_route [lc::judge::host_fallback] $case $first]
        }
        set width [dict get $first thread names width]
        set formula [dict get $check formula]
        set counted [expr {"hit" in [dict get $formula names]}]
        set seen [lc::judge::tally [dict get $case visits]]
        if {!$counted} {
            set seen [dict map {- count} $seen {expr {1}}]
        }
        set expected {}
        foreach key [my Launched $case] {
            lassign $key bid tid
            set names [dict create tid $tid bid $bid lane [expr {$tid % $width}] width $width hit 0]
            # A formula that holds for ever is wrong as soon as it exceeds what was seen.
            set enough [expr {$counted ? [lc::get $seen $key 0] + 1000 : 1}]
            while {[dict get $names hit] < $enough && [lc::formula::holds $formula $names]} {
                dict incr names hit
                dict incr expected $key
            }
        }
        return [lc::judge::compare_tallies $expected $seen $case]
    }

    # The keys of all threads that could have stopped.  A test should state its launch; if it
    # does not, the debugger's word for it is taken.
    method Launched {case} {
        set most_threads 1048576
        set spans {}
        foreach visit [lc::filter visit [dict get $case visits] {[dict get $visit group gpu]}] {
            lassign [concat [dict get $case launch] [dict get $visit group blocks] [dict get $visit group block_size]] \
                blocks size
            if {[dict get $case extent] ne "run"} {
                set names [dict get $visit thread names]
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
}
