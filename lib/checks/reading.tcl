# Asks the debugger about the threads of one group, in one batch.

namespace eval lc::reading {
    # Expressions of reference type, for which MI prints only an address.
    variable references {}

    # WANTED lists, for each thread, the thread and its reads: {value EXPRESSION FRAME},
    # {stack ?FIRST?}, frame or {command TEXT}.  Returns for each thread its answers, in the same order.  An answer is
    # "ok" or "error", and the text, frames or message.
    proc gather {wanted} {
        variable references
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
        set again {}
        set answers [lmap {thread reads} $wanted {
            set refusal [Take $replies next [expr {[llength $reads] ? [llength [dict get $thread select]] : 0}]]
            lmap read $reads {
                set own [Take $replies next [llength [Commands $read]]]
                set answer [Answer $read [concat [lsearch -all -inline -index 1 $refusal error] $own]]
                if {[lindex $read 0] eq "value" && [regexp {^(?:\(.*\) )?@0x[[:xdigit:]]+$} [lindex $answer 1]]} {
                    dict set again [lindex $read 1] 1
                }
                set answer
            }
        }]
        set again [dict remove $again {*}[dict keys $references]]
        if {![dict size $again]} {
            return $answers
        }
        set references [dict merge $references $again]
        try {
            return [Reread $wanted $answers]
        } finally {
            set references [dict remove $references {*}[dict keys $again]]
        }
    }

    # Reads references again through their address, leaving the other answers as they are.
    proc Reread {wanted answers} {
        variable references
        set selected [concat {*}[lmap {thread reads} $wanted {
            list $thread [lmap read $reads {
                expr {[lindex $read 0] eq "value" && [dict exists $references [lindex $read 1]] ? $read : [continue]}
            }]
        }]]
        lmap {- reads} $wanted {- repeated} $selected first $answers second [gather $selected] {
            lmap read $reads answer $first {
                set index [lsearch -exact $repeated $read]
                expr {$index < 0 ? $answer : [lindex $second $index]}
            }
        }
    }

    proc Take {replies next_name count} {
        upvar 1 $next_name next
        return [lrange $replies $next [incr next $count]-1]
    }

    proc Commands {read} {
        variable references
        lassign $read type text frame
        switch -- $type {
            stack {return [list "-stack-list-frames [expr {$text eq "" ? 0 : $text}] 255"]}
            frame {return -stack-info-frame}
            command {return [list [lc::mi::console $text]]}
        }
        if {[dict exists $references $text]} {
            set text "*&($text)"
        }
        set command "-data-evaluate-expression [lc::mi::quote $text]"
        if {$frame} {
            return [list "-stack-select-frame $frame" $command "-stack-select-frame 0"]
        }
        return [list $command]
    }

    proc Answer {read replies} {
        foreach reply $replies {
            switch -- [dict get $reply class] {
                error {return [list error [lc::get [dict get $reply results] msg]]}
                running {lc::bad_input "the command \"[lindex $read 1]\" lets the program run; use a step"}
            }
        }
        set reply [lindex $replies [expr {[llength $replies] / 2}]]
        switch -- [lindex $read 0] {
            value {return [list ok [lc::get [dict get $reply results] value]]}
            stack {return [list ok [lc::session::debugger stack_of [dict get $reply results]]]}
            frame {return [list ok [lc::session::debugger frame_of [lc::get [dict get $reply results] frame]]]}
            command {return [list ok [dict get $reply console]]}
        }
    }
}
