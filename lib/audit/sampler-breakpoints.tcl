# Sets and removes the breakpoints of a sample's sites.

lc::need audit/sampler.tcl

oo::define lc::audit::Sampler {
    # Sets the breakpoints: first those of launches, then those in device code, then the rest.  There may not be time
    # for all, so each kind is taken in an order that spreads it evenly over the program.
    method ArmAll {} {
        set most_breakpoints [expr {[$session board lanes] ? 500 : 5000}]
        $session debugger expect_large_program
        set ranked [lmap {number site} $sites {
            list $number [expr {[dict get $site launches] ? -2 : [my SpreadEvenly $number] - [my IsOnGpu $site]}]
        }]
        foreach entry [lrange [lsort -real -index 1 $ranked] 0 $most_breakpoints-1] {
            my Arm [lindex $entry 0] [list line [my Spot [lindex $entry 0]]]
            if {$deadline - [clock milliseconds] < $budget / 2 && [dict size $armed] >= 50} {
                break
            }
        }
    }

    # A rank from 0 to 1.  With multiples of the golden ratio, the lowest ranks always lie evenly among all NUMBERs.
    method SpreadEvenly {number} {
        return [expr {fmod($number * 0.618034, 1)}]
    }

    method IsOnGpu {site} {
        return [expr {[dict get $site device] && [$session board lanes]}]
    }

    method Spot {number} {
        return [list [dict get $sites $number file] [dict get $sites $number line]]
    }

    method Arm {number target} {
        set breakpoint [$session debugger insert_breakpoint $target 0]
        dict set armed $number $breakpoint
        dict set owners $breakpoint $number
        if {![dict exists $visits $number] && ![dict get $sites $number launches]} {
            dict set unseen $number 1
        }
    }

    method Disarm {numbers} {
        $session debugger delete_breakpoints [lmap number $numbers {dict get $armed $number}]
        set armed [dict remove $armed {*}$numbers]
    }

    # Whether the site NUMBER ends, now that its breakpoint has stopped GROUP on another line, where its passes cannot
    # be counted.  Until a kernel is loaded, its breakpoints lie in host code, and may stop there once for its launch.
    method GivesUp {number group} {
        if {![my IsOnGpu [dict get $sites $number]] || [dict get $group gpu]} {
            dict set dropped $number astray
            dict unset unseen $number
        } elseif {[incr host_stops($number)] > 1} {
            my Rest $number
        } else {
            return 0
        }
        return 1
    }

    # A device function may also run on the host.  Its site then rests until the next kernel starts, if it has had no
    # stop there, or else until the next window.
    method Rest {number} {
        if {[dict exists $unseen $number] && ([llength $resting] || [$session debugger stop_at_kernels 1])} {
            lappend resting $number
        }
    }

    method Wake {} {
        $session debugger stop_at_kernels 0
        foreach number [lc::filter number [lsort -unique $resting[set resting {}]] {![dict exists $armed $number]}] {
            my Arm $number [list line [my Spot $number]]
        }
    }
}
