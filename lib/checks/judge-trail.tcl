# Holds the debugger against what include/lanecheck/trail.h records: callers, visited lines and
# results.

namespace eval lc::trail {
    namespace path ::lc::session

    # The numbers of the main source's lines that use MACRO, each with the start of its argument.
    proc uses {macro} {
        set uses {}
        set number 0
        foreach code [dict get [lindex [get files] 0] scanned code] {
            incr number
            if {![regexp {^\s*#} $code] && [regexp "\\m$macro\\s*\\(\\s*(\\w*)" $code - argument]} {
                dict set uses $number $argument
            }
        }
        return $uses
    }

    # Call it right after a run to the end, whose output it reads.
    proc check_all {} {
        if {[holds live]} {
            Results [dict keys [uses LC_RESULT]]
            Walks [uses LC_WALK]
        }
    }

    proc Results {lines} {
        if {![llength $lines]} {
            return
        }
        set debugged [ResultsIn [lc::live::output]]
        set alone [ResultsIn [dict get [lc::live::run_alone] output]]
        foreach line $lines {
            set spot [lc::marks::spot $line]
            lassign [lmap results [list $alone $debugged] {lc::get $results $line none}] expected seen
            set failure {}
            if {$expected ne $seen || $seen eq "none"} {
                set failure [dict create expected $expected seen $seen replay run \
                    kind [expr {$expected eq $seen ? "not reached" : "wrong result"}] \
                    message "the result is $expected alone, and $seen under the debugger"]
            }
            lc::report::check "[lc::marks::label $spot]: same result alone" $failure [lc::marks::facts $spot]
        }
    }

    proc ResultsIn {output} {
        set results {}
        foreach {- line value} [regexp -all -inline -line {lc-result 1 (\d+) (\w+)$} $output] {
            dict lappend results $line 0x$value
        }
        return $results
    }

    # All the walks share one run.  A walk's visits are those from its line to the next walk's.
    proc Walks {starts} {
        if {![dict size $starts]} {
            return
        }
        set visits [dict keys [uses LC_VISIT]]
        set waiting {}
        restart
        foreach {line steps} $starts next [lrange [dict keys $starts] 1 end] {
            set spot [lc::marks::spot $line]
            if {![regexp {^[1-9]\d{0,3}$} $steps]} {
                lc::bad_input "LC_WALK takes a number of steps, from 1 to 9999" [lc::marks::facts $spot]
            }
            dict set waiting [debugger break_at {*}$spot] [dict create spot $spot steps $steps \
                marked [lmap visit $visits {
                    expr {$visit > $line && ($next eq "" || $visit < $next) ? $visit : [continue]}
                }]]
        }
        set walks {}
        set stop [lc::live::proceed]
        for {set stops 0} {[dict get $stop reason] ni {exit signal}} {incr stops} {
            if {$stops > [lc::setting MAX_STOPS]} {
                lc::abort "too many stops" "the program stopped more than MAX_STOPS times"
            }
            set number [lc::get $stop breakpoint]
            if {
                [dict exists $waiting $number]
                && [lc::marks::is_at [dict get $stop frame] [dict get $waiting $number spot]]
            } {
                debugger delete_breakpoints $number
                lappend walks [Walk [dict get $waiting $number] stop]
                dict unset waiting $number
                if {[dict get $stop reason] ne "step"} {
                    continue
                }
            }
            set stop [lc::live::proceed]
        }
        debugger delete_breakpoints [dict keys $waiting]
        set record [Record [lc::live::output]]
        foreach walk [concat $walks [dict values $waiting]] {
            Judge $walk $record
        }
    }

    # Steps the thread in focus.  Adds to WALK the thread, the lines that it stood at, and whether
    # it left the function.  The variable STOP_NAME gets the last stop.
    # Where the debugger may move the focus, the walk goes on with any lane that has come the same way.
    proc Walk {walk stop_name} {
        upvar 1 $stop_name stop
        set group [debugger focused_group]
        set walk [dict replace $walk group $group thread [dict get $group focus] stood {} left 0 taken 0]
        set companions [lc::trace::keys $group]
        while {[dict get $walk taken] < [dict get $walk steps]} {
            dict incr walk taken
            set stop [lc::live::noted [debugger step_warp next]]
            dict set walk stepping [lc::get $stop stepping]
            set keeps_focus [expr {![dict exists $stop stepping]}]
            if {[dict get $stop reason] ne "step"} {
                return [dict replace $walk left $keeps_focus]
            }
            set now [debugger focused_group]
            set inside [expr {[dict get $stop frame function] eq [dict get $group frame function]}]
            if {[dict get $now focus key] ne [dict get $walk thread key]} {
                if {$keeps_focus || !$inside || [dict get $now focus key] ni $companions} {
                    return [dict replace $walk left $keeps_focus]
                }
                dict set walk thread [dict get $now focus]
            }
            if {!$inside} {
                return [dict replace $walk left 1]
            }
            set companions [lmap key [lc::trace::keys $now] {expr {$key in $companions ? $key : [continue]}}]
            dict lappend walk stood [dict get $stop frame line]
            if {[dict get $stop frame line] eq [lindex [dict get $walk marked] end]} {
                break
            }
        }
        return $walk
    }

    # By thread key, the lines of the main source that it recorded, in order.
    proc Record {output} {
        set record {}
        set file [file tail [get spec source]]
        foreach text [split $output \n] {
            dict for {place threads} [lc::witness::parse $text] {
                if {[lindex $place 0] eq $file} {
                    dict lappend record [lindex $threads 0] [lindex $place 1]
                }
            }
        }
        return $record
    }

    # Those of LINES that are MARKED.  A debugger may come back to a line after a call on it.
    proc Path {lines marked} {
        set path {}
        foreach line $lines {
            if {$line in $marked && $line ne [lindex $path end]} {
                lappend path $line
            }
        }
        return $path
    }

    proc Judge {walk record} {
        set spot [dict get $walk spot]
        set start [lindex $spot 1]
        set name "[lc::marks::label $spot]: witnessed steps"
        set facts [lc::marks::facts $spot]
        if {![dict exists $walk group]} {
            if {$start in [concat {*}[dict values $record]]} {
                lc::report::check $name [dict create kind "not reached" expected "a stop" seen "no stop" \
                    message "the program passed this line, and did not stop"] $facts
            }
            return
        }
        set lines [lc::get $record [dict get $walk thread key]]
        lassign [concat [lsearch -all -exact $lines $start] end] from to
        set expected [Path [lrange $lines $from [expr {$to eq "" ? "end" : $to}]] [dict get $walk marked]]
        set seen [Path [dict get $walk stood] [dict get $walk marked]]
        if {![dict get $walk left]} {
            if {![llength $seen]} {
                lc::report::unchecked UNTESTED $name "the walk came to no LC_VISIT" $facts
                return
            }
            set expected [lrange $expected 0 [llength $seen]-1]
        }
        set failure {}
        if {$expected ne $seen} {
            lassign [lmap path [list $expected $seen] {string cat "lines " [join $path ", "]}] expected seen
            set failure [dict create kind "wrong line" expected $expected seen $seen \
                message "the thread passed $expected, and next visited $seen" \
                replay [list {*}[debugger replay_stop [lc::marks::location $spot] [dict get $walk group focus] 0 0] \
                    delete {*}[dict get $walk stepping] {*}[lrepeat [dict get $walk taken] next]]]
        }
        lc::report::check $name $failure [dict merge $facts [lc::judge::evidence [list [dict get $walk group]]]]
    }
}

namespace eval lc::judge {
    proc witnessed_callers {check place arrivals} {
        over_threads $check $place $arrivals backtrace CompareCallers
    }

    # A stop that the program did not record is for "witnessed stops" to report.
    proc CompareCallers {check place arrival answer} {
        if {[set pass [witnessed_pass $check $place $arrival]] eq ""} {
            return
        }
        set expected [lindex [dict get $place spot] 1]
        set trail [lindex [dict get $pass values] [dict get $check column] 1]
        for {} {$trail > 0} {set trail [expr {$trail >> 16}]} {
            lappend expected [expr {$trail & 0xffff}]
        }
        lassign $answer outcome frames
        set seen [list $frames]
        if {$outcome eq "ok"} {
            set seen [lmap frame [lrange $frames 0 [llength $expected]-1] {dict get $frame line}]
        }
        if {$seen ne $expected} {
            return [list "wrong stack" "lines [join $expected {, }]" "lines [join $seen {, }]"]
        }
    }
}

# The frames stand at the lines that the program recorded in TRAIL, an argument of this line's
# LC_WITNESS.
proc check_callers {trail} {
    lassign [lc::expect::need_open check_callers] file line
    set parsed [lsearch -inline -exact -index 1 [lc::session::get files] $file]
    foreach site [lc::witness::sites $file [dict get $parsed scanned]] {
        set column [lsearch -exact [dict get $site expressions] $trail]
        if {[dict get $site line] == $line && $column >= 0} {
            lc::expect::add [dict create type witnessed_callers name "witnessed callers" read stack \
                site $site column $column]
            return
        }
    }
    lc::bad_input "no LC_WITNESS before this line names \"$trail\""
}
