# The faults that the programs of gdb.release commit on request, with what is true of each by construction.

# Each row has a site, its fault, the marks of its line and of the calls that lead there, and their functions.
set release_faults {
    kinds.cu {
        load illegal-address load kinds
        store illegal-address store kinds
        atomic illegal-address atomic kinds
        misaligned misaligned-address misaligned kinds
        shared illegal-address shared kinds
        local illegal-address local kinds
        assertion assert assertion kinds
        trap trap trap kinds
    }
    places.cu {
        inlined illegal-address {inlined calls_outer} {outer places}
        nested illegal-address {nested calls_inner calls_outer} {inner outer places}
        called illegal-address {called calls_callee} {callee places}
        inlined_in_called illegal-address {inlined_in_called calls_piece calls_callee} {piece callee places}
        called_from_inlined illegal-address {called_from_inlined calls_leaf calls_relay} {leaf relay places}
        then_arm illegal-address then_arm places
        else_arm illegal-address else_arm places
        loop illegal-address loop places
        last illegal-address last places
    }
    launches.cu {
        graph illegal-address graph second_node
        only illegal-address only one_line
    }
}

# Has SOURCE commit each of SITES in turn, or all of them, and checks the fault with OPTIONS.
proc check_release_faults {source sites args} {
    foreach {site fault marks functions} [dict get $::release_faults $source] {
        # AMD's GPUs allow a misaligned access, and drop one past the memory of a block or a thread.
        set needs_nvidia [expr {$site in {misaligned shared local}}]
        if {($sites ne "all" && $site ni $sites) || ($needs_nvidia && ![holds {vendor_knows misaligned_fault}])} {
            continue
        }
        # The thread lies in neither the first block nor the first warp, and is not its warp's first.
        set thread [list 1 [expr {$site eq "else_arm" ? 70 : 69}]]
        debug $source -optimize release -args [list $site {*}$thread] -name $site {
            check_fault $fault -at [lindex $marks 0] -calls [lrange $marks 1 end] -functions $functions \
                -kernel [lindex $functions end] -thread $thread {*}$args
        }
    }
}
