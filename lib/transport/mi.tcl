# One debugger process, spoken to over GDB/MI on pipes.

oo::class create lc::MiConnection {
    variable channel token stops console observer patience partial bytewise routine untranscribed

    # OBSERVER is called with the class and unparsed results of each "=" notification.
    constructor {command directory notify} {
        lc::transcript::add "\$ [lc::text::shell_line $command]\n"
        set patience [lc::patience_ms]
        set bytewise [lc::setting READ1]
        set channel [lc::process::start $command $directory]
        set routine [lc::MiRoutine create routine]
        set observer $notify
        set token 0
        lassign {} stops console partial untranscribed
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
            my Transcribe
            set deadline [expr {[clock milliseconds] + min($patience, 5000)}]
            while {![eof $channel] && [lc::process::await $channel $deadline]} {
                read $channel 65536
            }
        }
    }

    # Sends all COMMANDS at once.  Each reply is a dictionary of class (done, running, error ...),
    # results, and the console text that came with it.
    method batch {commands} {
        set awaited [expr {$token - [$routine count_ahead]}]
        if {![$routine has_sent $commands]} {
            my Send {*}$commands
        }
        set replies [lmap command $commands {
            set console ""
            lassign [my Split [my Receive [incr awaited]^ $command]] class results
            dict create class $class results [my Parse $results] console [my Console]
        }]
        my Transcribe
        return $replies
    }

    # The results of the next *stopped record, with the console text before it under "console".
    method await_stop {} {
        if {![llength $stops]} {
            my Receive *stopped "the program to stop"
        }
        my Transcribe
        set stops [lassign $stops stop]
        return [dict replace $stop console [my Console]]
    }

    # What is asked at this stop may be sent unasked at the next one like it; see MiRoutine.
    method allow_routine {} {
        $routine allow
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
        append untranscribed $text
        if {[catch {puts -nonewline $channel $text; flush $channel}]} {
            my Abort crash "the debugger died before [lindex $args 0]"
        }
    }

    # Handles lines up to one that starts with AWAITED, and returns the rest of that line.
    # The debugger is idle from a stop until it has been answered, so other work is put off.
    method Receive {awaited purpose} {
        set deadline [expr {[clock milliseconds] + $patience}]
        set length [string length $awaited]
        while {1} {
            set line [my Line $deadline $purpose]
            if {$line eq "(gdb) "} {
                continue
            }
            if {[string length [append untranscribed $line \n]] > 65536} {
                my Transcribe
            }
            switch -glob -- $line {
                =* {
                    {*}$observer {*}[my Split [string range $line 1 end]]
                }
                {\*stopped*} {
                    if {[llength [set usual [$routine stopped $line]]]} {
                        my Send {*}$usual
                    }
                    lappend stops [my Parse [string range $line 9 end]]
                }
                ~\"* {
                    if {[string length $console] < 16000000} {
                        append console [string range $line 1 end] ,
                    }
                }
            }
            if {[string equal -length $length $awaited $line]} {
                return [string range $line $length end]
            }
        }
    }

    method Console {} {
        if {$console ne ""} {
            return [join [dict get [my Parse "text=\[$console\]"] text] ""]
        }
    }

    method Parse {results} {
        try {
            return [lc::mi::parse $results]
        } trap {LANECHECK MI_SYNTAX} {reason} {
            my Abort garbage "the debugger's output is not MI ($reason): [lc::text::shorten $results]"
        }
    }

    method Transcribe {} {
        lc::transcript::add $untranscribed[set untranscribed ""]
    }

    method Abort {kind message} {
        my Transcribe
        lc::abort $kind $message
    }

    method Split {record} {
        set comma [string first , $record,]
        return [list [string range $record 0 $comma-1] [string range $record $comma+1 end]]
    }

    # Most lines come sooner than Tcl's event loop would wake, so it polls for a moment first.
    method Line {deadline purpose} {
        set polled_until [expr {[clock microseconds] + 600}]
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
                my Abort crash "the debugger died while the kit waited for $purpose"
            }
            if {[chan pending input $channel] > 64000000} {
                my Abort garbage "the debugger wrote a line of more than 64 MB"
            }
            if {[clock microseconds] > $polled_until} {
                lc::process::await $channel $deadline
            }
        }
        my Abort hang "waited [format %g [expr {$patience / 1000.0}]] s for $purpose"
    }
}
