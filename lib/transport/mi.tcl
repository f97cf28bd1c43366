# One debugger process, spoken to over GDB/MI on pipes.

lc::need transport/connection.tcl

oo::class create lc::MiConnection {
    superclass lc::Connection
    variable channel token stops console observer patience partial bytewise untranscribed remarks has_begun sent_ahead
    # `is_eager` holds while all commands are sent ahead.  `last_stop` has the text and the results of the last stop.
    variable is_eager last_stop
    # Since the program was resumed: the threads that GDB said would run, and whether any thread has ended.
    variable resumed has_lost_thread

    # NOTIFY is called with the class and the unparsed results of each "=" notification.
    constructor {command directory notify} {
        next $command $directory $notify
        set bytewise [lc::setting READ1]
        set token 0
        set has_begun 0
        set is_eager 0
        lassign {} last_stop console partial untranscribed sent_ahead
        my forget_stops
    }

    destructor {
        next
        my Transcribe
    }

    method quit {} {
        catch {
            my send -gdb-exit
            my AwaitEnd
        }
    }

    # Sends COMMANDS, and does not wait for their replies.
    method send {args} {
        set is_eager 0
        set text ""
        foreach command $args {
            append text [incr token] $command \n
        }
        append untranscribed $text
        # If the debugger has died, waiting for its reply says so.
        catch {puts -nonewline $channel $text; flush $channel}
    }

    # Sends COMMANDS, which the next batches are going to ask for in this order.  Those then only wait for the replies.
    method send_ahead {commands} {
        my send {*}[set sent_ahead $commands]
        set is_eager [expr {!$bytewise}]
    }

    # Sends all COMMANDS at once.  Each reply is a dictionary of class (done, running, error ...),
    # results, and the console text that came with it.
    method batch {commands} {
        set awaited [expr {$token - [llength $sent_ahead]}]
        if {![llength $sent_ahead]} {
            my send {*}$commands
        } elseif {[lrange $sent_ahead 0 [llength $commands]-1] eq [list {*}$commands]} {
            set sent_ahead [lrange $sent_ahead [llength $commands] end]
        } else {
            error "$commands is asked for, but $sent_ahead has been sent ahead"
        }
        lmap command $commands {
            set console ""
            set deadline [expr {[clock milliseconds] + $patience}]
            lassign [my Split [my Receive [incr awaited]^ $command $deadline]] class results
            # cuda-gdb 12.4 answers some commands with a bare string, where MI has names and values.
            if {[string index $results 0] eq "\""} {
                set results text=$results
            }
            dict create class $class results [my Parse $results] console [my Console]
        }
    }

    # The results of the next *stopped record.  GDB sends none if a thread ends in the middle of its step, or while
    # it runs alone.  So it is asked, if it falls silent after a thread's end, and the reason is then thread-exited.
    method await_stop {{is_step 0}} {
        my Transcribe
        set deadline [expr {[clock milliseconds] + $patience}]
        while {![llength $stops]} {
            set now [clock milliseconds]
            if {
                !$has_lost_thread || (!$is_step && $resumed in {"" all}) || $now >= $deadline
                || [lc::process::await $channel [expr {$now + 500}]]
            } {
                my Receive "" "the program to stop" $deadline
            } elseif {[my HasGivenUp $is_step] && ![llength $stops]} {
                return {reason thread-exited}
            }
        }
        set stops [lassign $stops stop]
        return $stop
    }

    # Whether the thread in focus has gone, and no other will bring a stop.  In non-stop mode, the others run on
    # whatever becomes of a step.
    method HasGivenUp {is_step} {
        lassign [my batch -thread-info] reply
        set results [dict get $reply results]
        set threads [lc::get $results threads]
        return [expr {
            [llength $threads] && [lc::get $results current-thread-id] ni [lc::pluck id $threads]
            && ("running" ni [lc::pluck state $threads] || ($is_step && $resumed ne "all"))
        }]
    }

    # The latest lines that the debugger meant for a person: console and log text, and all that is not MI.
    method remarks {} {
        lmap line $remarks {
            if {[regexp {^[~&]"} $line] && ![catch {lc::mi::parse text=[string range $line 1 end]} parsed]} {
                set line [dict get $parsed text]
            }
            string trim $line
        }
    }

    # Forgets stops that nobody waited for, such as the one that comes with attaching.
    method forget_stops {} {
        lassign {{} "" 0} stops resumed has_lost_thread
    }

    # Handles lines up to one that starts with AWAITED, and returns the rest of that line.
    method Receive {awaited purpose deadline} {
        set length [string length $awaited]
        while {1} {
            if {[set line [my Line $deadline $purpose]] eq "(gdb) "} {
                set has_begun 1
                if {$awaited eq ""} {
                    return
                }
                continue
            }
            if {[string length [append untranscribed $line \n]] > 65536} {
                my Transcribe
            }
            # Before the first prompt or reply, a wrapper script or a launcher may print anything.
            set has_begun [expr {$has_begun || [string match 1^* $line]}]
            switch -- [expr {$has_begun ? [string index $line 0] : ""}] {
                = {
                    set has_lost_thread [expr {$has_lost_thread || [string match =thread-exited,* $line]}]
                    {*}$observer {*}[my Split [string range $line 1 end]]
                }
                * {
                    if {[string match ?stopped* $line]} {
                        if {$line ne [lindex $last_stop 0]} {
                            set last_stop [list $line [my Parse [string range $line 9 end]]]
                        }
                        lappend stops [lindex $last_stop 1]
                    } elseif {$resumed eq ""} {
                        regexp {^.running,thread-id="(\w+)"} $line - resumed
                    }
                }
                ^ - 1 - 2 - 3 - 4 - 5 - 6 - 7 - 8 - 9 {}
                default {
                    my Remark $line
                    if {$has_begun && [string match ~\"* $line] && [string length $console] < 16000000} {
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
            lc::abort garbage "the debugger's output is not MI ($reason): [lc::text::shorten $results]" \
                [lc::text::shorten $results]
        }
    }

    method Transcribe {} {
        lc::transcript::add $untranscribed[set untranscribed ""]
    }

    # What the debugger has complained of, if that is the last thing that it said to a person.
    method LastWords {} {
        return [expr {[string match &* [lindex $remarks end]] ? [lindex [my remarks] end] : ""}]
    }

    method Split {record} {
        set comma [string first , $record,]
        return [list [string range $record 0 $comma-1] [string range $record $comma+1 end]]
    }

    method Line {deadline purpose} {
        # To fall asleep and wake up takes Tcl longer than the next answer does at a hot line.
        set polls [expr {$is_eager && [clock milliseconds] < $deadline ? 300 : 0}]
        while {[incr polls -1] >= 0} {
            if {[gets $channel line] >= 0} {
                return $line
            }
        }
        while {[clock milliseconds] >= $deadline || ($bytewise ? [my ByteByByte line] : [gets $channel line]) < 0} {
            my Wait $deadline $purpose
        }
        return $line
    }

    # Like `gets`, with a read for each character.
    method ByteByByte {line_name} {
        upvar 1 $line_name line
        while {[set character [read $channel 1]] ni {"" "\n"}} {
            append partial $character
        }
        return [expr {$character eq "" ? -1 : [string length [set line $partial[set partial ""]]]}]
    }
}
