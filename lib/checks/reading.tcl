# Asks the debugger about the threads of one group, in one batch.
#
# A read is {value EXPRESSION FRAME}, {type EXPRESSION FRAME}, {stack ?FIRST?}, frame or
# {command TEXT}.  An answer is "ok" or "error", and the text, frames or message; an enumerator's
# number comes third.

namespace eval lc::reading {
    # WANTED lists each thread and its reads.  Returns each thread's answers, in the same order.
    proc gather {wanted} {
        set answers [Ask $wanted]
        lassign {} again slots
        set row -1
        foreach {thread reads} $wanted own $answers {
            incr row
            set further {}
            set column -1
            foreach read $reads answer $own {
                incr column
                if {[set next [FurtherRead $read $answer]] ne ""} {
                    lappend further $next
                    lappend slots [list $row $column [lindex $next 0]]
                }
            }
            lappend again $thread $further
        }
        if {[llength $slots]} {
            foreach slot $slots answer [concat {*}[Ask $again]] {
                lassign $slot row column type
                if {$type eq "referred"} {
                    lset answers $row $column $answer
                } elseif {[lindex $answer 0] eq "ok"} {
                    lset answers $row $column end+1 [lindex $answer 1]
                }
            }
        }
        return $answers
    }

    # For a reference MI prints only the address, and for an enumerator only the name.
    proc FurtherRead {read answer} {
        lassign $read type expression frame
        lassign $answer outcome text
        if {$type ne "value" || $outcome ne "ok" || [string is double $text]} {
            return
        }
        if {[regexp {^(?:\(.*\) )?@0x\w+$} $text]} {
            return [list referred $expression $frame]
        }
        if {[regexp {^[[:alpha:]_][\w:]*$} $text] && $text ni {true false}} {
            return [list value "(long long)($expression)" $frame]
        }
    }

    # The answer to one READ in the first thread of GROUP, without which the session cannot go on.
    proc need {group read} {
        lassign [lindex [Ask [list [lindex [dict get $group threads] 0] [list $read]]] 0 0] outcome answer
        if {$outcome ne "ok"} {
            lc::abort refused "the debugger has no $read for a thread that it lists: $answer"
        }
        return $answer
    }

    proc Ask {wanted} {
        set commands {}
        foreach {thread reads} $wanted {
            if {[llength $reads]} {
                lappend commands {*}[dict get $thread select]
            }
            foreach read $reads {
                lappend commands {*}[Commands $read]
            }
        }
        set replies [[lc::session::debugger connection] batch $commands]
        set next 0
        lmap {thread reads} $wanted {
            set refusals {}
            if {[llength $reads]} {
                set selected [Take $replies next [llength [dict get $thread select]]]
                set refusals [lsearch -all -inline -index 1 $selected error]
            }
            lmap read $reads {
                Answer $read [concat $refusals [Take $replies next [llength [Commands $read]]]]
            }
        }
    }

    proc Take {replies next_name count} {
        upvar 1 $next_name next
        return [lrange $replies $next [incr next $count]-1]
    }

    proc Commands {read} {
        lassign $read type text frame
        switch -- $type {
            stack {return [list "-stack-list-frames [expr {$text eq "" ? 0 : $text}] 255"]}
            frame {return -stack-info-frame}
            command {return [list [lc::mi::console $text]]}
            value {set command "-data-evaluate-expression [lc::mi::quote $text]"}
            referred {set command [lc::mi::console "output $text"]}
            type {set command [lc::mi::console "ptype $text"]}
        }
        if {$frame} {
            return [list "-stack-select-frame $frame" $command "-stack-select-frame 0"]
        }
        return [list $command]
    }

    proc Answer {read replies} {
        foreach reply $replies {
            switch -- [dict get $reply class] {
                error {
                    set message [lc::get [dict get $reply results] msg]
                    if {[string match "*stopped while in a function called from GDB*" $message]} {
                        lc::bad_input "\"[lindex $read 1]\" calls a function that has a checked line"
                    }
                    return [list error $message]
                }
                running {lc::bad_input "the command \"[lindex $read 1]\" lets the program run; use a step"}
            }
        }
        # Of the three replies for another frame, the middle one has the value.
        set reply [lindex $replies [expr {[llength $replies] / 2}]]
        set results [dict get $reply results]
        switch -- [lindex $read 0] {
            value {return [list ok [lc::get $results value]]}
            stack {return [list ok [lc::session::debugger stack_of $results]]}
            frame {return [list ok [lc::session::debugger frame_of [lc::get $results frame]]]}
            command - referred - type {return [list ok [dict get $reply console]]}
        }
    }
}
