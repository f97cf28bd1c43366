# The adapter for NVIDIA's cuda-gdb.
#
# cuda-gdb reports one stop for all the warps that are at breakpoints, and resumes them all.  So at each stop the
# adapter lists every warp, and not just the one in focus.

lc::need debuggers/gdb.tcl

# Up to version 12.2, the banner says "CUDA Debugger" and has the version on the next line.
lc::adapter::know_fork cuda-gdb {^NVIDIA .*(?:cuda-gdb |CUDA Debugger\s*\n\D*)(\d[\d.]*)}

oo::class create lc::adapter::cuda-gdb {
    superclass lc::adapter::gdb
    # `shapes` has each kernel's grid and block size.  `standing` has the warps whose breakpoint hit has been counted,
    # and which have not moved since.  The keys of `children` are the kernels that other kernels have launched.
    variable shapes children standing in_core cached_values last_rows

    constructor {} {
        lassign {0 0} in_core cached_values
        lassign {} shapes children standing last_rows
    }

    method identify {banner} {
        set identity [next $banner]
        return [expr {[lc::get $identity name] eq "cuda-gdb" ? $identity : {}}]
    }

    method find_device {} {
        set query [lc::process::run [lc::process::launched {
            nvidia-smi --query-gpu=index,uuid,name,driver_version,compute_cap --format=csv,noheader
        }]]
        set rows [regexp -all -inline -line {^(\d+), (GPU-\S+), (.*), (\S+), (\d+)\.(\d+)$} \
            [dict get $query output]]
        set device {}
        foreach {- index id name driver major minor} $rows {
            if {![my IsVisible $index $id]} {
                continue
            }
            if {$device eq ""} {
                set device [dict create name $name driver $driver arch sm_$major$minor width 32]
            }
            # All sessions share one build, so only GPUs of the first one's model are used.
            if {$name eq [dict get $device name]} {
                dict lappend device ids $id
            }
        }
        if {$device eq ""} {
            lc::cannot_test "no NVIDIA GPU (nvidia-smi lists none that is visible)"
        }
        return $device
    }

    method IsVisible {index id} {
        if {![info exists ::env(CUDA_VISIBLE_DEVICES)]} {
            return 1
        }
        set entries [split $::env(CUDA_VISIBLE_DEVICES) ,]
        return [llength [lc::filter entry $entries {$entry eq $index || [string first $entry $id] == 0}]]
    }

    method device_environment {args} {
        return [list CUDA_VISIBLE_DEVICES=[join $args ,]]
    }

    method missing_features {} {
        return {
            non-stop "cuda-gdb stops every warp, also in non-stop mode"
            scheduler-locking "cuda-gdb refuses to lock the scheduler"
            several-inferiors "cuda-gdb debugs the GPU code of one process at a time"
            device-watchpoints "cuda-gdb has no watchpoints in device code"
            shared-watchpoints "cuda-gdb has no watchpoints in device code"
            arithmetic-exceptions "NVIDIA GPUs raise no arithmetic exceptions"
        }
    }

    # Steps need no lock, since cuda-gdb steps only the warp in focus.
    method mode_commands {mode} {
        return [expr {$mode eq "locked-steps" ? {} : [next $mode]}]
    }

    method has_lanes {} {
        return 1
    }

    method thread_condition {block thread} {
        return [join [lmap value [concat $block $thread] name {
            blockIdx.x blockIdx.y blockIdx.z threadIdx.x threadIdx.y threadIdx.z
        } {string cat $name " == " $value}] " && "]
    }

    method loading_environment {mode} {
        return [list CUDA_MODULE_LOADING=[string toupper $mode]]
    }

    method blocking_environment {} {
        return CUDA_LAUNCH_BLOCKING=1
    }

    method runtime_compiler_flags {} {
        return {-lnvrtc -lcuda}
    }

    method misaligned_fault {} {
        return misaligned-address
    }

    method server_name {} {
        return cuda-gdbserver
    }

    # break_on_launch reports a breakpoint hit that has no breakpoint number.
    method Stop {record} {
        if {[dict exists $record CudaFocus]} {
            set record [dict merge {bkptno ""} $record]
        }
        return [next $record]
    }

    # The CudaFocus field that an MI stop record would have.  It is empty if the focus is on the host.
    method DeviceFocus {} {
        lassign [[my connection] batch {{-cuda-focus-query kernel block thread lane}}] reply
        return [dict filter [dict get $reply results] key CudaFocus]
    }

    # Runs the program again, stopping at each failing CUDA call and at the start of each kernel.
    method why_not_reached {spot} {
        my variable diagnosis
        if {![info exists diagnosis]} {
            [my connection] batch {"-gdb-set cuda api_failures stop" "-gdb-set cuda break_on_launch application"}
            set diagnosis [my Diagnose]
            [my connection] batch [list [lc::mi::console kill] \
                "-gdb-set cuda api_failures ignore" "-gdb-set cuda break_on_launch none"]
        }
        return $diagnosis
    }

    method Diagnose {} {
        set causes {}
        set kernels 0
        my forget_run
        for {set stop [my start]} {[incr stops] <= 50} {set stop [my execute -exec-continue]} {
            if {[regexp {API error detected: (.*)} [lc::get [dict get $stop record] signal-meaning] - call]} {
                # Offload libraries probe the driver with calls that may fail, so only these calls count.
                if {[regexp {^(?:cuda[A-Z]|cu(?:Launch|ModuleLoad|Link))} $call]} {
                    dict set causes "a call failed: $call" 1
                }
            } elseif {[dict get $stop reason] in {exit signal}} {
                return [concat [dict keys $causes] [expr {$kernels ? {} : {"no kernel started"}}]]
            } elseif {[dict exists $stop record CudaFocus] && [incr kernels] && [dict get $stop frame line] eq ""} {
                dict set causes "the kernel [dict get $stop frame function] has no debug information (see -G)" 1
            }
        }
        return [dict keys $causes]
    }

    # cuda-gdb 13.0 drops a kernel breakpoint that is created with a condition, so the condition is added later.
    method TakesConditionLater {number} {
        return 1
    }

    method insert_watchpoint {expression} {
        if {[dict get [my focused_group] gpu]} {
            lc::lack [dict get [my missing_features] device-watchpoints]
        }
        return [next $expression]
    }

    method forget_run {} {
        lassign {} shapes children standing
        next
    }

    method delete_breakpoints {numbers} {
        set standing {}
        next $numbers
    }

    method stop_at_kernels {is_wanted} {
        my must "-gdb-set cuda break_on_launch [expr {$is_wanted ? "application" : "none"}]"
        return 1
    }

    # A warp may be halted at a breakpoint's address just before it traps.  It looks like a warp that has trapped, and
    # would be counted again at the next stop.  So when several warps have arrived, each is stepped off its breakpoint
    # before the program continues.
    method resume {} {
        my StepDivergentLanes off
        dict for {key group} $standing {
            dict unset standing $key
            my focus [lindex [dict get $group threads] 0]
            if {![dict size $standing]} {
                # The debugger steps the warp in focus off its breakpoint by itself.
                break
            }
            set stop [my execute -exec-step-instruction]
            if {[dict get $stop reason] ne "step"} {
                return $stop
            }
            set numbers [my BreakpointsAt [dict get $stop frame pc] [my breakpoints_by_address]]
            if {[llength $numbers]} {
                return [dict replace $stop reason breakpoint breakpoint [lindex $numbers 0]]
            }
        }
        return [next]
    }

    method step {args} {
        my StepDivergentLanes on
        return [next {*}$args]
    }

    # With step_divergent_lanes on, cuda-gdb would single-step the other lanes, even through their calls.
    method step_warp {how} {
        my StepDivergentLanes off
        return [dict replace [my execute -exec-$how] stepping {"set cuda step_divergent_lanes off"}]
    }

    # When this is on and the warp switches to its other lanes during a step, cuda-gdb runs them past their breakpoints.
    # Versions without the option refuse it, and the error is ignored.
    method StepDivergentLanes {state} {
        my variable stepping_divergent
        if {![info exists stepping_divergent] || $stepping_divergent ne $state} {
            set stepping_divergent $state
            [my connection] batch [list "-gdb-set cuda step_divergent_lanes $state"]
        }
    }

    # cuda-gdb caches each register value that it reads in a list, and searches the whole list at every read.  Only a
    # step clears the list, but a step of 0 instructions is enough.  That is done only at a breakpoint, where it cannot
    # change what cuda-gdb reports about a fault or a step.
    method read {language requests} {
        if {$cached_values > 1000 && [dict size $standing] && !$in_core && [llength $requests] \
            && ![dict exists [lindex $requests 0] is_waiting]} {
            set cached_values 0
            [my connection] batch [list {*}[dict get [lindex $requests 0] select] "-gdb-set cuda ptx_cache off" \
                "-exec-step-instruction 0" "-gdb-set cuda ptx_cache on"]
        }
        foreach {- - reads} $requests {
            incr cached_values [llength $reads]
        }
        return [next $language $requests]
    }

    method BreakpointsAt {pc breakpoints} {
        return [lc::get $breakpoints [expr {[string is entier -strict $pc] ? entier($pc) : ""}]]
    }

    method arrivals {stop} {
        return [expr {[dict exists $stop record CudaFocus] ? [my Take [my WarpsOfHit $stop]] : [next $stop]}]
    }

    # A large grid brings thousands of warps to one stop.  Only the chosen warps are later stepped off the breakpoint.
    method chosen_arrivals {stop chooser} {
        if {![dict exists $stop record CudaFocus]} {
            return [next $stop $chooser]
        }
        set rows [my WarpsOfHit $stop]
        set warps [lmap row $rows {
            set kernel [dict get $row kernel]
            # The rows repeat few blocks and fewer threads.
            foreach {name side} {blockIdx 0 threadIdx 1} {
                if {![info exists linear([set key $kernel$name[dict get $row $name]])]} {
                    set linear($key) [my Linear [dict get $row $name] [lindex [my Shape $kernel] $side]]
                }
                set $name $linear($key)
            }
            dict create block $blockIdx width 32 first [expr {$threadIdx & -32}] \
                breakpoints [dict get $row breakpoints] is_child [dict exists $children $kernel]
        }]
        return [my Take [lmap index [{*}$chooser $warps] {lindex $rows $index}]]
    }

    method WarpsOfHit {stop} {
        set rows [my NewAtBreakpoints [expr {
            [dict exists $stop only_block] ? [my WarpsIn [dict get $stop only_block]] : [my Warps]
        }]]
        if {![llength $rows] && [dict get $stop reason] eq "breakpoint"} {
            lc::abort "wrong lanes" "the debugger reported a hit, but lists no warp at a breakpoint"
        }
        return $rows
    }

    # Those of the table's ROWS whose warps are newly at a breakpoint, each with its breakpoint numbers.
    method NewAtBreakpoints {rows} {
        set breakpoints [my breakpoints_by_address]
        lmap row $rows {
            if {![info exists numbers([set pc [dict get $row active_physical_pc]])]} {
                set numbers($pc) [my BreakpointsAt $pc $breakpoints]
            }
            if {![llength $numbers($pc)] || ([dict size $standing] && [dict exists $standing [my Key $row]])} {
                continue
            }
            dict replace $row breakpoints $numbers($pc)
        }
    }

    method Key {row} {
        return [dict filter $row key kernel blockIdx threadIdx active_physical_pc]
    }

    # Returns the lane groups of ROWS, and adds them to `standing`.
    method Take {rows} {
        lmap row $rows {
            set group [dict replace [my ActiveGroup $row] breakpoints [dict get $row breakpoints]]
            dict set standing [my Key $row] $group
            set group
        }
    }

    # Where values are kept.

    # The commands that show SIZE bytes of REGISTERS.  A register has 32 bits and may be spilled, so cuda-gdb names
    # several, as in $R16/$(spilled @ [R1]+0x1c).  If it names too few, it reads on in the next register.
    method RegisterCommands {registers size} {
        set parts [split $registers /]
        for {set index 0} {4 * $index < $size} {incr index} {
            if {$index < [llength $parts]} {
                lassign [list [lindex $parts $index] 0] part step
            }
            if {[regexp {spilled @ \[(\w+)\]\+(\w+)} $part - base offset]} {
                lappend commands "x/4xb (@local char *)(\$$base + [expr {$offset + 4 * $step}])"
            } elseif {[regexp {^\$(U?R)(\d+)$} $part - bank number]} {
                lappend commands "info registers $bank[expr {$number + $step}]"
            } else {
                return [next $part $size]
            }
            incr step
        }
        return $commands
    }

    # R1 is the stack pointer.
    method realigns_stack {address} {
        lassign [[my connection] batch [list [lc::mi::console "disassemble $address"]]] reply
        return [regexp {LOP3\.LUT R1, ?R1,} [dict get $reply console]]
    }

    method IsSpilled {registers} {
        return [string match *spilled* $registers]
    }

    method RegisterSize {name} {
        return [expr {[regexp {^U?R\d} $name] ? 4 : [next $name]}]
    }

    # The debug information may name one of PTX's virtual registers, such as %r1.
    method Form {text} {
        if {[regexp {^a variable in (%\w+)$} $text - name]} {
            return [list form register name $name is_scratch 0]
        }
        return [next $text]
    }

    # Cores.  They hold only the GPU's state, since the host's memory would add many gigabytes.

    method write_core {name} {
        my console "generate-core-file --no-cpu --cuda-core-file $name"
    }

    # The warps that were counted at an earlier stop than GROUPS, and are still at their breakpoint.
    method counted_before {groups} {
        return [lrange [dict keys $standing] 0 end-[llength $groups]]
    }

    # In a core, a breakpoint only maps a line to addresses.  Locations in methods are disabled there, but still count.
    method CanStopAt {location} {
        return [expr {$in_core || [next $location]}]
    }

    method open_core {name} {
        set in_core 1
        try {
            next $name
        } trap {LANECHECK ABORT refused} {message options} {
            if {[string match "*unknown ABI version*" $message]} {
                lc::cannot_test "this cuda-gdb is too old for the core:\
                    it does not know the ABI version of its GPU code"
            }
            return -options $options $message
        }
    }

    method replay_core {name} {
        return [list "target cudacore $name"]
    }

    method arrivals_in_core {counted} {
        foreach key $counted {
            dict set standing $key {}
        }
        return [my Take [my NewAtBreakpoints [my Warps]]]
    }

    # The active lanes of every warp, whether or not it is at a breakpoint.
    method all_groups {} {
        lmap warp [my Warps] {my ActiveGroup $warp}
    }

    method focused_group {} {
        if {[set focus [lc::get [my DeviceFocus] CudaFocus]] eq ""} {
            return [next]
        }
        set rows [my Table -cuda-info-lanes]
        set own [lsearch -inline -index 3 -exact $rows [dict get $focus lane]]
        set mask 0
        foreach row $rows {
            if {[dict get $row state] eq [dict get $own state]
                && [dict get $row physical_pc] eq [dict get $own physical_pc]} {
                incr mask [expr {1 << [dict get $row lane]}]
            }
        }
        set group [my Group $focus [dict get $focus lane] $mask]
        dict set group focus [lindex [lc::filter thread [dict get $group threads] {
            [dict get $thread names lane] == [dict get $focus lane]
        }] 0]
        return [dict replace $group frame [my frame]]
    }

    method lane_states {} {
        set states [lrepeat 32 absent]
        foreach row [my Table -cuda-info-lanes] {
            set state [dict get $row state]
            lset states [dict get $row lane] \
                [lc::get {divergent inactive inactive absent} $state $state]
        }
        return $states
    }

    # The divergent lanes of THREAD's warp.
    method waiting_threads {thread} {
        my focus $thread
        set mask 0
        foreach row [lc::filter row [my Table -cuda-info-lanes] {[dict get $row state] eq "divergent"}] {
            incr mask [expr {1 << [dict get $row lane]}]
        }
        regexp {kernel (\d+) block (\S+) thread (\S+)} [lindex [dict get $thread select] 0] - kernel block index
        set row [dict create kernel $kernel blockIdx $block threadIdx $index]
        lmap own [dict get [my Group $row [dict get $thread names lane] $mask] threads] {dict replace $own is_waiting 1}
    }

    method thread_listing {} {
        return [my console "info cuda threads"]
    }

    # Listing warps by kernel takes about 1 ms, and by device about 50 ms.
    method Warps {} {
        return [set last_rows [concat {*}[lmap kernel [my Kernels] {my WarpsIn "kernel $kernel"}]]]
    }

    method WarpsIn {filter} {
        return [expr {$filter eq "" ? {} : [my Table "-cuda-info-warps \"$filter\""]}]
    }

    # The numbers of the kernels that have warps on the device.  Also stores every kernel's shape.
    method Kernels {} {
        lmap row [my Table -cuda-info-kernels] {
            dict set shapes [dict get $row kernel] \
                [lmap name {gridDim blockDim} {scan [dict get $row $name] (%d,%d,%d)}]
            if {[string match -* [dict get $row grid]]} {
                dict set children [dict get $row kernel] 1
            }
            expr {[regexp {^0x0*$} [dict get $row sms_mask]] ? [continue] : [dict get $row kernel]}
        }
    }

    method Table {command} {
        return [lc::mi::rows [lc::get [lindex [my must $command] 1] body]]
    }

    method ActiveGroup {warp} {
        set mask [expr {entier([dict get $warp active_lanes_mask])}]
        set first [string first 1 [string reverse [format 1%032llb $mask]]]
        return [my Group $warp $first $mask]
    }

    # The group of a warp's lanes in MASK.  ROW has the kernel, blockIdx and threadIdx of lane number KNOWN.
    method Group {row known mask} {
        set kernel [dict get $row kernel]
        lassign [my Shape $kernel] grid block
        set bid [my Linear [dict get $row blockIdx] $grid]
        set base [expr {[my Linear [dict get $row threadIdx] $block] - $known}]
        lassign $block columns rows
        set threads {}
        for {set lane 0} {$lane < 32} {incr lane} {
            if {$mask >> $lane & 1} {
                set tid [expr {$base + $lane}]
                set index [list [expr {$tid % $columns}] [expr {$tid / $columns % $rows}] \
                    [expr {$tid / $columns / $rows}]]
                set place "block [dict get $row blockIdx] thread ([join $index ,])"
                lappend threads [dict create key [list $bid $tid] \
                    names [dict create tid $tid bid $bid lane $lane width 32] \
                    select [list "-cuda-focus-switch kernel $kernel $place"] place $place]
            }
        }
        return [dict create gpu 1 threads $threads mask $mask \
            blocks [tcl::mathop::* {*}$grid] block_size [tcl::mathop::* {*}$block]]
    }

    method Shape {kernel} {
        if {![dict exists $shapes $kernel]} {
            my Kernels
        }
        return [dict get $shapes $kernel]
    }

    method Linear {index extent} {
        return [my Flat [scan $index (%d,%d,%d)] $extent]
    }
}
