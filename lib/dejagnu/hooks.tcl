# The procedures that runtest calls for the tool "gdb".

# Every result, also one of DejaGnu's own pass and fail, gets its full name and its known failure.
rename record_test dejagnu_record_test
interp alias {} record_test {} lc::report::take

namespace eval lc {
    variable scripts_run {}
    variable announced {}
    # What the driver has passed on, if it has started this runtest.
    variable job {}
}

# JOB has the settings, the probed board, what FAILED selects, and a test from outside the suite as its file.
proc lc::take_job {own_job} {
    variable job $own_job
    dict for {name value} [dict get $job settings] {
        settings::take $name $value
    }
    probe::adopt [dict get $job boards]
    selection::limit_to [dict get $job failed]
}

# With no board named, those that this machine can run.
proc lc::automatic_boards {} {
    lmap name [board::automatic_names] {
        if {![probe::usable $name]} {
            send_user "Not running board $name: [probe::why_not $name]\n"
            continue
        }
        set name
    }
}

proc lc::wrap_runtest {} {
    if {[info commands ::dejagnu_runtest] eq ""} {
        rename ::runtest ::dejagnu_runtest
        interp alias {} ::runtest {} ::lc::run_script
        # The kit loads its boards itself; DejaGnu's loader cannot take a space in their path.
        proc ::load_board_description {name {whole_name ""} args} {
            array set ::board_info [list $whole_name,name $whole_name $whole_name,isremote 0]
            return 1
        }
    }
}

# GDB's own suite takes its tools and flags from these.  Here they would be dropped without a word.
proc lc::refuse_foreign_variables {} {
    dict for {pattern setting} {
        TOOL_EXECUTABLE GDB TOOL_OPTIONS GDBFLAGS *FLAGS_FOR_TARGET COMPILER_FLAGS *_FOR_TARGET COMPILER
    } {
        foreach name [lc::filter name [info globals $pattern] {[set ::$name] ne ""}] {
            set given [lc::get {TOOL_EXECUTABLE --tool_exec TOOL_OPTIONS --tool_opts} $name $name]
            lc::bad_input "the kit does not use $given: set $setting"
        }
    }
}

proc lc::run_script {path} {
    if {[lc::journal::is_closed] && [info exists ::LANECHECK_VARIABLES]} {
        lc::journal::open_file [file join $::outdir gdb.records]
    }
    set script [join [lrange [file split $path] end-1 end] /]
    lappend ::lc::scripts_run $script
    set name [lindex [split $::current_target_name /] 0]
    lc::report::begin_script $name [expr {[lc::get $::lc::job file] eq "" ? $script : [dict get $::lc::job script]}]
    lc::api::guarded {
        lc::board::definition $::current_target_name
        lc::refuse_foreign_variables
        foreach setting [expr {[info exists ::LANECHECK_VARIABLES] ? {} : [lc::settings::for_driver]}] {
            lc::bad_input "$setting works under make check and lib/suite, and not under runtest alone"
        }
        set board [lc::probe::board $name]
        lc::probe::require $name
        if {$name ni $::lc::announced} {
            lappend ::lc::announced $name
            clone_output "Board $name: [lc::probe::describe $board]"
        }
        lc::api::begin_script [file normalize $path] $board
        if {![lc::board::runs_script $board $script]} {
            lc::skip "board $name does not run [file dirname $script]"
        }
        dejagnu_runtest $path
    }
    # A `perror` with no result after it would otherwise leave no trace.
    if {$::errcnt > 0} {
        unresolved "script ends after an error"
    }
    regexp {VmHWM:\s*(\d+)} [lc::text::read_file /proc/self/status] - kilobytes
    verbose -log "Peak memory: $kilobytes kB" 2
}

# runtest calls this last, and would exit with 0 for a run that checked nothing.
proc gdb_version {} {
    foreach wanted [array names ::all_runtests] {
        set tail [join [lrange [file split $wanted] end-1 end] /]
        if {[lsearch -glob $::lc::scripts_run $tail] < 0 && [lsearch -glob $::lc::scripts_run */$tail] < 0} {
            lc::report::problem "no test matches $wanted" {-errorcode {LANECHECK BAD_INPUT}}
        }
    }
    # A signal leaves its own status.
    if {$::exit_status > 128} {
        return
    }
    lc::journal::add [dict create type end device_seconds $::lc::lock::seconds_held]
    # The driver judges all its scripts together.
    if {[info exists ::LANECHECK_VARIABLES]} {
        return
    }
    set absent [lc::demands::absent_compilers [lmap name $::lc::announced {lc::probe::board $name}]]
    set verdict [lc::verdict::draw [concat $::lc::journal::all [lc::demands::problems $::lc::journal::all $absent 1]]]
    foreach complaint [dict get $verdict complaints] {
        clone_output "ERROR: $complaint"
    }
    set ::exit_status [dict get $verdict status]
}

proc gdb_exit {} {}
