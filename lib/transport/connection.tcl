# One debugger process on pipes: what MI and DAP have in common.  A subclass has the method LastWords, which says
# what a hung debugger has last complained of.

oo::class create lc::Connection {
    variable channel observer patience remarks complaints

    constructor {command directory notify {errors 1}} {
        lc::transcript::add "\$ [lc::text::shell_line $command]\n"
        set patience [lc::patience_ms]
        set channel [lc::process::start $command $directory [lc::process::new_tag] $errors]
        set observer $notify
        lassign {} remarks complaints
    }

    destructor {
        if {[info exists channel]} {
            lc::process::stop $channel
        }
    }

    # The latest lines that the debugger meant for a person.
    method remarks {} {
        return $remarks
    }

    # The first few errors of the debugger's extensions.
    method complaints {} {
        return [lmap text [dict keys $complaints] {string trim [string map {&\" "" \\n\" " " \\\" \"} $text]}]
    }

    # From now on, the debugger counts as hung after MILLISECONDS at the latest.
    method limit_waits {milliseconds} {
        set patience [expr {min($patience, $milliseconds)}]
    }

    # The same only while SCRIPT runs.
    method within {milliseconds script} {
        set usual $patience
        my limit_waits $milliseconds
        try {
            return [uplevel 1 $script]
        } finally {
            set patience $usual
        }
    }

    # The share of one core that the debugger uses, over a moment.  The program has a process group of its own.
    method processor_share {} {
        set ticks [lmap pause {300 0} {
            set sum 0
            foreach path [glob -nocomplain {/proc/[0-9]*/stat}] {
                if {![catch {split [regsub {.*\) } [lc::text::read_file $path] ""]} fields]} {
                    incr sum [expr {[lindex $fields 2] eq [pid $channel] \
                        ? [lindex $fields 11] + [lindex $fields 12] : 0}]
                }
            }
            after $pause
            set sum
        }]
        return [expr {([lindex $ticks 1] - [lindex $ticks 0]) / 30.0}]
    }

    method Remark {text} {
        # A hook's error is told in the line after the one that announces it.
        set is_told [string match "*Error while running hook*" [lindex $remarks end]]
        if {($is_told || [string match "*Python Exception*" $text]) && [dict size $complaints] < 20} {
            dict set complaints [expr {$is_told ? "[lindex $remarks end]$text" : $text}] 1
        }
        if {[llength [lappend remarks $text]] > 200} {
            set remarks [lrange $remarks end-100 end]
        }
    }

    # Gives a debugger that has been asked to leave the time to release the device in good order.
    method AwaitEnd {} {
        set deadline [expr {[clock milliseconds] + min($patience, 5000)}]
        while {![eof $channel] && [lc::process::await $channel $deadline]} {
            read $channel 65536
        }
    }

    # Waits for more output, and ends the session if none can come before DEADLINE.
    method Wait {deadline purpose} {
        if {[eof $channel]} {
            my Died $purpose
        }
        if {[chan pending input $channel] > 64000000} {
            lc::abort garbage "the debugger wrote a line of more than 64 MB"
        }
        if {![lc::process::await $channel $deadline]} {
            lc::abort hang "waited [format %g [expr {$patience / 1000.0}]] s for $purpose" [my LastWords]
        }
    }

    # The debugger's last lines tell why it died: an internal error, or a signal and its own backtrace.
    method Died {purpose} {
        set ending [lc::process::ending $channel]
        unset channel
        set ending [expr {[string is integer $ending] ? "exit status $ending" : "signal $ending"}]
        set said [my remarks]
        set first [lsearch -regexp $said {internal(?:-error| problem)|[Ff]atal signal|received a SIG|terminate called}]
        set cause [expr {$first < 0 ? "" : ": [lindex [split [lindex $said $first] \n] 0]"}]
        lc::abort crash "the debugger died ($ending) while the kit waited for $purpose[lc::text::shorten $cause]" \
            [lc::text::shorten [join [list $ending {*}[expr {$first < 0 ? {} : [lrange $said $first end]}]] "; "] 4000]
    }
}
