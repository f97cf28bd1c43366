# Moves one warp while the rest of the device stands still.
#
# On a device that is full of warps, a `continue` and a list of all warps take most of a second.  A step moves only the
# warp in focus, and at a barrier its block.  But cuda-gdb may resume the whole device to get over a call, and does not
# say so.  A block that stands by shows whether it has.

lc::need debuggers/cuda-gdb.tcl

oo::define lc::adapter::cuda-gdb {
    # `last_rows` has every warp, as they were last listed.
    variable last_rows

    method can_advance_warp {} {
        return 1
    }

    method advance_warp {milliseconds} {
        set own [my BlockFilter [dict get [my DeviceFocus] CudaFocus]]
        set bystander [my Bystander $own]
        set before [my WarpsIn $bystander]
        my StepDivergentLanes off
        set stop [[my connection] within $milliseconds {my execute -exec-next}]
        if {![dict exists $stop record CudaFocus] || [dict get $stop reason] eq "signal"} {
            return $stop
        }
        dict set stop is_on_gpu 1
        if {[my BlockFilter [dict get $stop record CudaFocus]] eq $own && [my WarpsIn $bystander] eq $before} {
            dict set stop only_block $own
        }
        return $stop
    }

    method BlockFilter {row} {
        return "kernel [dict get $row kernel] block [dict get $row blockIdx]"
    }

    # The filter for a block other than OWN, if there is one.
    method Bystander {own} {
        foreach row $last_rows {
            if {[my BlockFilter $row] ne $own} {
                return [my BlockFilter $row]
            }
        }
    }
}
