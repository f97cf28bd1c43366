# After a hang or a crash, tells a sick device from a faulty debugger.

namespace eval lc::health {
    # Ends the run on this board if its device no longer answers as it did at the start.
    proc require_device {failure} {
        set board $::lc::current
        if {[lc::get $failure kind] ni {hang crash} || ![llength [dict get $board device ids]]} {
            return
        }
        try {
            set ids [dict get [vendor find_device] ids]
        } trap {LANECHECK CANNOT_TEST} {} {
            set ids {}
        }
        if {$ids ne [dict get $board device ids]} {
            set reason "the device stopped answering, so the debugger is not blamed"
            dict set ::lc::probe::cache [dict get $board name] lacks [list $reason]
            lc::records::add {type sick}
            lc::cannot_test "[dict get $failure message]; $reason"
        }
    }
}
