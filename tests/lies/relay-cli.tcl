# Relays the command line between two terminals, one whole answer at a time.

namespace eval relay::cli {
    variable debugger
    variable command ""
    # An answer to give again in place of the next continue.
    variable repeat ""
    variable prompt ""

    proc run {words} {
        variable debugger
        log_user 0
        match_max -d 1000000
        spawn -noecho {*}$words
        set debugger $spawn_id
        # Only the debugger's own terminal may echo, or turn a newline into two characters.
        exec stty raw -echo <@stdin
        set answer ""
        while {1} {
            # A program that runs on gives no prompt, so its output is passed on after a pause.
            expect -timeout 2 -i $::user_spawn_id -re {^([^\n\003]*)\n} {
                Command $expect_out(1,string)
            } -ex \003 {
                exp_send -i $debugger \003
            } eof {
                exit 0
            } -i $debugger -re .+ {
                append answer $expect_out(buffer)
                if {[regexp {(?:gdb|or \[?n\]?)\) $} $answer]} {
                    Answer $answer
                    set answer ""
                }
            } eof {
                Show $answer
                exit 0
            } timeout {
                if {[string match *\n $answer] && [Pass $answer]} {
                    set answer ""
                }
            }
        }
    }

    # Passes on the start of an ANSWER, unless the lie may yet be in it.
    proc Pass {answer} {
        variable command
        if {$command ni {run continue} || [regexp $::lies::stops $answer]} {
            return 0
        }
        Show $answer
        return 1
    }

    proc Show {text} {
        send_user -raw -- $text
    }

    proc Command {line} {
        variable debugger
        variable command $line
        variable repeat
        variable prompt
        if {$line eq "continue" && $repeat ne ""} {
            Show "continue\r\nContinuing.\r\n\r\n[answers::say "no stop" $repeat]"
            set repeat ""
        } elseif {[answers::is_ignored $line]} {
            answers::say $line ignored
            Show $line\r\n$prompt
        } else {
            exp_send -i $debugger -- $line\n
        }
    }

    proc Answer {answer} {
        variable debugger
        variable command
        variable repeat
        variable prompt [lindex [split $answer \n] end]
        if {[regexp -indices -line "^.*(?:$::lies::stops)" $answer span]} {
            set hit [string range $answer [lindex $span 0] end]
            switch -- [answers::reports_of_stop $answer] {
                0 {
                    answers::say $hit "no stop"
                    exp_send -i $debugger continue\n
                    return
                }
                2 {set repeat $hit}
            }
        }
        set truth [string map {\r\n \n} $answer]
        set said [answers::console $command $truth]
        Show [expr {$said eq $truth ? $answer : [string map {\n \r\n} $said]}]
    }
}
