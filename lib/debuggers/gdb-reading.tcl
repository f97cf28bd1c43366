# Reads values, stacks and command output from GDB, for many threads in one batch of commands.

lc::need debuggers/gdb.tcl

oo::define lc::adapter::gdb {
    # REQUESTS lists each thread, its frame and its reads.  Returns each thread's answers.
    method read {language requests} {
        set answers [my Ask $language $requests]
        # MI prints only the address of a reference and only the name of an enumerator, so those
        # take a second batch.
        lassign {} again slots
        set row -1
        foreach {thread frame reads} $requests own $answers {
            incr row
            set further {}
            set column -1
            foreach read $reads answer $own {
                incr column
                if {[lindex $answer 2 0] eq "word" && [set next [my FurtherRead $language $read $answer]] ne ""} {
                    lappend further $next
                    lappend slots $row $column [lindex $next 0]
                }
            }
            lappend again $thread $frame $further
        }
        if {[llength $slots]} {
            foreach {row column type} $slots answer [concat {*}[my Ask $language $again]] {
                if {$type eq "referred"} {
                    lset answers $row $column $answer
                } elseif {[lindex $answer 0] eq "ok"} {
                    lset answers $row $column 2 [list enumerator [lindex $answer 1]]
                }
            }
        }
        return $answers
    }

    method FurtherRead {language read answer} {
        lassign $read - expression frame
        set text [lindex $answer 1]
        if {[regexp {^(?:\(.*\) )?@0x\w+$} $text]} {
            return [list referred $expression $frame]
        }
        if {[set number [$language as_number $expression $text]] ne ""} {
            return [list value $number $frame]
        }
    }

    method Ask {language requests} {
        set commands {}
        # For each thread: where the replies to its selection lie, and those to each of its reads.
        set spans {}
        foreach {thread - reads} $requests {
            set selection [expr {[llength $reads] ? [dict get $thread select] : {}}]
            lappend spans [lmap part [list $selection {*}[lmap read $reads {my Commands $read}]] {
                list [llength $commands] [expr {[llength [lappend commands {*}$part]] - 1}]
            }]
        }
        set replies [$mi batch $commands]
        lmap {- - reads} $requests own $spans {
            set refusals [lsearch -all -inline -index 1 [lrange $replies {*}[lindex $own 0]] error]
            lmap read $reads span [lrange $own 1 end] {
                my Answer $language $read [concat $refusals [lrange $replies {*}$span]]
            }
        }
    }

    method Commands {read} {
        lassign $read type text frame
        switch -- $type {
            stack {return [list "-stack-list-frames $text 255"]}
            frame {return -stack-info-frame}
            command {return [list [lc::mi::console $text]]}
            value {set command "-data-evaluate-expression [lc::mi::quote $text]"}
            referred {set command [lc::mi::console "output $text"]}
        }
        if {$frame} {
            return [list "-stack-select-frame $frame" $command "-stack-select-frame 0"]
        }
        return [list $command]
    }

    method Answer {language read replies} {
        foreach reply $replies {
            switch -- [dict get $reply class] {
                error {return [my Refusal $read [lc::get [dict get $reply results] msg]]}
                running {lc::bad_input "the command \"[lindex $read 1]\" lets the program run; use a step"}
            }
        }
        # Of the three replies for another frame, the middle one has the value.
        set reply [lindex $replies [expr {[llength $replies] / 2}]]
        set results [dict get $reply results]
        switch -- [lindex $read 0] {
            value {set text [lc::get $results value]}
            referred {set text [dict get $reply console]}
            command {return [list ok [dict get $reply console]]}
            frame {return [list ok "" [list frames [list [my frame_of [lc::get $results frame]]]]]}
            stack {return [list ok "" [list frames [my stack_of $results]]]}
        }
        return [list ok $text [$language parse_value $text]]
    }

    method Refusal {read message} {
        switch -regexp -- $message {
            {stopped while in a function called from GDB} {
                lc::bad_input "\"[lindex $read 1]\" calls a function that has a checked line"
            }
            {^No symbol|^There is no member|has no component named|has unknown type; cast it} {
                set kind "no such symbol"
            }
            {optimized out|not available} {set kind "optimized out"}
            default {set kind unreadable}
        }
        return [list error $message [list missing $kind]]
    }

    method frame {} {
        return [my frame_of [dict get [my must -stack-info-frame] frame]]
    }

    method frame_of {frame} {
        set frame [dict merge {func "" file "" line "" addr ""} $frame]
        return [dict create function [dict get $frame func] file [dict get $frame file] \
            line [dict get $frame line] pc [dict get $frame addr]]
    }

    method stack_of {results} {
        lmap frame [lc::mi::rows [dict get $results stack]] {my frame_of $frame}
    }
}
