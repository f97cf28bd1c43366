# The adapter for AMD's ROCgdb, and for a GDB that knows waves but not their lanes.
#
# Each wave is a thread of the debugger and reports its own hits, so a stop has one group.  docs/rocm.md lists the
# commands and formats that this file relies on.  amd/probe.tcl has the checks that run before any test.

lc::need debuggers/gdb.tcl

oo::class create lc::adapter::rocgdb {
    superclass lc::adapter::gdb
    variable mi dispatches knows_lanes has_python

    method identify {banner} {
        set identity [next $banner]
        if {[lc::get $identity name] ne "gdb"} {
            return {}
        }
        if {[regexp -line -nocase {^GNU gdb \(.*rocm} $banner]} {
            dict set identity name rocgdb
        }
        # Many releases of ROCm share one version of GDB.
        if {[regexp -line -nocase {^GNU gdb \(rocm(?:-rel)?[- ](\d+(?:\.\d+)+)} $banner - release]} {
            dict set identity rocm $release
        }
        if {[regexp -line {^GNU gdb \(.*stand-in} $banner]} {
            dict set identity evidence stand-in
        }
        return $identity
    }

    method has_lanes {} {
        return 1
    }

    # The adapter finds the waves of a stop in MI's record of it, which DAP does not pass on.
    method paths {} {
        return [dict remove [next] dap]
    }

    # Without precise memory, a wave runs on past a bad access.  Not every debugger has the setting.
    method open {args} {
        next {*}$args
        set dispatches {}
        lassign [$mi batch {
            "-info-gdb-mi-command lane-info" -list-features "-gdb-set amdgpu precise-memory on"
        }] lanes features
        set knows_lanes [expr {[dict get $lanes results command exists] eq "true"}]
        set has_python [expr {"python" in [lc::get [dict get $features results] features]}]
    }

    method forget_run {} {
        set dispatches {}
        next
    }

    method thread_condition {block thread} {
        return "[lc::amdgpu::starts_with {$_lane_workgroup_pos} \[[join $thread ,]\]]\
            && [lc::amdgpu::starts_with {$_dispatch_pos} ([join $block ,])]"
    }

    method loading_environment {mode} {
        return [list HIP_ENABLE_DEFERRED_LOADING=[expr {$mode eq "lazy"}]]
    }

    method blocking_environment {} {
        return {HIP_LAUNCH_BLOCKING=1 AMD_SERIALIZE_KERNEL=3}
    }

    method runtime_compiler_flags {} {
        return -lhiprtc
    }

    method server_name {} {
        lc::skip "ROCgdb has no server for GPU code"
    }

    # Running.

    # Another wave's breakpoint hit would end the step, so the other waves are held while breakpoints exist.  With no
    # breakpoints they run, because a step over a barrier must wait for them.
    method step {args} {
        if {![lc::amdgpu::is_wave [my TargetId [my CurrentThread]]]} {
            return [next {*}$args]
        }
        if {!$knows_lanes} {
            lc::lack "this debugger has no lane support, so a step cannot follow a lane"
        }
        if {![llength [my breakpoint_numbers]]} {
            return [next {*}$args]
        }
        my must "-gdb-set scheduler-locking on"
        set stop [next {*}$args]
        # If the program has ended, the debugger reports an error but still releases the lock.
        $mi batch {"-gdb-set scheduler-locking off"}
        return $stop
    }

    # On a wave, SIGBUS is an address outside the virtual range, and a trap and a failed assert
    # both raise SIGABRT.
    method await_stop {} {
        set stop [next]
        set signal [lc::get $stop signal]
        if {$signal ni {SIGBUS SIGILL SIGABRT} || ![dict exists $stop record thread-id]
            || ![lc::amdgpu::is_wave [my TargetId [dict get $stop record thread-id]]]} {
            return $stop
        }
        if {$signal ne "SIGABRT"} {
            return [dict replace $stop fault [dict get {SIGBUS illegal-address SIGILL illegal-instruction} $signal]]
        }
        return [dict replace $stop fault [expr {[my IsInAssert [my fault_frames $stop]] ? "assert" : "trap"}]]
    }

    method IsInAssert {frames} {
        return [expr {[lsearch [lc::pluck function $frames] __assert*fail*] >= 0}]
    }

    # A wave stops just after a bad access, or at it if the GPU can retry accesses (XNACK).
    method fault_frames {stop} {
        set frames [next $stop]
        if {
            [lc::get $stop signal] in {SIGSEGV SIGBUS} && [llength $frames]
            && [lc::amdgpu::is_wave [my TargetId [my CurrentThread]]]
        } {
            lset frames 0 [dict replace [lindex $frames 0] before [my line_before [lindex $frames 0]]]
        } elseif {!$knows_lanes && [my IsInAssert [lrange $frames end end]]} {
            lset frames 0 [dict replace [lindex $frames 0] before \
                [dict replace [lindex $frames 0] may_be_late "this debugger finds no caller of device code"]]
        }
        return $frames
    }

    # The manual promises a wave and no lane.  Precise memory is always on, and stops the wave after the access.
    method imprecise_parts {stop is_precise} {
        return [expr {[lc::get $stop fault] in {assert trap} ? "thread" : "thread frame"}]
    }

    method precise_fault_commands {spot} {
        return {"set amdgpu precise-memory on"}
    }

    method kernel_in_focus {} {
        set dispatch [dict get [lc::amdgpu::position [my TargetId [my CurrentThread]]] dispatch]
        foreach row [dict get [my must -dispatch-info] dispatches] {
            if {[regexp "\\m$dispatch\\M" [dict get $row target-id]] && [dict exists $row kernel-function]} {
                return [dict get $row kernel-function]
            }
        }
        lc::lack "this debugger does not name a dispatch's kernel"
    }

    # Without precise memory, a wave may have run on for any number of lines since its access.
    method line_before {frame} {
        set before [next $frame]
        if {[lc::amdgpu::is_wave [my TargetId [my CurrentThread]]]} {
            lassign [$mi batch [list [lc::mi::console "show amdgpu precise-memory"]]] mode
            if {![string match "*currently enabled*" [dict get $mode console]]} {
                dict set before may_be_late "this GPU has no precise memory, so a wave runs on past an access"
            }
        }
        return $before
    }

    # Waves and lanes.

    method arrivals {stop} {
        set record [dict get $stop record]
        set id [dict get $record thread-id]
        if {![lc::amdgpu::is_wave [my TargetId $id]]} {
            return [next $stop]
        }
        set wave [my Wave $id]
        set lanes [my Active $wave]
        if {[dict exists $record hit-lanes]} {
            set hit [lc::amdgpu::lane_list [dict get $record hit-lanes]]
            if {[lc::amdgpu::mask_of $hit] & ~[lc::amdgpu::mask_of $lanes]} {
                lc::abort "wrong lanes" "the debugger reported a hit in lanes [lc::text::ranges $hit],\
                    but lists lanes [lc::text::ranges $lanes] as active"
            }
            set lanes $hit
        }
        if {![llength $lanes]} {
            lc::abort "wrong lanes" "the debugger reported a hit in no lane"
        }
        return [list [dict replace [my Group $wave $lanes] \
            breakpoints [dict get $stop breakpoint] frame [dict get $stop frame]]]
    }

    # The used lanes of every wave, active or not.  An interrupt may find a lane inactive even in code that does not
    # diverge, since the compiler changes the execution mask while it saves registers.
    method all_groups {} {
        if {!$knows_lanes} {
            lc::lack "this debugger has no lane support, so it cannot tell which lanes are in use"
        }
        lmap thread [dict get [my must -thread-info] threads] {
            if {![lc::amdgpu::is_wave [dict get $thread target-id]]} {
                continue
            }
            set wave [my Wave [dict get $thread id]]
            my Group $wave [lc::pluck id [lc::filter row [dict get $wave lanes] {[dict get $row state] in {A I}}]]
        }
    }

    # Inactive lanes may wait at different places, so an inactive lane in focus is a group of its own.
    method focused_group {} {
        set id [my CurrentThread]
        if {![lc::amdgpu::is_wave [my TargetId $id]]} {
            return [next]
        }
        set wave [my Wave $id]
        set lanes [my Active $wave]
        set lane [expr {$knows_lanes ? [my Value $id {$_lane}] : [lindex [concat $lanes 0] 0]}]
        if {$lane ni $lanes} {
            set lanes [list $lane]
        }
        set group [my Group $wave $lanes]
        return [dict replace $group frame [my frame] \
            focus [lindex [dict get $group threads] [lsearch -exact $lanes $lane]]]
    }

    method steps_instructions_of_warp {} {
        return 1
    }

    method lane_states {} {
        if {!$knows_lanes} {
            lc::lack "this debugger has no lanes"
        }
        lmap row [dict get [my Wave [my CurrentThread]] lanes] {
            set state [dict get $row state]
            lc::get {A active I inactive U absent R running} $state $state
        }
    }

    method CurrentThread {} {
        return [dict get [my must -thread-list-ids] current-thread-id]
    }

    method TargetId {id} {
        return [dict get [lindex [dict get [my must "-thread-info $id"] threads] 0] target-id]
    }

    method Value {id expression} {
        set reply [my must "-data-evaluate-expression --thread $id [lc::mi::quote $expression]"]
        if {![string is entier -strict [dict get $reply value]]} {
            lc::abort garbage "$expression is not a number: [lc::text::shorten [dict get $reply value]]"
        }
        return [expr {entier([dict get $reply value])}]
    }

    # The thread ID as a dictionary of id and lanes, which has a row for every lane, used or not.
    method Wave {id} {
        if {$knows_lanes} {
            return [dict create id $id lanes [dict get [my must "-lane-info --thread $id"] lanes]]
        }
        set exec [my Value $id {$exec}]
        set rows {}
        for {set lane [expr {8 * [my Value $id {sizeof($exec)}]}]} {[incr lane -1] >= 0} {} {
            lappend rows [dict create id $lane state [expr {$exec >> $lane & 1 ? "A" : "I"}]]
        }
        return [dict create id $id lanes [lreverse $rows]]
    }

    method Active {wave} {
        return [lc::pluck id [lc::filter row [dict get $wave lanes] {[dict get $row state] eq "A"}]]
    }

    method Group {wave lanes} {
        if {!$knows_lanes} {
            return [my WholeWave $wave $lanes]
        }
        set rows [dict get $wave lanes]
        set width [llength $rows]
        set threads [lmap lane $lanes {
            set position [lc::amdgpu::position [dict get [lindex $rows $lane] target-id]]
            set shape [my Shape [dict get $position dispatch]]
            my Thread [my Block $position $shape] \
                [my Flat [dict get $position index] [dict get $shape workgroup]] $lane $width \
                "-thread-select -l $lane [dict get $wave id]" $position
        }]
        return [dict create gpu 1 threads $threads mask [lc::amdgpu::mask_of [my Active $wave]] \
            blocks [tcl::mathop::* {*}[dict get $shape blocks]] \
            block_size [tcl::mathop::* {*}[dict get $shape workgroup]]]
    }

    # A GDB without lanes shows neither lanes nor the grid's shape, so bid is only a unique key for the block.
    method WholeWave {wave lanes} {
        set position [lc::amdgpu::position [my TargetId [dict get $wave id]]]
        set width [llength [dict get $wave lanes]]
        set bid [my Flat [dict get $position workgroup] [lrepeat 3 [expr {1 << 32}]]]
        set threads [lmap lane $lanes {
            dict replace [my Thread $bid [expr {[dict get $position index] * $width + $lane}] $lane $width \
                "-thread-select [dict get $wave id]" $position] is_whole_wave 1
        }]
        return [dict create gpu 1 threads $threads mask [lc::amdgpu::mask_of $lanes] \
            laneless "this debugger has no lane support"]
    }

    # A GDB without lanes cannot read a lane's variables or find a caller.  For a local it shows an error or a stray
    # value, which may be right by chance.  So the frame's locals are listed first, to skip reads of them.
    method read {language requests} {
        lassign $requests thread frame first_reads
        if {![dict exists $thread is_whole_wave]} {
            return [next $language $requests]
        }
        set locals {}
        if {[lsearch -index 0 $first_reads value] >= 0} {
            lassign [lindex [my Ask $language [list $thread $frame {{variables 0}}]] 0 0] outcome - listing
            set locals [expr {$outcome eq "ok" ? [lc::pluck name $listing] : {}}]
        }
        lmap {- - reads} $requests answers [next $language $requests] {
            lmap read $reads answer $answers {my WaveAnswer $read $answer $locals}
        }
    }

    method WaveAnswer {read answer locals} {
        lassign $read sort text
        if {$sort eq "stack" && [lindex $answer 0] eq "ok"} {
            return [lreplace $answer 1 1 "this debugger finds no caller of device code"]
        }
        if {$sort in {value type locals} && [lindex $read end] && [lindex $answer 0] eq "error"} {
            return {unsupported "this debugger finds no caller of device code"}
        }
        set names [regexp -all -inline {[$\w]+} [regsub -all {(?:\.|->)\s*\w+} $text ""]]
        if {
            ($sort eq "value" && [llength [lc::filter name $names {$name in $locals}]])
            || ([lindex $answer 0] eq "error" && [lc::amdgpu::is_out_of_reach [lindex $answer 1]])
        } {
            return {unsupported "this debugger cannot read private or shared memory"}
        }
        return $answer
    }

    # `place` is the wave's position, in the format of $_dispatch_pos.
    method Thread {bid tid lane width select position} {
        set levels [lmap level {cluster workgroup} {
            expr {[llength [dict get $position $level]] ? "([join [dict get $position $level] ,])" : [continue]}
        }]
        return [dict create key [list $bid $tid] select [list $select] \
            names [dict create tid $tid bid $bid lane $lane width $width] \
            place [join [list {*}$levels [expr {$tid / $width}]] /]]
    }

    # The debugger gives every extent in work-items.
    method Shape {dispatch} {
        if {![dict exists $dispatches $dispatch]} {
            foreach row [dict get [my must -dispatch-info] dispatches] {
                set shape [dict create workgroup [lc::amdgpu::extent [dict get $row workgroup]]]
                foreach {name field} {blocks grid cluster cluster} {
                    dict set shape $name [lmap items [lc::amdgpu::extent [lc::get $row $field]] \
                        size [dict get $shape workgroup] {expr {($items + $size - 1) / $size}}]
                }
                dict set dispatches [lindex [regexp -inline {\d+:\d+:\d+} [dict get $row target-id]] 0] $shape
            }
        }
        return [dict get $dispatches $dispatch]
    }

    # In a cluster, a workgroup's coordinates are relative to the cluster's origin.
    method Block {position shape} {
        set index [dict get $position workgroup]
        if {[llength [dict get $position cluster]]} {
            set index [lmap own $index cluster [dict get $position cluster] size [dict get $shape cluster] {
                expr {$cluster * $size + $own}
            }]
        }
        return [my Flat $index [dict get $shape blocks]]
    }

    # Plain commands for a bug report.

    method replay_stop {location thread hit} {
        if {![dict exists $thread place] || !$knows_lanes} {
            return [next $location $thread $hit]
        }
        set place [dict get $thread place]
        set in_wave [expr {
            $has_python ? "\$_streq(\$_dispatch_pos, \"$place\")"
            : "[lc::amdgpu::starts_with {$_dispatch_pos} $place] && sizeof(\$_dispatch_pos) == [string length $place.]"
        }]
        return [list "break $location if \$_lane == [dict get $thread names lane] && $in_wave" \
            run {*}[lrepeat $hit continue]]
    }

    method replay_focus {thread} {
        return [expr {$knows_lanes ? [list "lane [dict get $thread names lane]"] : {}}]
    }

    method replay_lanes {} {
        return [list "info threads" [expr {$knows_lanes ? "info lanes -all" : {print/x $exec}}]]
    }
}
