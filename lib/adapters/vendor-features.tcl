# What the tests of breakpoints and processes need from an adapter; docs/processes.md lists it.
# The file's name makes it load after the adapters that it extends.

oo::define lc::adapter::gdb {
    # An expression that holds in one thread alone.  BLOCK and THREAD are lists of x, y and z.
    method thread_condition {block thread} {
        lc::skip "the adapter knows no condition on a thread's coordinates"
    }

    # The NAME=value words that make the run-time library load kernels in MODE: lazy or eager.
    method loading_environment {mode} {
        lc::skip "the adapter knows no way to choose when kernels are loaded"
    }

    # The compiler flags of a program that compiles kernels while it runs.
    method runtime_compiler_flags {} {
        lc::skip "the adapter knows no library for run-time compilation"
    }

    # The name of the fault that a misaligned access causes.
    method misaligned_fault {} {
        lc::skip "a misaligned access is not known to fault on this device"
    }

    method server_name {} {
        return gdbserver
    }

    # OPTIONS are -break-insert's.  Returns the breakpoint's number.
    method break_in {function options} {
        set command [list -break-insert -f {*}$options --function [lc::mi::quote $function]]
        return [dict get [my must [join $command]] bkpt number]
    }

    # The names in a kernel's condition are unknown until it is loaded, so it is forced.  It is
    # set apart from the breakpoint, because cuda-gdb 13.0 drops one that comes with such a condition.
    method set_condition {number condition} {
        my must "-break-condition --force $number [lc::mi::quote $condition]"
    }

    method breakpoint_numbers {} {
        lmap row [lc::mi::rows [dict get [my must -break-list] BreakpointTable body]] {
            dict get $row number
        }
    }

    # Starts the program and does not wait for a stop.
    method launch {} {
        my must -exec-run
    }

    # A stop that came before the interrupt is the one that is returned.
    method interrupt {} {
        [my connection] batch -exec-interrupt
        return [my await_stop]
    }

    method attach {pid} {
        return [my execute "-target-attach $pid"]
    }

    method detach {} {
        my must -target-detach
    }

    # The server runs on the debugger's machine, so libraries need not come through it.
    method connect {address} {
        my console "set sysroot"
        return [my execute "-target-select remote $address"]
    }
}

oo::define lc::adapter::cuda-gdb {
    method thread_condition {block thread} {
        return [join [lmap value [concat $block $thread] name {
            blockIdx.x blockIdx.y blockIdx.z threadIdx.x threadIdx.y threadIdx.z
        } {string cat $name " == " $value}] " && "]
    }

    method loading_environment {mode} {
        return [list CUDA_MODULE_LOADING=[string toupper $mode]]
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

    # A stop that break_on_launch causes is a hit with no breakpoint number.
    method Stop {record} {
        if {[dict exists $record CudaFocus]} {
            set record [dict merge {bkptno ""} $record]
        }
        return [next $record]
    }
}
