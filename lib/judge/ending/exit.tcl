# Judges how a program ends.  The rules are those fields of a case that come from the session.

namespace eval lc::judge {
    proc show_stop {stop} {
        switch -- [dict get $stop reason] {
            exit {return "exit status [dict get $stop status]"}
            signal {return "signal [dict get $stop signal]"}
            thread-exit {return "the end of the thread"}
            default {return [lc::spot::show_frame [dict get $stop frame]]}
        }
    }

    # What STOP, the end of a run, and the program's OUTPUT say of why a line had no stop.
    proc early_end {stop output} {
        set last [string trim [string range [string trimright $output] end-200 end]]
        set said [expr {$last eq "" ? "" : ", after it printed \"[lindex [split $last \n] end]\""}]
        return "the program ended with [show_stop $stop]$said"
    }

    # Nothing if STOP is an exit with STATUS, which may be "any".  OUTPUT is what the program printed.
    proc exit_failure {stop status output} {
        if {[dict get $stop reason] ne "exit" || $status ni [list any [dict get $stop status]]} {
            set said [lc::text::shorten [string trim $output]]
            return [failure "wrong exit" [expr {$status eq "any" ? "an exit" : "exit status $status"}] \
                [show_stop $stop] route run message "the program ended with [show_stop $stop]. $said"]
        }
    }

    # Nothing if the program has ended at STOP as it does with no debugger, where its status is ALONE.
    proc changed_outcome {stop alone} {
        if {[lc::get $stop status] ne $alone} {
            set expected [expr {$alone eq "timeout" ? "no end" : "exit status $alone"}]
            return [failure "changed outcome" $expected [show_stop $stop] route run \
                message "the program ends with [show_stop $stop] under the debugger, and with $expected alone"]
        }
    }

    # Why the exit status at STOP says nothing, if that is so: a debugger without lanes has had to
    # leave out a command of CASES that is there for its effect, such as a write to one lane's variable.
    proc missing_effect {cases stop} {
        foreach case [expr {[dict get $stop reason] eq "exit" ? $cases : {}}] {
            set visit [lindex [dict get $case visits] 0]
            dict for {name check} [expr {[dict exists $visit group laneless] ? [dict get $case checks] : {}}] {
                if {
                    [dict get $check kind] eq "command" && "[dict get $check text][dict get $check unwanted]" eq ""
                    && [lindex [lc::get [dict get $visit answers] $name] 0] in {"" unsupported}
                } {
                    return "it may depend on the $name, and [dict get $visit group laneless]"
                }
            }
        }
    }

    # Nothing if STOP is FAULT, and its FRAMES show it at SPOT, unless that is empty.  The innermost
    # frame in SPOT's file counts, because an assert or a trap stops in a library.  A debugger that stops
    # just after an access gives the innermost frame the place of the instruction `before` it.
    proc fault_failure {stop frames fault spot} {
        if {$fault ni [list [lc::get $stop signal] [lc::get $stop fault]]} {
            return [failure "wrong fault" $fault [show_stop $stop] route {run stack}]
        }
        if {$spot ne "" && [dict exists [lindex $frames 0] before]} {
            if {[lc::spot::is_at [dict get [lindex $frames 0] before] $spot]} {
                return
            }
        }
        set own [lindex [lc::filter frame $frames {[lc::spot::is_in_file $frame [lindex $spot 0]]}] 0]
        if {$spot ne "" && ($own eq "" || ![lc::spot::is_at $own $spot])} {
            return [failure "wrong line" "$fault at line [lindex $spot 1]" \
                "$fault at [expr {$own eq "" ? "no line of this file" : [lc::spot::show_frame $own]}]" \
                route {run stack}]
        }
    }

    # A user's offload test says of no line where it runs, but some line of CASES must be on the device.
    proc device_results {cases} {
        set visits [concat {*}[lc::pluck visits [lc::filter case $cases {[dict get $case side] ne "host"}]]]
        if {[llength $visits]} {
            set sides [lc::pluck device [lc::pluck group $visits]]
            return [list [result "runs on the device" [expr {1 in $sides ? {} : [host_fallback]}] \
                {subject breakpoint routine 1}]]
        }
    }
}
