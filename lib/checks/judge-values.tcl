# The judges of what the debugger says about each thread: values, stacks and command output.

namespace eval lc::judge {
    # The worst kind comes first.
    variable value_kinds {"wrong value" unreadable "no such symbol" "optimized out"}

    # Whether CHECK speaks of ARRIVAL.
    proc IsSelected {check arrival} {
        set when [dict get $check when]
        return [expr {
            [dict exists $arrival answers [dict get $check name]]
            && ($when eq "" || [dict exists $arrival lost] || [dict exists $arrival settled]
                || [lc::formula::holds $when [dict get $arrival names]])
        }]
    }

    # Calls COMPARISON with CHECK, PLACE, and each selected arrival and its answer.  It returns nothing,
    # or the kind of failure, what was expected and what was seen.  All that fail make one failure.
    proc over_threads {check place arrivals commands comparison} {
        variable value_kinds
        set chosen [lmap arrival $arrivals {expr {[IsSelected $check $arrival] ? $arrival : [continue]}}]
        if {![llength $chosen]} {
            return [dict create kind "not reached" expected "a stop" seen "no stop" \
                message "no thread that the check speaks of stopped here"]
        }
        set by_kind {}
        foreach arrival $chosen {
            if {[dict exists $arrival settled]} {
                continue
            }
            set answer [dict get $arrival answers [dict get $check name]]
            if {[set outcome [$comparison $check $place $arrival $answer]] ne ""} {
                dict lappend by_kind [lindex $outcome 0] [list $arrival {*}[lrange $outcome 1 end]]
            }
        }
        set counts [dict create reads [llength $chosen] unavailable [llength [concat \
            [lc::get $by_kind "optimized out"] [lc::get $by_kind "no such symbol"]]]]
        if {![dict size $by_kind]} {
            return $counts
        }
        set kind [lindex [concat [lmap kind $value_kinds {
            expr {[dict exists $by_kind $kind] ? $kind : [continue]}
        }] [dict keys $by_kind]] 0]
        set wrong [lmap entry [dict get $by_kind $kind] {lindex $entry 0}]
        lassign [lindex [dict get $by_kind $kind] 0] first expected seen
        lassign [lmap text [list $expected $seen] {lc::text::shorten [string trim $text]}] expected seen
        set failure [dict create kind $kind expected $expected seen $seen \
            expression [lindex [dict get $check read] 1] who [who $wrong] example [who [list $first] 1] \
            wrong [llength $wrong] lanes [value_picture $chosen $wrong]]
        if {[dict get $check type] eq "value" && [lc::get $first lost] eq [list $kind $expected $seen]} {
            dict set failure follows 1
        }
        dict set failure message "expected $expected, saw $seen in [dict get $failure example]"
        if {[llength $wrong] > 1} {
            dict append failure message "; [llength $wrong] of [llength $chosen] reads fail, in [who $wrong]"
        }
        return [dict merge $counts [replayed $failure $place $first $commands]]
    }

    proc value {check place arrivals} {
        lassign [dict get $check read] - expression frame
        set commands [list {*}[expr {$frame ? [list "up $frame"] : {}}] "print $expression"]
        if {[dict exists $check site]} {
            set arrivals [lmap arrival $arrivals {
                expr {[witnessed_pass $check $place $arrival] ne "" ? $arrival : [continue]}
            }]
        }
        over_threads $check $place $arrivals $commands CompareValue
    }

    proc CompareValue {check place arrival answer} {
        lassign $answer outcome text number
        set names [dict get $arrival names]
        if {[dict exists $check site]} {
            set recorded [dict get [witnessed_pass $check $place $arrival] values]
            set expected [lindex $recorded [dict get $check column]]
        } elseif {
            [dict exists $arrival lost] && ([dict exists $check computed] || [dict get $check when] ne ""
                || [llength [dict get $check formula names]])
        } {
            return [dict get $arrival lost]
        } elseif {[dict exists $check computed]} {
            set formula [uplevel #0 [list {*}[dict get $check computed] $names]]
            set expected [lc::formula::value [lc::formula::parse $formula {}] {}]
        } else {
            set expected [lc::formula::value [dict get $check formula] $names]
        }
        if {$number ne "" && [lindex $expected 0] ne "text"} {
            set text $number
        }
        set tolerance 0
        if {[dict get $check tolerance] ne ""} {
            set tolerance [lc::formula::number [dict get $check tolerance] $names]
            if {[dict get $check relative]} {
                set tolerance [list $tolerance %]
            }
        }
        set kind [expr {
            $outcome eq "ok"
            ? [lc::printed::difference $expected [lc::printed::parse $text] $tolerance]
            : [error_kind $text]
        }]
        if {$kind ne ""} {
            return [list $kind [lc::formula::show $expected] $text]
        }
    }

    proc error_kind {message} {
        switch -regexp -- $message {
            {^No symbol|^There is no member|has no component named|has unknown type; cast it} {return "no such symbol"}
            {optimized out|not available} {return "optimized out"}
            default {return unreadable}
        }
    }

    proc stack {check place arrivals} {
        over_threads $check $place $arrivals backtrace CompareStack
    }

    proc CompareStack {check place arrival answer} {
        set expected [dict get $check functions]
        lassign $answer outcome frames
        if {$outcome ne "ok"} {
            return [list "wrong stack" [join $expected ", "] $frames]
        }
        set seen [lmap frame $frames {bare_name [dict get $frame function]}]
        if {![StackMatches $expected $seen]} {
            return [list "wrong stack" [join $expected ", "] [join $seen ", "]]
        }
        if {[dict exists $check call]} {
            return [WrongCall [dict get $check call] [lindex $frames 1]]
        }
    }

    proc WrongCall {spot caller} {
        if {$caller eq "" || ![lc::marks::is_at $caller $spot]} {
            return [list "wrong stack" "a call at line [lindex $spot 1]" \
                [expr {$caller eq "" ? "no caller" : "a call at [lc::marks::show_frame $caller]"}]]
        }
    }

    # FUNCTION without its parameters and template arguments.
    proc bare_name {function} {
        set name [string map {operator() operator\1 operator<< operator\2\2 operator< operator\2} $function]
        while {[regsub -all {\([^()<>]*\)(?: const)?|<[^()<>]*>} $name "" name]} {}
        return [string map {\1 () \2 <} [lindex [split [string trim $name]] end]]
    }

    proc StackMatches {expected seen} {
        set positions 0
        foreach name $expected {
            set next {}
            if {$name eq "..."} {
                for {set at [lindex $positions 0]} {$at <= [llength $seen]} {incr at} {
                    lappend next $at
                }
            } else {
                set patterns [list [bare_name $name] *::[bare_name $name]]
                foreach at $positions {
                    if {$at < [llength $seen] && [lc::text::matches_any $patterns [lindex $seen $at]]} {
                        lappend next [expr {$at + 1}]
                    }
                }
            }
            if {![llength [set positions $next]]} {
                return 0
            }
        }
        return 1
    }

    proc command {check place arrivals} {
        over_threads $check $place $arrivals [list [lindex [dict get $check read] 1]] CompareOutput
    }

    proc CompareOutput {check place arrival answer} {
        set expected [dict get $check text]
        lassign $answer outcome text
        if {$outcome ne "ok" || ($expected ne "" && [string first $expected $text] < 0)} {
            return [list "wrong output" [regsub {^$} $expected "no error"] [string trim $text]]
        }
    }
}
