# What cuda-gdb says of a fault, in a running program and in a core.

lc::need debuggers/cuda-gdb.tcl

oo::define lc::adapter::cuda-gdb {
    # Each exception's number, a pattern for its name in a core, and the portable fault.
    method Exceptions {} {
        return {
            1 "Lane Illegal Address" illegal-address
            4 "Warp Illegal Instruction" illegal-instruction
            5 "Warp Out?of?range Address" illegal-address
            6 "Warp Misaligned Address" misaligned-address
            7 "Warp Invalid Address Space" illegal-address
            10 "Device Illegal Address" illegal-address
            12 "Warp Assert" assert
            14 "Warp Illegal Address" illegal-address
        }
    }

    method faults {} {
        return [dict merge [next] [concat {*}[lmap {number - fault} [my Exceptions] {
            list CUDA_EXCEPTION_$number $fault
        }]]]
    }

    # A warp runs on past a bad access, so the faulting instruction comes from the stop record and not the stack.
    method fault_frames {stop} {
        set record [dict get $stop record]
        if {[dict exists $record exception_name] && [dict exists $record line]} {
            return [my frames_of [dict replace $record func [lc::get $record function] addr [lc::get $record pc] \
                file [lc::get $record filename [lc::get $record file]]]]
        }
        return [next $stop]
    }

    method fault_stack {stop} {
        set frames [my fault_frames $stop]
        if {![dict exists $stop record exception_name] || ![dict exists $stop record line]} {
            return $frames
        }
        set records [lc::mi::rows [dict get [my must -stack-list-frames] stack]]
        lassign [lmap name [list [dict get $stop record function] [lc::get [lindex $records 0] func]] {
            lc::languages::c function_name $name
        }] faulted standing
        if {$faulted ne $standing} {
            return [lset frames end [dict replace [lindex $frames end] has_lost_callers 1]]
        }
        return [concat $frames {*}[lmap record [lrange $records 1 end] {my frames_of $record}]]
    }

    # In code that has only a line table, an inlined call has no frame, but is named in the frame that holds its code.
    method frames_of {record} {
        set frame [my frame_of $record]
        if {![dict exists $record inline_function]} {
            return [list $frame]
        }
        lassign [[my connection] batch [list [lc::mi::console "demangle -l c++ [dict get $record inline_function]"]]] \
            reply
        set name [regsub {^$} [string trim [dict get $reply console]] [dict get $record inline_function]]
        if {[lc::languages::c function_name $name] eq [lc::languages::c function_name [dict get $frame function]]} {
            return [list $frame]
        }
        return [list [dict replace $frame function $name has_no_level 1] [my frame_of \
            [dict replace $record file [dict get $record inline_filename] line [dict get $record inline_line]]]]
    }

    # The manual gives the scope of a bad access as a warp, and promises its address.  With autostep it promises the
    # lane too, but the warp still stands after the access.  An assert and a trap stop at once.
    method imprecise_parts {stop is_precise} {
        return [expr {[lc::get $stop fault] in {assert trap} ? {} : $is_precise ? "frame" : {thread frame}}]
    }

    # Every instruction has 16 bytes.
    method follows_no_call {address} {
        lassign [[my connection] batch [list [lc::mi::console "x/i [expr {$address - 16}]"]]] reply
        return [regexp {>:\s+(?:@\S+\s+)?(?!CALL)[A-Z][A-Z0-9]+\M} [dict get $reply console]]
    }

    method checker_commands {} {
        lmap tool {memcheck racecheck initcheck} {
            list compute-sanitizer --tool $tool --report-api-errors no --error-exitcode 134
        }
    }

    method precise_fault_commands {spot} {
        return [list "autostep [my location $spot] for 2 lines"]
    }

    method kernel_in_focus {} {
        foreach row [my Table -cuda-info-kernels] {
            if {[dict get $row current] eq "*"} {
                return [regsub {\(.*} [dict get $row invocation] ""]
            }
        }
    }

    method core_environment {path extent} {
        set skipped {skip_nonrelocated_elf_images skip_global_memory skip_shared_memory skip_local_memory}
        return [list CUDA_ENABLE_COREDUMP_ON_EXCEPTION=1 CUDA_COREDUMP_FILE=[string map {% %%} $path] \
            {*}[expr {$extent eq "lightweight" ? [list CUDA_COREDUMP_GENERATION_FLAGS=[join $skipped ,]] : {}}]]
    }

    # A core has no stop record, so one is made from what the debugger has said on opening it.
    method fault_in_core {} {
        set said [join [[my connection] remarks] \n]
        set record {reason signal-received signal-name "with no name"}
        foreach {number name -} [my Exceptions] {
            if {[string match *$name* $said] || ($number == 12 && [string match "*Assertion failed*" $said])} {
                dict set record signal-name CUDA_EXCEPTION_$number
            }
        }
        if {[regexp {SIGTRAP|Trace/breakpoint trap} $said]} {
            dict set record signal-name SIGTRAP
        }
        set place {triggered at PC (\w+)  (.*)  \(([^:]+):(\d+)(?: in (.*) inlined from (.*):(\d+))?\)$}
        if {[llength [set parts [regexp -inline -line $place $said]]]} {
            foreach field {exception_name pc function filename line inline_function inline_filename inline_line} \
                part $parts {
                expr {$part eq "" ? "" : [dict set record $field $part]}
            }
        }
        return [my Stop $record]
    }
}
