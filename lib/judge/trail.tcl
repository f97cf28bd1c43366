# Judges steps and results against what include/lanecheck/trail.h has the program record.

namespace eval lc::judge {
    # Nothing if LC_RESULT printed the same values with the debugger (SEEN) and without it.
    proc same_result {expected seen} {
        if {$expected ne $seen || $seen eq "none"} {
            return [failure [expr {$expected eq $seen ? "not reached" : "wrong result"}] $expected $seen \
                route run message "the result is $expected alone, and $seen under the debugger"]
        }
    }

    # The results, called NAME, of a WALK from observe/trail.tcl.  PATHS are the lines that each
    # thread recorded.
    proc witnessed_steps {name walk paths facts} {
        set facts [dict replace $facts subject steps check "witnessed steps" witnessed 1]
        set spot [dict get $walk spot]
        set start [lindex $spot 1]
        if {![dict exists $walk group]} {
            if {$start in [concat {*}[dict values $paths]]} {
                return [list [result $name [failure "not reached" "a stop" "no stop" \
                    message "the program passed this line, and did not stop"] $facts]]
            }
            return
        }
        set lines [lc::get $paths [dict get $walk thread key]]
        lassign [concat [lsearch -all -exact $lines $start] end] from to
        set expected [only_marked [lrange $lines $from [expr {$to eq "" ? "end" : $to}]] [dict get $walk marked]]
        set seen [only_marked [dict get $walk stood] [dict get $walk marked]]
        if {![dict get $walk left]} {
            if {![llength $seen]} {
                return [list [unchecked UNTESTED $name "the walk came to no LC_VISIT" $facts]]
            }
            set expected [lrange $expected 0 [llength $seen]-1]
        }
        set failure {}
        if {$expected ne $seen} {
            lassign [lmap path [list $expected $seen] {string cat "lines " [join $path ", "]}] expected seen
            set failure [failure "wrong line" $expected $seen \
                message "the thread passed $expected, and next visited $seen" \
                route [list [list reach $spot [dict get $walk group focus] 0] delete \
                    {*}[lmap command [dict get $walk stepping] {list command $command}] \
                    {*}[lrepeat [dict get $walk taken] {step next}]]]
        }
        return [list [result $name $failure $facts]]
    }

    # Those of LINES that are MARKED.  A debugger may come back to a line after a call on it.
    proc only_marked {lines marked} {
        set path {}
        foreach line $lines {
            if {$line in $marked && $line ne [lindex $path end]} {
                lappend path $line
            }
        }
        return $path
    }
}
