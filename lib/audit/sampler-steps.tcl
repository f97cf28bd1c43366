# When stops are too slow for every site to get one, the sampler steps one warp from line to line.  The breakpoints stay
# set, so passes are counted as at any other stop.

lc::need audit/sampler.tcl

oo::define lc::audit::Sampler {
    # Steps start at a STOP that IS_NEWS.  They go on until those since the last new site have cost as much as a stop.
    method ShouldStep {stop is_news} {
        set is_on_the_way [expr {[dict exists $stop only_block] && [clock milliseconds] - $last_news < [my StopCost]}]
        return [expr {
            $may_step && ($is_news || $is_on_the_way) && $is_on_gpu && [my Spare] < 0
            && ![llength [lc::filter number $gathered {[dict exists $armed $number]}]]
        }]
    }

    # A step never ends if its warp waits for another block.  That is no fault of the debugger's.
    method Step {} {
        try {
            return [$session move advance_warp [expr {2000 + 3 * [my StopCost]}]]
        } trap {LANECHECK ABORT hang} {message} - trap {LANECHECK ABORT refused} {message} {
            throw {LANECHECK STEP_FAILED} $message
        }
    }
}
