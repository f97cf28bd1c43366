# The kit runs a user's program several times, and may end it early.  So the program works on an overlay, and the
# user's files stay as they are.  include/lanecheck/overlay/tree.h says how.

namespace eval lc::overlay {
    variable library ""

    # The command brings the library along.  Without the command, it is built in FOLDER.
    proc Library {folder} {
        variable library
        if {$library eq "" && ![file exists [set library [lc::helper liblanecheck-overlay.so]]]} {
            set library [file join $folder liblanecheck-overlay.so]
            set sources [glob -directory [file join $::lc::root include lanecheck overlay] *.c]
            set answer [lc::process::run [list cc -O2 -fno-builtin -shared -fPIC {*}$sources -ldl -o $library]]
            if {[dict get $answer status] ne "0"} {
                set library ""
                lc::cannot_test "cannot build the library that keeps the program from changing your files:\
                    [lc::text::shorten [dict get $answer output]]"
            }
        }
        return $library
    }

    # The folders in which a debugged program works for real: the run's OWN, the one through which cuda-gdb talks to the
    # driver, and the caches of compiled kernels.
    proc exempt_for_program {own} {
        set folders [list $own /tmp/cuda-dbg]
        if {[info exists ::env(LANECHECK_OUTER_TMPDIR)]} {
            lappend folders $::env(TMPDIR) $::env(LANECHECK_OUTER_TMPDIR)/cuda-dbg
        }
        foreach cache [expr {[info exists ::env(HOME)] ? {.nv .cupy .triton .cache/comgr} : {}}] {
            lappend folders [file join $::env(HOME) $cache]
        }
        return $folders
    }

    # The NAME=value word that puts ENTRY first in the list NAME, which ENVIRONMENT or else the kit's own may have.
    proc Prepended {environment name entry} {
        set own [lsearch -all -inline $environment $name=*]
        set old [regsub {^\w+=} [lindex [list [lc::get [array get ::env $name] $name] {*}$own] end] ""]
        return $name=[join [lc::filter part [list $entry $old] {$part ne ""}] :]
    }

    # The NAME=value words that put a program with ENVIRONMENT on the overlay in FOLDER.  It may still write to the
    # folders in EXEMPT.
    proc environment {folder environment exempt} {
        set words [list LANECHECK_OVERLAY=[lc::real_path $folder] \
            LANECHECK_OVERLAY_EXEMPT=[join [lmap path [list /proc /sys {*}$exempt] {lc::real_path $path}] :]]
        # LD_PRELOAD cannot hold a path with a space.
        if {[regexp {\s} [set library [Library [file dirname $folder]]]]} {
            lappend words [Prepended $environment LD_LIBRARY_PATH [file dirname $library]]
            set library [file tail $library]
        }
        return [lappend words [Prepended $environment LD_PRELOAD $library]]
    }
}
