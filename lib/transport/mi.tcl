# One debugger process, spoken to over GDB/MI on pipes.

oo::class create lc::MiConnection {
    variable channel token stops console observer patience partial bytewise untranscribed

    # NOTIFY is called with the class and the unparsed results of each "=" notification.
    constructor {command directory notify} {
        lc::transcript::add "\$ [lc::text::shell_line $command]\n"
        set patience [lc::patience_ms]
        set bytewise [lc::setting READ1]
        set channel [lc::process::start $command $directory]
        set observer $notify
        set token 0
        lassign {} stops console partial untranscribed
    }

    destructor {
        if {[info exists channel]} {
            lc::process::stop $channel
            my Transcribe
        }
    }

    # Asks the debugger to leave, so that it releases the device in good order.
    method quit {} {
        catch {
            my send -gdb-exit
            set deadline [expr {[clock milliseconds] + min($patience, 5000)}]
            while {![eof $channel] && [lc::process::await $channel $deadline]} {
                read $channel 65536
            }
        }
    }

    # Sends COMMANDS, and does not wait for their replies.
    method send {args} {
        set text ""
        foreach command $args {
            append text [incr token] $command \n
        }
        append untranscribed $text
        # If the debugger has died, waiting for its reply says so.
        catch {puts -nonewline $channel $text; flush $channel}
    }

    # Sends all COMMANDS at once.  Each reply is a dictionary of class (done, running, error ...),
    # results, and the console text that came with it.
    method batch {commands} {
        set awaited $token
        my send {*}$commands
        lmap command $commands {
            set console ""
            lassign [my Split [my Receive [incr awaited]^ $command]] class results
            dict create class $class results [my Parse $results] console [my Console]
        }
    }

    # The results of the next *stopped record.
    method await_stop {} {
        my Transcribe
        if {![llength $stops]} {
            my Receive *stopped "the program to stop"
        }
        set stops [lassign $stops stop]
        return $stop
    }

    # Forgets stops that nobody waited for, such as the one that comes with attaching.
    method forget_stops {} {
        set stops {}
    }

    # Handles lines up to one that starts with AWAITED, and returns the rest of that line.
    method Receive {awaited purpose} {
        set deadline [expr {[clock milliseconds] + $patience}]
        set length [string length $awaited]
        while {1} {
            if {[set line [my Line $deadline $purpose]] eq "(gdb) "} {
                continue
            }
            if {[string length [append untranscribed $line \n]] > 65536} {
                my Transcribe
            }
            switch -- [string index $line 0] {
                = {
                    {*}$observer {*}[my Split [string range $line 1 end]]
                }
                * {
                    if {[string match ?stopped* $line]} {
                        lappend stops [my Parse [string range $line 9 end]]
                    }
                }
                ~ {
                    if {[string index $line 1] eq "\"" && [string length $console] < 16000000} {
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
            lc::abort garbage "the debugger's output is not MI ($reason): [lc::text::shorten $results]"
        }
    }

    method Transcribe {} {
        lc::transcript::add $untranscribed[set untranscribed ""]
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
