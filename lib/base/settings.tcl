# Settings are DejaGnu's NAME=value variables.  docs/running.md describes each.

namespace eval lc::settings {
    variable table {}

    # FORM is a regular expression for valid values, and WANTED says it in words.
    proc define {name default {form .*} {wanted ""}} {
        variable table
        dict set table $name [list $default $form $wanted]
    }

    proc names {} {
        variable table
        return [dict keys $table]
    }

    proc assign {name value} {
        if {$name ni [names]} {
            lc::bad_input "unknown setting $name[lc::text::suggestion $name [names]]"
        }
        take $name $value
        lc::setting $name
    }

    # For a setting that the driver has checked.  Some are defined only in the driver's layers.
    proc take {name value} {
        set ::$name $value
    }

    # The settings that the user gave, by name.
    proc given {} {
        set given {}
        foreach name [names] {
            if {[info exists ::$name]} {
                dict set given $name [set ::$name]
            }
        }
        return $given
    }

    # Those of the user's settings that would change a run's verdict, but which only the driver acts on.
    proc for_driver {} {
        return [lc::filter name {REPEAT SHARD BASELINE FAILED} {[info exists ::$name]}]
    }

    variable positive {{(?=.*[1-9])(?:0|[1-9]\d{0,5})(?:\.\d+)?} "a number above 0"}
    variable counting {{[1-9]\d{0,8}} "a whole number above 0"}

    define GDB ""
    define GDBFLAGS ""
    define COMPILER ""
    define COMPILER_FLAGS ""
    define ARCH ""
    define LAUNCHER ""
    define EMULATED 0 0|1 "0 or 1"
    define DEBUGGEE_ENV "" {\s*(?:["']?[[:alpha:]_]\w*=.*)?} "NAME=value words"
    define TIMEOUT 60 {*}$positive
    define TIMEOUT_SCALE 1 {*}$positive
    define MAX_STOPS 20000 {*}$counting
    define FULL_GPU 0 0|1 "0 or 1"
    define MPIEXEC mpiexec
    define OPTIMIZE "" {\s*(?:-O\w+\s*)*} {levels such as "-O0 -O2"}
    define PHASE all all|build|debug "all, build or debug"
    define BUILD_DIR build
    define BOARDS_DIR ""
    define KNOWN_FAILURES ""
    define KOKKOS_ROOT ""
    define CORE ""
    define CORES_DIR ""
    define LOCK_DIR /tmp
    define DIAGNOSE 0 0|1 "0 or 1"
    define READ1 0 0|1 "0 or 1"
    # How the lanecheck command was called, if it has started this run.
    define COMMAND ""
}

namespace eval lc {
    proc setting {name} {
        lassign [dict get $settings::table $name] default form wanted
        if {![info exists ::$name]} {
            return $default
        }
        set value [set ::$name]
        if {![regexp "^(?:$form)\$" $value]} {
            bad_input "$name must be $wanted, not \"$value\""
        }
        return $value
    }

    # How long to wait for any one answer.
    proc patience_ms {} {
        return [expr {entier(ceil(1000 * [setting TIMEOUT] * [setting TIMEOUT_SCALE]))}]
    }
}
