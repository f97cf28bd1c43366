# What one debugger session said and heard.  It goes to a file of its own and to gdb.log.

namespace eval lc::transcript {
    variable channel ""
    variable room 0
    # A flooding debugger must not fill the disk.
    variable most_characters 64000000

    proc begin {path} {
        variable channel [open $path w]
        variable most_characters
        variable room $most_characters
        fconfigure $channel -encoding utf-8
    }

    proc add {text {to_log 1}} {
        variable channel
        variable room
        if {$room <= 0} {
            return
        }
        if {[incr room -[string length $text]] <= 0} {
            set text "\[the transcript is cut here\]\n"
        }
        puts -nonewline $channel $text
        if {$to_log} {
            send_log -- $text
        }
    }

    proc end {} {
        variable channel
        variable room 0
        if {$channel ne ""} {
            close $channel[set channel ""]
        }
    }
}
