# check_hits FORMULA: each thread that stops here does so that often.  With -total 1, all together
# do.  On a line with check_each, each index does.

lc::kind::define hits {
    procedure check_hits directive hits takes_repeats 1 subject stops works_in_focus 0 counts_stops 1
    needs_lanes 1 needs_history 1
} {
    method parse {text} {
        if {[regexp {^(.*\S)\s+in\s+all$} $text - total]} {
            return [list $total -total 1]
        }
        return [list $text]
    }

    method make {scope formula args} {
        set total [dict get [lc::options {-total 0} $args] -total]
        set names [lc::filter name [dict get $scope names] {!$total && $name ne "hit"}]
        return [list [my Check $scope [expr {$total ? "total hits" : "hits"}] \
            formula [lc::formula::parse $formula $names] total $total]]
    }

    method judge {check case} {
        set visits [lc::judge::own_visits $case]
        set formula [dict get $check formula]
        if {[dict get $check total]} {
            set expected [lc::formula::number $formula {}]
            set seen [lc::judge::count $visits]
            return [my Compare $expected $seen "[lc::text::count $seen stop] in all" $case ""]
        }
        if {[dict exists [lindex $visits 0] indices]} {
            return [my ByIndex $formula $case $visits]
        }
        set expected {}
        foreach visit $visits {
            dict set expected [dict get $visit thread key] [lc::formula::number $formula [lc::judge::names $visit]]
        }
        return [lc::judge::compare_tallies $expected [lc::judge::tally $visits] $case]
    }

    method ByIndex {formula case visits} {
        set counts [lc::get $case unlisted]
        foreach visit $visits {
            if {[dict exists $visit lost]} {
                return [dict create kind [lindex [dict get $visit lost] 0] follows 1 message "an index is unreadable"]
            }
            dict incr counts [dict get $visit tuple]
        }
        foreach visit $visits {
            set failure [my AtIndex $formula [lc::judge::names $visit] [dict get $visit tuple] $counts $case $visit]
            if {$failure ne ""} {
                return $failure
            }
        }
        set indices [lc::kind::index_names [dict values [dict get $case checks]]]
        foreach tuple [dict keys [lc::get $case unlisted]] {
            set names [concat {*}[lmap name $indices value $tuple {list $name $value}]]
            if {[set failure [my AtIndex $formula $names $tuple $counts $case ""]] ne ""} {
                return $failure
            }
        }
    }

    method AtIndex {formula names tuple counts case visit} {
        set seen [dict get $counts $tuple]
        return [my Compare [lc::formula::number $formula $names] $seen \
            "index [join $tuple {, }] made [lc::text::count $seen stop]" $case $visit]
    }

    method Compare {expected seen words case visit} {
        if {$expected != $seen} {
            return [lc::judge::with_route [lc::judge::failure "wrong count" $expected $seen \
                counts [list due $expected made $seen] message "$words, not $expected"] $case $visit]
        }
    }
}
