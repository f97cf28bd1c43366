# Tells a program that cannot start from a debugger that cannot start it.  The first is the machine's
# fault or the toolchain's, so it must not show as failed checks.

namespace eval lc::api {
    # What the loader, or the shell that starts a program, says when it gives up.
    variable cannot_start [join {
        {error while loading shared libraries} {version `[^']*' not found} {symbol lookup error} {Exec format error}
        {cannot execute} {exec: .*(?:not found|Permission denied)} {cannot restore segment prot}
    } |]

    # Whether RUN, a run of the program alone, shows that it cannot be loaded.
    proc has_not_started {run} {
        variable cannot_start
        return [expr {[dict get $run status] ne "0" && [regexp $cannot_start [dict get $run output]]}]
    }

    # Ends the test if FAILURE comes from a program that does not load, also with no debugger.
    proc require_start {failure} {
        variable cannot_start
        if {![holds live] || [session build] eq "" || [session has_started]} {
            return
        }
        set said [session printed]\n[lc::get $failure seen]
        # On a terminal, the loader's words are in the debugger's output, of which a failure keeps only the start.
        if {[regexp $cannot_start $said] || [vendor is_failed_start $said] || [session terminal] ne ""} {
            set run [session run_alone]
            if {[has_not_started $run]} {
                CannotStart $run
            }
            session set has_started 1
        }
    }

    # The same for a run that has come to STOP before any line, where it should have exited with STATUS.
    # A user's program may well fail early, so there only a signal before main counts.
    proc require_start_before {stop status} {
        require_start {}
        set failure [lc::judge::exit_failure $stop $status ""]
        if {$failure eq "" || ![holds live]} {
            return
        }
        if {[is_users] && ![IsBeforeMain]} {
            return [RequireToolchain]
        }
        set run [session run_alone]
        if {[dict get $run status] ni [list 0 $status timeout]} {
            CannotStart $run
        }
    }

    proc IsBeforeMain {} {
        if {![session running]} {
            return 0
        }
        set functions [lc::pluck function [lc::observe::frames [session] [debugger focused_group] {stack 0}]]
        return [expr {
            [lsearch -regexp $functions {^(?:__libc_start_main|_dl_init|__static_initialization)}] >= 0
            && [lsearch -regexp $functions {^(?:main|\w*exit)$}] < 0
        }]
    }

    # An optional compiler whose smallest program does not run either is missing, and only its tests are skipped.
    proc RequireToolchain {} {
        set name [session toolchain name]
        if {[session is_user_file] || ![lc::probe::is_optional [board] $name]} {
            return
        }
        set spec [lc::build::smallest_spec [session toolchain] [session spec model]]
        if {$spec eq ""} {
            return
        }
        dict set spec name [session spec name]-smallest
        set words [list [dict get [lc::build::program [board] [session toolchain] $spec] program] \
            {*}[lc::interpreter::first_arguments [session toolchain] $spec]]
        set run [lc::process::run [session on_device [list env {*}[session environment] {*}$words]] \
            -directory [session folder] -tag [lc::process::new_tag]]
        if {[dict get $run status] ne "0"} {
            set said [lindex [split [string trim [dict get $run output]] \n] end]
            set reason "its smallest program does not run here: [lc::text::shorten $said 160]"
            lc::journal::add [dict create type missing board [board name] compiler $name reason $reason]
            lc::skip "$name counts as missing, as $reason"
        }
    }

    proc CannotStart {run} {
        RequireToolchain
        set said [lc::text::shorten [string trim [string map [list [session build program] \
            [file tail [session build program]]] [dict get $run output]]]]
        set ending [expr {[dict get $run status] < 128 ? "status [dict get $run status]" : "a signal"}]
        lc::cannot_test "the program of [file tail [session spec source]] cannot start, also with no debugger:\
            it ends with $ending[expr {$said eq "" ? "" : " and says: $said"}]"
    }
}
