# Holds each thread's answer against a check, and makes one failure of all that are wrong.

namespace eval lc::judge {
    # The values of a formula's names at VISIT.  lc-each adds its own under "indices".
    proc names {visit} {
        return [dict replace [dict get $visit thread names] hit [dict get $visit hit] {*}[lc::get $visit indices]]
    }

    # Calls COMPARISON with each visit of CASE that CHECK speaks of, and its answer.  That returns
    # nothing, or the kind of failure, what was expected and what was seen; or `unsupported` and the reason
    # why this debugger cannot answer.
    proc each_answer {check case comparison} {
        set name [dict get $check name]
        set when [dict get $check when]
        set chosen [lc::filter visit [dict get $case visits] {
            [dict exists $visit answers $name]
            && ($when eq "" || [dict exists $visit lost] || [lc::formula::holds $when [names $visit]])
        }]
        if {![llength $chosen]} {
            return [failure "not reached" "a stop" "no stop" message "no thread that the check speaks of stopped here"]
        }
        # The compiler has accepted a witness's expression, so a debugger that does not is at fault.
        set may_be_mistaken [expr {[dict get $case is_users] && ![dict exists $check site]}]
        lassign {} by_kind sightings limit
        foreach visit $chosen {
            lassign [dict get $visit answers $name] outcome text reason
            if {$outcome eq "error" && $may_be_mistaken && [lindex $reason 2] eq "1"} {
                lc::bad_input "the debugger cannot take \"[lindex [dict get $check read] 1]\": $text"
            }
            set mismatch [expr {
                $outcome eq "unsupported" ? [list $outcome $text]
                : [uplevel 1 [list {*}$comparison $visit [dict get $visit answers $name]]]
            }]
            if {[lindex $mismatch 0] eq "unsupported"} {
                set limit $mismatch
            } elseif {$mismatch ne ""} {
                dict lappend by_kind [lindex $mismatch 0] [list $visit {*}$mismatch]
                lappend sightings [Sighting $name $visit $mismatch]
            }
        }
        set counts [dict create reads [count $chosen] unavailable [llength [concat \
            [lc::get $by_kind "optimized out"] [lc::get $by_kind "no such symbol"]]]]
        # Of several kinds of failure, the worst is reported.
        foreach kind [list "wrong value" unreadable "no such symbol" "optimized out" {*}[dict keys $by_kind]] {
            if {[dict exists $by_kind $kind]} {
                return [dict merge $counts [Gathered $check $case $chosen [dict get $by_kind $kind]] \
                    [list sightings $sightings]]
            }
        }
        return [expr {$limit eq "" ? $counts : $limit}]
    }

    # Whether VISITS are right for the checks of CASE, but for those that count stops.
    proc are_right {case visits} {
        set case [dict replace $case visits $visits is_part 1]
        set answered [dict merge {*}[lc::pluck answers $visits]]
        dict for {name check} [dict get $case checks] {
            set kind [lc::kind::of $check]
            if {[dict exists $check read] ? ![dict exists $answered $name] : [$kind counts_stops]} {
                continue
            }
            # A mistake in the test is reported when the whole line is judged.
            if {[catch {$kind judge $check $case} outcome] || [dict size [dict remove $outcome reads unavailable]]} {
                return 0
            }
        }
        return 1
    }

    # CASES, each with `fresh`: by check name, how many of the compared values tell something new.  An expression
    # that has but one value at its line is constant.  A value that it has had before, in any thread and at any
    # line, is repeated.
    proc with_fresh_counts {cases} {
        lmap case $cases {
            dict for {name check} [dict get $case checks] {
                if {![llength [set values [[lc::kind::of $check] compared $check $case]]]} {
                    continue
                }
                set count 0
                if {[lsearch -not -exact $values [lindex $values 0]] >= 0} {
                    foreach value $values {
                        incr count [expr {[incr seen($name,$value)] == 1}]
                    }
                }
                dict set case fresh $name $count
            }
            set case
        }
    }

    # One failure for the MISMATCHES among the CHOSEN visits.
    proc Gathered {check case chosen mismatches} {
        set wrong [lmap entry $mismatches {lindex $entry 0}]
        lassign [lindex $mismatches 0] first kind expected seen follows
        lassign [lmap text [list $expected $seen] {lc::text::shorten [string trim $text]}] expected seen
        set read [dict get $check read]
        set failure [failure $kind $expected $seen who [who $wrong] example [who [list $first] 1] \
            wrong [llength $wrong] lanes [value_picture $chosen $wrong] {*}[place_of $first]]
        if {[lindex $read 0] ni {stack locals}} {
            dict set failure expression [lindex $read 1]
        }
        if {$follows ne ""} {
            dict set failure follows 1
        }
        dict append failure message " in [dict get $failure example]"
        if {[llength $wrong] > 1} {
            dict append failure message "; [llength $wrong] of [count $chosen] reads fail, in [who $wrong]"
        }
        return [with_route $failure $case $first $read]
    }
}
