# One debugger process, spoken to over GDB/MI on pipes.

oo::class create lc::MiConnection {
    variable channel token stops console observer patience partial bytewise

    # OBSERVER is called with the class and unparsed results of each "=" notification.
    constructor {command directory notify} {
        lc::transcript::add "\$ [lc::text::shell_line $command]\n"
        set patience [lc::patience_ms]
        set bytewise [lc::setting READ1]
        set channel [lc::process::start $command $directory]
        set observer $notify
        set token 0
        lassign {} stops console partial
    }

    destructor {
        if {[info exists channel]} {
            lc::process::stop $channel
        }
    }

    # Asks the debugger to leave, so that it releases the device in good order.
    method quit {} {
        catch {
            my Send -gdb-exit
            set deadline [expr {[clock milliseconds] + min($patience, 5000)}]
            while {![eof $channel] && [lc::process::await $channel $deadline]} {
                read $channel 65536
            }
        }
    }

    # Sends all COMMANDS at once.  Each reply is a dictionary of class (done, running, error ...),
    # results, and the console text that came with it.
    method batch {commands} {
        set awaited $token
        my Send {*}$commands
        lmap command $commands {
            incr awaited
            set console ""
            set deadline [expr {[clock milliseconds] + $patience}]
            while {[set reply [my Receive $deadline $command $awaited]] eq ""} {}
            set reply
        }
    }

    # The results of the next *stopped record, with the console text before it under "console".
    method await_stop {} {
        set deadline [expr {[clock milliseconds] + $patience}]
        while {![llength $stops]} {
            my Receive $deadline "the program to stop" none
        }
        set stops [lassign $stops stop]
        return [dict replace $stop console $console]
    }

    # Forgets stops that nobody waited for, such as the one that comes with attaching.
    method forget_stops {} {
        set stops {}
    }

    method Send {args} {
        set text ""
        foreach command $args {
            append text [incr token] $command \n
        }
        lc::transcript::add $text
        if {[catch {puts -nonewline $channel $text; flush $channel}]} {
            lc::abort crash "the debugger died before [lindex $args 0]"
        }
    }

    # Handles one line, and returns the reply if it is the one to the AWAITED token.
    method Receive {deadline purpose awaited} {
        set line [my Line $deadline $purpose]
        if {$line eq "(gdb) "} {
            return
        }
        lc::transcript::add $line\n
        try {
            switch -glob -- $line {
                =* {
                    {*}$observer {*}[my Split [string range $line 1 end]]
                }
                {\*stopped*} {
                    lappend stops [lc::mi::parse [string range $line 9 end]]
                }
                ~\"* {
                    if {[string length $console] < 16000000} {
                        append console [dict get [lc::mi::parse text=[string range $line 1 end]] text]
                    }
                }
                default {
                    set prefix $awaited^
                    set length [string length $prefix]
                    if {[string equal -length $length $prefix $line]} {
                        lassign [my Split [string range $line $length end]] class results
                        return [dict create class $class results [lc::mi::parse $results] \
                            console $console]
                    }
                }
            }
        } trap {LANECHECK MI_SYNTAX} {reason} {
            lc::abort garbage "the debugger's output is not MI ($reason): [lc::text::shorten $line]"
        }
        return
    }

    method Split {record} {
        set comma [string first , $record,]
        return [list [string range $record 0 $comma-1] [string range $record $comma+1 end]]
    }

    method Line {deadline purpose} {
        while {[clock milliseconds] < $deadline} {
            if {$bytewise} {
                while {[set character [read $channel 1]] ni {"" "\n"}} {
                    append partial $character
                }
                if {$character eq "\n"} {
                    return $partial[set partial ""]
                }
            } elseif {[gets $channel line] >= 0} {
                return $line
            }
            if {[eof $channel]} {
                lc::abort crash "the debugger died while the kit waited for $purpose"
            }
            if {[chan pending input $channel] > 64000000} {
                lc::abort garbage "the debugger wrote a line of more than 64 MB"
            }
            lc::process::await $channel $deadline
        }
        lc::abort hang "waited [format %g [expr {$patience / 1000.0}]] s for $purpose"
    }
}
