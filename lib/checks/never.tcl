# check_never: no thread stops here.

lc::kind::define never {procedure check_never directive never subject stops works_in_focus 0 forbids_stops 1} {
    method parse {text} {}

    method make {scope} {
        return [list [my Check $scope "never reached" once 1]]
    }

    method judge {check case} {
        set visits [dict get $case visits]
        if {![llength $visits] && [lc::get [lc::get $case sample] block] eq "host" && [lc::get $case gpu_came 0]} {
            return {untested "a GPU's threads stop here, and a sample with no block is a host thread"}
        }
        if {![llength $visits]} {
            return [expr {[dict get $case has_code] ? {} : {untested "the line has no code, so no stop is possible"}}]
        }
        if {"moved" in [dict get $case allow]} {
            return {untested "optimization may merge lines"}
        }
        set who [lc::judge::who $visits]
        return [lc::judge::with_route [lc::judge::failure reached "no stop" "a stop" who $who \
            {*}[lc::judge::place_of [lindex $visits 0]] counts [list extra [dict size [lc::judge::tally $visits]]] \
            message "$who stopped at a line that must not be reached"] $case [lindex $visits 0]]
    }
}
