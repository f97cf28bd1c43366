# Judges what a debugger has shown of optimized code, where a stop cannot be paired with a pass.  Only two things are
# surely wrong there: a value that the variable never has in that thread and call, and a stop on a line that the thread
# never runs.  exact.tcl describes the arguments and the result.  audit/optimized/probes.tcl describes subjects.

namespace eval lc::judge::audit {
    # The subject of a VALUE in the file of OWNER, a site or a function.
    proc subject {owner value} {
        return [list [dict get $owner file] [dict get $value declared] [dict get $value expression]]
    }

    proc optimized {sites visits records} {
        lassign {} outcomes suspects
        set is_unordered [IsUnordered $records]
        set runs [lmap record $records {lc::get $record seen}]
        dict for {number own} $visits {
            set site [dict get $sites $number]
            foreach visit $own {
                set who [list [dict get $visit block] [dict get $visit thread]]
                set has_no_number [expr {$is_unordered && [lindex $who 0] eq "host" && [lindex $who 1] != 0}]
                set stop [expr {
                    $has_no_number || [dict get $site scheduled] ? "schedule" : [HasRun [list $number {*}$who] $runs]
                }]
                set slot -2
                foreach outcome [list $stop {*}[ValuesAt $site $visit $stop $runs]] \
                    name [list (stops) {*}[lc::pluck variable [dict get $site values]]] {
                        incr slot
                        incr counts([list $number $name [lindex $outcome 0]])
                        if {[lindex $outcome 0] eq "suspect"} {
                            lappend suspects [Unheld $number $visit $slot $name $outcome]
                        }
                    }
            }
        }
        foreach path [lsort -dictionary [array names counts]] {
            dict set outcomes {*}$path $counts($path)
        }
        return [dict create outcomes $outcomes suspects $suspects]
    }

    proc HasRun {key runs} {
        return [dict get {0 {suspect reached} 1 right {0 1} schedule} [lsort -unique [lmap run $runs {
            dict exists $run $key
        }]]]
    }

    # The outcome for each answer of VISIT, whose STOP has the given outcome.
    proc ValuesAt {site visit stop runs} {
        lassign {} outcomes calls
        foreach value [dict get $site values] answer [dict get $visit answers] {
            set key [list [subject $site $value] [dict get $visit block] [dict get $visit thread]]
            set seen [lmap run $runs {lc::get $run $key}]
            set own [lmap one $seen {CallsWith $one [lindex $answer 2]}]
            if {[is_unavailable $answer]} {
                lappend outcomes [list [lindex $answer 2 1]]
            } elseif {$stop ne "right"} {
                lappend outcomes [expr {$stop eq "schedule" ? $stop : "unpaired"}]
            } elseif {[llength [concat {*}$own]]} {
                if {0 ni [concat {*}$own] && [Unsure $seen] eq ""} {
                    dict set calls [llength $outcomes] [lindex $own 0]
                }
                lappend outcomes right
            } elseif {[set reason [Unsure $seen]] ne ""} {
                lappend outcomes [list $reason]
            } else {
                set kind [expr {[lindex $answer 2 0] eq "missing" ? "unreadable" : "wrong value"}]
                lappend outcomes [list suspect $kind thread [lindex [dict get [lindex $seen 0] first] 0]]
            }
        }
        if {[set slot [OddOneOut $calls]] ne ""} {
            lset outcomes $slot [list suspect "wrong value" call]
        }
        return $outcomes
    }

    # The calls in which a variable has had the value SHOWN, according to what one run has SEEN of it.
    proc CallsWith {seen shown} {
        concat {*}[lmap bits [lc::audit_record::readings $shown] {
            concat {*}[dict values [dict filter [lc::get [lc::get $seen values] $bits] script {value -} {
                expr {[lc::judge::difference $value $shown] eq ""}
            }]]
        }]
    }

    # Why a variable may have had a value that none of the runs has SEEN.
    proc Unsure {seen} {
        if {[llength [lsort -unique [lmap one $seen {lsort [lc::get $one trace]}]]] > 1} {
            return varies
        }
        return [expr {[dict exists [lindex $seen 0] is_full] ? "too many" : [lindex $seen 0] eq "" ? "type" : ""}]
    }

    # CALLS has, by slot, the calls in which that value is held.  If no call has them all, this is a slot without
    # which one has, or else the first.
    proc OddOneOut {calls} {
        if {[dict size $calls] < 2 || [HaveCallInCommon $calls]} {
            return
        }
        set odd [lc::filter slot [dict keys $calls] {[HaveCallInCommon [dict remove $calls $slot]]}]
        return [lindex [concat $odd [dict keys $calls]] 0]
    }

    proc HaveCallInCommon {calls} {
        set others [lassign [dict values $calls] first]
        return [expr {1 in [lmap call $first {expr {0 ni [lmap other $others {expr {$call in $other}}]}}]}]
    }

    # The suspect for OUTCOME.  It is `never` had in the thread or in the call, and may have an `example` that is.
    proc Unheld {number visit slot variable outcome} {
        lassign $outcome - kind never example
        set answer [lindex [dict get $visit answers] $slot]
        set suspect [dict create site $number variable $variable {*}[dict filter $visit key block thread] \
            hit [dict get $visit stop] kind $kind doubt "" never $never example $example \
            read [list $number [dict get $visit block] [dict get $visit thread] $slot]]
        if {$slot < 0} {
            return $suspect
        }
        return [dict replace $suspect slot $slot shown [lindex $answer 2] seen [lindex $answer 1]]
    }
}
