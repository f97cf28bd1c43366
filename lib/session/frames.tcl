# Finds the frames in what an adapter returns, for the sessions that name lines otherwise than the debugger does.

namespace eval lc::frames {
    # RESULT, which an adapter's OPERATION has returned, with what COMMAND makes of each frame in it.
    proc map {operation result command} {
        switch -- $operation {
            frame - line_before {return [One $result $command]}
            fault_frames - fault_stack {return [All $result $command]}
            start - resume - step - step_warp - interrupt - attach - focused_group {return [Within $result $command]}
            arrivals - chosen_arrivals - arrivals_in_core {return [lmap group $result {Within $group $command}]}
            read {return [lmap answers $result {lmap answer $answers {InAnswer $answer $command}}]}
        }
        return $result
    }

    proc One {frame command} {
        if {[dict exists $frame before]} {
            dict set frame before [{*}$command [dict get $frame before]]
        }
        return [{*}$command $frame]
    }

    proc All {frames command} {
        lmap frame $frames {One $frame $command}
    }

    proc Within {owner command} {
        if {[dict exists $owner frame]} {
            dict set owner frame [One [dict get $owner frame] $command]
        }
        return $owner
    }

    proc InAnswer {answer command} {
        if {[lindex $answer 2 0] eq "frames"} {
            lset answer 2 1 [All [lindex $answer 2 1] $command]
        }
        if {[llength $answer] > 3} {
            lset answer 3 [InAnswer [lindex $answer 3] $command]
        }
        return $answer
    }
}
