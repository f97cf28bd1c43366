# MI commands, typed into the console of GDB's DAP server.  The protocol has no word for a warp or a lane, so that
# is how an adapter lists and chooses them.  It stands in for an lc::MiConnection, but nothing may run through it.

oo::class create lc::MiInDap {
    variable client startup

    # The commands in OWN_STARTUP go before the first batch.
    constructor {own_client own_startup} {
        lassign [list $own_client $own_startup] client startup
    }

    method send {args} {
        my batch $args
    }

    method remarks {} {
        return [$client connection remarks]
    }

    method complaints {} {
        return [$client connection complaints]
    }

    method processor_share {} {
        return [$client connection processor_share]
    }

    method limit_waits {milliseconds} {
        $client connection limit_waits $milliseconds
    }

    method quit {} {
        $client connection quit
    }

    method batch {commands} {
        if {[llength [set first $startup]]} {
            set startup {}
            $client await_configuration
            my batch $first
        }
        set numbers [lmap command $commands {
            $client connection send evaluate [list expression [my Typed $command] context repl]
        }]
        lmap command $commands number $numbers {
            try {
                my Reply $command [dict get [$client connection response $number] result]
            } trap {LANECHECK ABORT refused} {- options} {
                dict create class error results [list msg [lindex [dict get $options -errorcode] 3]] console ""
            }
        }
    }

    method Typed {command} {
        if {[regexp {^-interpreter-exec console (".*")$} $command - quoted]} {
            return [dict get [lc::mi::parse text=$quoted] text]
        }
        return "interpreter-exec mi3 [lc::mi::quote $command]"
    }

    method Reply {command text} {
        if {[string match "-interpreter-exec console *" $command]} {
            return [dict create class done results {} console $text]
        }
        if {![regexp -line {^\^(\w+),?(.*)$} $text - class results] || [catch {lc::mi::parse $results} results]} {
            lc::abort garbage "the debugger's console did not answer $command in MI: [lc::text::shorten $text]"
        }
        return [dict create class $class results $results console ""]
    }
}
