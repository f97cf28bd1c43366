# What tests of OpenMP and OpenACC offload need to know of the toolchain.

namespace eval lc::condition {
    # Inside `debug` only.
    proc device_memory {} {
        return [list [lc::trace::expects_device] "offloaded code shares the host's memory"]
    }
}

# check_lanes for a parallel region, with a FORMULA over OpenMP's "team" and "thread".  Where a
# thread is a whole warp, all its lanes must be there.  A board with no lanes has nothing to check.
proc check_threads {formula} {
    if {![holds lanes]} {
        return
    }
    set whole_warp [expr {[lc::session::get spec model] in [lc::session::get toolchain thread_is_warp]}]
    set formula [regsub -all {\mteam\M} $formula bid]
    check_lanes [regsub -all {\mthread\M} $formula [expr {$whole_warp ? "(tid / width)" : "tid"}]]
}
