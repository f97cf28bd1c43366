# The ROCgdb adapter's checks before any test: which GPU the machine has, and whether the debugger can debug it.

lc::need debuggers/rocgdb.tcl

oo::define lc::adapter::rocgdb {
    # Programs use the first visible GPU.  A debugger attaches to all of them, so they share a lock.
    method find_device {} {
        set query [lc::process::run [lc::process::launched {sh -c {
            uname -r; env; grep -H . /sys/class/kfd/kfd/topology/nodes/*/properties
            true </dev/kfd && echo "the driver opens"
        }}]]
        set output [dict get $query output]
        set environment {}
        foreach {- name value} [regexp -all -inline -line {^(\w+_VISIBLE_DEVICES|GPU_DEVICE_ORDINAL)=(.*)$} $output] {
            dict set environment $name $value
        }
        set gpus [lc::amdgpu::gpus $output]
        set arch [lc::get [lindex [lc::amdgpu::visible $gpus $environment] 0] arch]
        set device [dict create name "AMD GPU" ids amdgpu environment [lc::amdgpu::same_choice $gpus $environment] \
            driver [lindex [regexp -inline -line {^\d+\.\d+\S*$} $output] 0]]
        dict set device is_emulated [lc::amdgpu::is_emulated \
            [join [list $output {*}[lc::text::words [lc::setting DEBUGGEE_ENV]]] \n] \
            [concat [lc::text::words [lc::setting LAUNCHER]] [split [lc::setting GDB]]]]
        set is_launched [expr {[lc::setting LAUNCHER] ne ""}]
        if {$arch eq ""} {
            # ROCm finds a real GPU through the driver's files, so a device without them is an emulator.
            set arch [lc::setting ARCH]
            if {!$is_launched || ![string match gfx* $arch]} {
                lc::cannot_test "no AMD GPU (the driver lists none that is visible)"
            }
            set device [dict replace $device name "the launcher's AMD GPU" driver none is_emulated 1]
        }
        if {![regexp -line {^the driver opens$} $output]} {
            dict set device closed "/dev/kfd does not open (a user needs the group render, a container the device)"
            # An emulator may provide /dev/kfd only to ROCm's programs, so behind a launcher a kernel must decide.
            if {!$is_launched} {
                lc::cannot_test [dict get $device closed]
            }
            dict set device is_emulated 1
        }
        return [dict replace $device arch $arch width [lc::amdgpu::wave_width $arch]]
    }

    # This uses MI, so that it also detects a wrapper script that does not forward standard input.
    method require_gpu_support {command} {
        try {
            my open $command .
            set known [my console "complete set architecture amdgcn"]
            my close
        } trap {LANECHECK ABORT} {message} {
            set last_words [lrange [$mi remarks] end-2 end]
            lc::cannot_test "the debugger does not start: [join [list $message {*}$last_words] {; }]"
        } finally {
            my Disconnect
        }
        if {![string match "*architecture amdgcn*" $known]} {
            lc::cannot_test "the debugger does not know amdgcn (it was built without --with-amd-dbgapi)"
        }
    }

    # If the debugger does not support the driver, firmware or run-time library, it warns and continues without the GPU.
    # It also warns about GPUs that the program does not use, so a warning counts only if the kernel does not stop.  If
    # the kernel does not stop and there is no warning, the tests report the failure.
    method require_device_debugging {command program environment spot} {
        set folder [lc::process::temporary_folder]
        try {
            my open $command $folder
            my load $program {} $environment [file join $folder output.txt]
            my insert_breakpoint [list line $spot] 0
            set stop [my start]
            while {[dict get $stop reason] eq "breakpoint" && [incr stops] < 10} {
                if {[lc::amdgpu::is_wave [my TargetId [dict get $stop record thread-id]]]} {
                    return
                }
                set stop [my resume]
            }
        } trap {LANECHECK ABORT} {} {
            # The debugger's warnings are examined below.
        } finally {
            set complaint [lc::amdgpu::complaint [$mi remarks]]
            my close
            my Disconnect
            lc::process::release $folder
        }
        if {$complaint ne ""} {
            lc::cannot_test "the debugger cannot debug this GPU: $complaint"
        }
    }

    method Disconnect {} {
        $mi destroy
        unset mi
    }
}
