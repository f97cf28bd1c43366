# Tries a GPU board with the smallest kernel before any test runs.  On a machine that cannot run or
# debug a kernel every test would fail, and none of that would be news of the debugger.

namespace eval lc::trial {
    variable programs {simt on-device.cu offload on-device.{c,f90}}
    variable is_wanted 1

    # Leaves the trial out of probing, for commands that run nothing or try the device only after a failure.
    proc leave_out {} {
        variable is_wanted 0
    }

    # By name, why the kernels of those of BOARD's toolchains cannot be used for which that is so.
    proc failures {board adapter} {
        set failures {}
        dict for {name toolchain} [dict get $board toolchains] {
            set spec [Spec $toolchain]
            # A compiler that cannot build the program is reported by each test that needs it.
            if {$spec eq "" || [Fails {set build [lc::build::program $board $toolchain $spec]}] ne ""} {
                continue
            }
            if {[lc::setting PHASE] ne "build"} {
                set reason [Fails {Run $board $adapter $name $spec [dict get $build program]}]
                if {$reason ne ""} {
                    dict set failures $name $reason
                }
            }
        }
        return $failures
    }

    proc Spec {toolchain} {
        variable programs
        dict for {model name} $programs {
            if {[dict exists $toolchain models $model] && [set source [lc::build::smallest $toolchain $name]] ne ""} {
                return [dict create source $source sources {} flags {} level "" model $model name device-trial]
            }
        }
    }

    # Why BODY cannot be done here, or nothing if it can.
    proc Fails {body} {
        try {
            uplevel 1 $body
            return
        } trap {LANECHECK SKIP} {reason} - trap {LANECHECK CANNOT_TEST} {reason} {
            return $reason
        }
    }

    proc Run {board adapter compiler spec program} {
        set ids [dict get $board device ids]
        set confinement [expr {[llength $ids] ? [$adapter device_environment [lc::lock::acquire $ids]] : {}}]
        set environment [lc::board::environment $board]
        set folder [file dirname $program]
        try {
            set run [lc::process::run [lc::process::confined [concat $confinement $environment] [list $program]] \
                -directory $folder -tag [lc::process::new_tag]]
            if {[dict get $run status] ne "0"} {
                lc::cannot_test "no kernel that $compiler builds for [dict get $board device arch] runs here, also\
                    with no debugger: [Ending $run [lc::get [dict get $board device] closed]]"
            }
            set spot [lc::sources::spot [lc::directives::sources [dict get $spec source] {}] on_device]
            $adapter require_device_debugging [lc::process::confined $confinement \
                [$adapter session_command [dict get $board debugger command]]] $program $environment $spot
        } finally {
            lc::lock::release
        }
    }

    # How RUN ended, and the likely CAUSE if one is known.
    proc Ending {run cause} {
        set status [dict get $run status]
        set parts [list [expr {$status eq "timeout" ? "it does not end" : "it ends with status $status"}] \
            [lc::text::shorten [regsub -all {\s+} [string trim [dict get $run output]] " "] 300] $cause]
        return [join [lsearch -all -inline -not -exact $parts ""] "; "]
    }
}
