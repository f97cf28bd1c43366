# When stops are too slow for every site to get one, the sampler steps one warp from line to line.  The breakpoints stay
# set, so passes are counted as at any other stop.
#
# On a full GPU, a step over a plain line takes a seventh of the time of a stop.  One over a call may take seconds.

lc::need audit/sampler.tcl

oo::define lc::audit::Sampler {
    # `trail` has the addresses that steps have left since the last new site.  All steps have taken `step_time`, and
    # `step_finds` of them have led to a new site.  `texts` has the lines of each file with a site.
    variable trail step_time step_finds texts

    # Steps start at a STOP that IS_NEWS, and go on until they come round a loop.
    method ShouldStep {stop is_news} {
        set is_stepping [dict exists $stop only_block]
        incr step_finds [expr {$is_stepping && $is_news}]
        if {$is_news} {
            set trail {}
        }
        return [expr {
            $may_step && ($is_news || $is_stepping) && $here ne "" && [dict get $here pc] ni $trail && [my StepsPay]
            && [my IsPlainLine $here] && ![llength [lc::filter number $gathered {[dict exists $armed $number]}]]
        }]
    }

    # The first stops are slow on any GPU, and so is the first step in each function.
    method StepsPay {} {
        return [expr {
            [llength $costs] >= 3 && [my Spare] < 0 && [incr step_time 0] < ($step_finds + 5) * [my StopCost]
        }]
    }

    # Whether FRAME is on a line of the user's that has no call and no `while`.
    method IsPlainLine {frame} {
        if {![info exists texts]} {
            set texts [dict create]
            foreach file [lsort -unique [lc::pluck file [dict values $sites]]] {
                dict set texts $file [split [lc::text::read_file $file] \n]
            }
        }
        foreach file [lc::filter file [dict keys $texts] {[lc::spot::is_in_file $frame $file]}] {
            set code [lindex [dict get $texts $file] [dict get $frame line]-1]
            regsub -all {//.*|\m(?:for|if|switch|return)\M} $code ";" code
            return [expr {![regexp {\w\s*(?:<[^()]*>\s*)?\(} $code]}]
        }
        return 0
    }

    # A step never ends if its warp waits for another block.  That is no fault of the debugger's.
    method Step {} {
        lappend trail [dict get $here pc]
        set began [clock milliseconds]
        try {
            return [$session move advance_warp [expr {4000 + 3 * [my StopCost]}]]
        } trap {LANECHECK ABORT hang} {message} - trap {LANECHECK ABORT refused} {message} {
            throw {LANECHECK STEP_FAILED} $message
        } finally {
            incr step_time [expr {[clock milliseconds] - $began}]
        }
    }
}
