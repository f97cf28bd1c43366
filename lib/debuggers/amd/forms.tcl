# Parses the text formats of ROCgdb and AMD's driver.  docs/rocm.md says where each format is defined.

namespace eval lc::amdgpu {
    # "0 2-4" -> {0 2 3 4}
    proc lane_list {text} {
        set lanes {}
        foreach word [regexp -all -inline {\S+} $text] {
            if {![regexp {^(0|[1-9]\d{0,2})(?:-([1-9]\d{0,2}))?$} $word - first last]} {
                lc::abort garbage "not a list of lanes: [lc::text::shorten $text]"
            }
            for {set lane $first} {$lane <= ($last eq "" ? $first : $last)} {incr lane} {
                lappend lanes $lane
            }
        }
        return $lanes
    }

    proc mask_of {lanes} {
        return [tcl::mathop::| {*}[lmap lane $lanes {expr {1 << $lane}}]]
    }

    # Older versions of ROCgdb call a wave a thread.
    proc is_wave {target_id} {
        return [regexp {^AMDGPU (?:Wave|Thread) } $target_id]
    }

    # The parts of a wave's or a lane's target id: dispatch, cluster (empty without clusters),
    # workgroup, and index, which is the wave's number in its workgroup or the lane's work-item.
    proc position {target_id} {
        set triple {\d+,\d+,\d+}
        set pattern [string cat {^AMDGPU \w+ (\d+:\d+:\d+):\d+(?:/\d+)? } \
            "(?:\\(($triple)\\)/)?\\(($triple)\\)" "(/\\d+|\\\[$triple\\\])"]
        if {![regexp $pattern $target_id - dispatch cluster workgroup index]} {
            lc::abort "wrong lanes" "the debugger does not say where in its grid this is: $target_id" $target_id
        }
        return [dict create dispatch $dispatch cluster [split $cluster ,] \
            workgroup [split $workgroup ,] index [split [string trim $index {/[]}] ,]]
    }

    # A GDB condition that the string VARIABLE starts with TEXT.  GDB's string functions need Python, and ROCm's rocgdb
    # runs without Python if it finds no matching library.
    proc starts_with {variable text} {
        set index -1
        return [join [lmap character [split $text ""] {
            string cat $variable \[ [incr index] "\] == '" $character '
        }] " && "]
    }

    # The first of the debugger's REMARKS that says why it cannot debug a GPU.  amd-dbgapi's warnings do not always name
    # the library, and GDB may put an emoji before any warning.
    proc complaint {remarks} {
        return [regsub {^\W+} [lsearch -inline -regexp $remarks [join {
            {(?:amd.dbgapi|AMD GPU|os_agent_id).* not supported} {agent is busy} {Could not open the KFD}
            {unable to enable GPU debugging} {GPU debugging will not be available}
        } |]] ""]
    }

    # Whether MESSAGE, from a GDB without lanes, means that it cannot read private or shared memory.  Such a GDB
    # mistakes a private offset for the low half of an address, and lacks the DW_OP_xderef that shared variables use.
    proc is_out_of_reach {message} {
        return [expr {
            [regexp {^Cannot access memory at address (0x[[:xdigit:]]+)$} $message - address]
            ? ($address & 0xffffffff) < 0x10000 : $message eq "Unhandled DWARF expression opcode 0x18"
        }]
    }

    # Whether programs run on an emulator, judged by their ENVIRONMENT (lines of NAME=value) and the WORDS of the
    # commands that start them.  AMD's emulator rocjitsu, which mirage starts, is a library loaded into each program.
    proc is_emulated {environment words} {
        return [expr {
            [regexp -line {^(?:(?:LD_PRELOAD|HSA_TOOLS_LIB)=.*librocjitsu|HSA_MODEL_TOPOLOGY=.)} $environment]
            || [lsearch -regexp $words {(?:^|/)(?:mirage|rocjitsu)$}] >= 0
        }]
    }

    # "[64,2]" -> {64 2 1}
    proc extent {text} {
        return [lrange [concat [regexp -all -inline {[1-9]\d*} $text] 1 1 1] 0 2]
    }

    # The lanes in a wave of code that was compiled for ARCH with FLAGS.
    proc wave_width {arch {flags {}}} {
        return [expr {[regexp {^gfx1\d} $arch] && "-mwavefrontsize64" ni $flags ? 32 : 64}]
    }

    # The GPUs in TOPOLOGY, which holds the driver's node properties, each line prefixed with its file's name.  Each GPU
    # is a dictionary of uuid, arch and index.  They are in the run-time library's order.
    proc gpus {topology} {
        set nodes {}
        foreach {- node name value} [regexp -all -inline -line {/(\d+)/properties:(\w+) (\d+)$} $topology] {
            dict set nodes $node $name $value
        }
        set index -1
        lmap node [lsort -integer [dict keys $nodes]] {
            set properties [dict get $nodes $node]
            set version [lc::get $properties gfx_target_version 0]
            if {!$version} {
                continue
            }
            dict create uuid [format GPU-%016llx [lc::get $properties unique_id 0]] arch [format gfx%d%x%x \
                [expr {$version / 10000}] [expr {$version / 100 % 100}] [expr {$version % 100}]] index [incr index]
        }
    }

    # HIP uses the first of these that is set.  GPU_DEVICE_ORDINAL is in its manual, but only OpenCL's code reads it.
    proc HipVariable {environment} {
        return [lindex [lc::filter name {HIP_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES GPU_DEVICE_ORDINAL} {
            [dict exists $environment $name]
        }] 0]
    }

    # Those of GPUS that the ENVIRONMENT leaves visible, in its order.
    proc visible {gpus environment} {
        foreach name [list ROCR_VISIBLE_DEVICES [HipVariable $environment]] {
            if {![dict exists $environment $name]} {
                continue
            }
            set gpus [lmap entry [split [dict get $environment $name] ,] {
                set entry [string trim $entry]
                set gpu [expr {
                    [string is digit -strict $entry] ? [lindex $gpus [scan $entry %d]]
                    : [lsearch -inline -nocase -exact -index 1 $gpus $entry]
                }]
                expr {$gpu eq "" ? [break] : $gpu}
            }]
        }
        return $gpus
    }

    # OpenMP ignores HIP's variables.  These NAME=value words show every program the same GPUS that ENVIRONMENT leaves
    # visible, so that each program runs on the GPU that it was built for.
    proc same_choice {gpus environment} {
        set chosen [lc::pluck index [visible $gpus $environment]]
        if {[HipVariable $environment] eq "" || ![llength $chosen]} {
            return
        }
        return [list ROCR_VISIBLE_DEVICES=[join $chosen ,] HIP_VISIBLE_DEVICES=[join [lsearch -all $chosen *] ,]]
    }
}
