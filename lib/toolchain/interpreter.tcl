# Toolchains that compile their kernels while the program runs: an interpreter with some `packages`.

namespace eval lc::interpreter {
    variable launcher [file join $::lc::root include lanecheck launch.py]

    proc is_used_by {toolchain} {
        return [llength [lc::get $toolchain packages]]
    }

    # TOOLCHAIN as NAME, with its first package's version.  A command on PATH may be a script, which no
    # debugger loads, so the interpreter is asked for its own file.
    proc identify {name toolchain} {
        variable launcher
        set command [dict get $toolchain command]
        set answer [lc::process::run [concat env [lc::text::words [lc::setting DEBUGGEE_ENV]] $command \
            [list $launcher --modules] [dict get $toolchain packages]]]
        set lines [split [string trim [dict get $answer output]] \n]
        if {[dict get $answer status] ne "0"} {
            lc::skip [lc::text::shorten [lindex $lines end] 120]
        }
        return [dict replace $toolchain name $name version [lindex $lines end] command [lrange $lines end-1 end-1]]
    }

    # PROGRAM, or if that is a script that stands in for Python, as pyenv's are, the interpreter behind it.
    proc behind {program} {
        set channel [open $program rb]
        set start [read $channel 2][close $channel]
        if {$start ne "#!"} {
            return $program
        }
        if {![regexp {^(?:python|pypy)[\d.]*$} [file tail $program]]} {
            lc::bad_input "this is a script, which no debugger loads: name its interpreter as the binary, and the\
                script in the arguments" [list file $program]
        }
        set answer [lc::process::run [list $program -c "import sys; print(sys.executable)"]]
        if {[dict get $answer status] ne "0"} {
            lc::cannot_test "$program does not run: [lc::text::shorten [string trim [dict get $answer output]]]"
        }
        return [lindex [split [string trim [dict get $answer output]] \n] end]
    }

    # What the program of SPEC gets before its own arguments.
    proc first_arguments {toolchain spec} {
        variable launcher
        if {[is_used_by $toolchain]} {
            return [list $launcher {*}[dict get $spec level] [dict get $spec source]]
        }
    }

    # The NAME=value words with which PYTHON runs the kernels of the toolchain NAME at LEVEL, with no launcher.
    proc plain_environment {python name level} {
        variable launcher
        set words [dict get [lc::process::run [list $python $launcher --environment {*}$level]] output]
        return [lsearch -all -inline -regexp $words [lc::get {numba ^NUMBA cupy ^CUPY} $name {^(?!NUMBA|CUPY)}]]
    }

    # Nothing is built: the program is the interpreter.
    proc program {toolchain spec} {
        variable launcher
        if {[llength [dict get $spec flags]]} {
            lc::bad_input "flags are for a compiler, and this program has none" [list file [dict get $spec source]]
        }
        return [dict create program [lindex [dict get $toolchain command] 0] command {} \
            inputs [list {*}[dict get $spec likely_inputs] $launcher]]
    }
}
