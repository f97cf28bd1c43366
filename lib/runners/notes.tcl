# What a live session learns from its program and not from the debugger.  A playback has no program, so this
# is kept in notes.txt beside the transcript, as a list of subjects and values.

oo::class create lc::NotingSession {
    variable has_run

    # The last run's output stays in its own files.
    method forget_run {} {
        if {[info exists has_run]} {
            my Note output [list [my printed] [[my output] record]]
        }
        set has_run 1
        next
    }

    method run_alone {} {
        return [my Note alone [next]]
    }

    method status_alone {} {
        return [my Note status [next]]
    }

    method await_exit {} {
        return [my Note exit [next]]
    }

    method Note {subject value} {
        set channel [open [file join [my folder] notes.txt] a]
        fconfigure $channel -encoding utf-8
        puts $channel [list $subject $value]
        close $channel
        return $value
    }
}
