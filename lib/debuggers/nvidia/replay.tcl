# The plain commands of a bug report for cuda-gdb.

lc::need debuggers/cuda-gdb.tcl

oo::define lc::adapter::cuda-gdb {
    method replay_stop {location thread hit} {
        if {![dict exists $thread place]} {
            return [next $location $thread $hit]
        }
        return [list [my BreakIf $location [my ConditionFor $thread]] run {*}[lrepeat $hit continue] \
            {*}[my replay_focus $thread]]
    }

    # The second breakpoint is for a THREAD that does stop.  Without it, no hit at the first would prove little.
    method replay_tally {location thread key} {
        set conditions [list [my ConditionFor $thread]]
        if {$key ne [dict get $thread key]} {
            set conditions [linsert $conditions 0 [my LinearCondition {*}$key]]
        }
        return [list {*}[concat {*}[lmap condition $conditions {
            list [my BreakIf $location $condition] {ignore $bpnum 1000000}
        }]] run "info breakpoints"]
    }

    # Until the kernel is loaded, the debugger does not know threadIdx.
    method BreakIf {location condition} {
        return "break $location -force-condition if $condition"
    }

    method ConditionFor {thread} {
        set coordinates [regexp -all -inline {\d+} [dict get $thread place]]
        return [my thread_condition [lrange $coordinates 0 2] [lrange $coordinates 3 5]]
    }

    method LinearCondition {bid tid} {
        return [join [lmap {index extent number} [list blockIdx gridDim $bid threadIdx blockDim $tid] {
            string cat "$index.x + $extent.x * ($index.y + $extent.y * $index.z) == $number"
        }] " && "]
    }

    method replay_focus {thread} {
        return [list "cuda [dict get $thread place]"]
    }

    method replay_lanes {} {
        return {"info cuda warps" "info cuda lanes"}
    }
}
