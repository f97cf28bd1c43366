# What ROCgdb does differently from gdb-machine.tcl: a wave's registers, its exceptions, and cores.

lc::need debuggers/rocgdb.tcl

oo::define lc::adapter::rocgdb {
    method missing_features {} {
        my variable mi knows_lanes
        set missing {shared-watchpoints "an AMD GPU watches only addresses that lie in global memory"}
        if {[info exists mi] && [my console "complete set language hip"] eq ""} {
            dict set missing built-in-variables "this debugger does not know the HIP language"
        }
        if {[info exists mi] && !$knows_lanes} {
            dict set missing lane-variables "this debugger has no lane support, so it cannot reach a lane's variables"
        }
        return $missing
    }

    # Each wave has its own bits that enable exceptions.  From gfx12 on, they have their own register.  Before that they
    # are in the mode register, and take effect only while results are not clamped.
    method mode_commands {mode} {
        if {$mode ne "trap-division"} {
            return [next $mode]
        }
        set flags [my console {ptype $mode}]
        if {[regexp {EXCP_EN\.DIV0 @(\d+)} $flags - division] && [regexp {DX10_CLAMP @(\d+)} $flags - clamp]} {
            return [list "set variable \$mode &= ~(1 << $clamp)" "set variable \$mode |= 1 << $division"]
        }
        if {![regexp {FLOAT_DIV0 @(\d+)} [my console {ptype $trap_ctrl}] - division]} {
            lc::skip "the debugger shows no switch for this GPU's exception on a division by zero"
        }
        return [list "set variable \$trap_ctrl |= 1 << $division"]
    }

    # Some GPUs and drivers cannot write a core.
    method write_core {name} {
        try {
            next $name
        } trap {LANECHECK ABORT refused} {message options} {
            if {[regexp {Cannot create an AMDGPU core dump.*} $message reason]} {
                lc::lack $reason
            }
            return -options $options $message
        }
    }

    # An address may start with its address space, as in private_lane#0x20.
    method AddressPattern {} {
        return "(?:\\w+#)?[next]"
    }

    # A vector register is an array with an element for each lane.
    method registers {thread} {
        my focus $thread
        set text [my console "info registers vector"]
        set registers {}
        foreach {- name elements} [regexp -all -inline -line {^(v\d+)\s+\{(.*)\}} $text] {
            set bits [string trim [lindex [split $elements ,] [dict get $thread names lane]]]
            dict set registers $name [expr {entier($bits)}]
        }
        return $registers
    }

    method set_register {thread name value} {
        next $thread "$name\[[dict get $thread names lane]\]" $value
    }
}
