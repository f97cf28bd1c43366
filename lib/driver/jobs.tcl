# Runs jobs, each in a runtest and a folder of its own, several at a time.

namespace eval lc::jobs {
    # By channel, the jobs that are running.
    variable running {}
    variable event 0
    # By pattern of board names, why their jobs were given up.
    variable abandoned {}
    # The scripts that take longest, in that order.  They start first, so that no core waits for them at the end.
    variable long_scripts {
        gdb.release/core-* gdb.release/fault-places.exp gdb.defects/reduced-* gdb.release/* gdb.defects/fortran-*
        gdb.kokkos/* gdb.python-kernels/* gdb.speed/*
    }

    proc folder {job {out ""}} {
        set name [regsub -all {[^\w./-]} [dict get $job script] _]
        if {$name ne [dict get $job script]} {
            append name - [format %08x [zlib crc32 [encoding convertto utf-8 [dict get $job script]]]]
        }
        if {[dict exists $job round]} {
            append name .round-[dict get $job round]
        }
        # A tree may have a script of the same name as one of the kit's.
        if {[string match kit:* [lc::get $job test]]} {
            set name kit/$name
        }
        set out [expr {$out eq "" ? [lc::setting OUT] : $out}]
        return [file join $out lanecheck-runs [dict get $job board] [string trimleft $name /]]
    }

    # Runs the jobs of PLAN.
    proc run_all {plan} {
        variable running
        variable finished 0
        variable waiting [LongestFirst [concat [dict get $plan jobs] [lc::repeats::extra_jobs [dict get $plan jobs]]]]
        variable total [llength $waiting]
        lc::signals::handle_with [namespace current]::Interrupt
        # A compiler or a debugger that is killed leaves its temporary files, so they go into one folder.
        variable temporary [lc::process::temporary_folder]
        while {[dict size $running] || [llength $waiting]} {
            while {[llength $waiting] && [dict size $running] < [lc::setting JOBS]} {
                set waiting [lassign $waiting job]
                Start $job [dict get $plan flags]
            }
            set timer [after 1000 [list incr [namespace current]::event]]
            vwait [namespace current]::event
            after cancel $timer
            # Here, and not in the event handler, an error such as a full disk reaches the caller.
            foreach channel [dict keys $running] {
                if {[eof $channel]} {
                    set job [dict get $running $channel]
                    dict unset running $channel
                    lc::process::stop $channel
                    Finish $job
                } elseif {[dict exists $running $channel harness]} {
                    Guard $channel
                }
            }
        }
        lc::process::release $temporary
    }

    proc LongestFirst {jobs} {
        variable long_scripts
        set ranked [lmap job $jobs {
            list $job [lsearch -exact [lmap pattern [list {*}$long_scripts *] {
                string match $pattern [dict get $job script]
            }] 1]
        }]
        return [expr {[lc::setting JOBS] > 1 ? [lmap pair [lsort -integer -index 1 $ranked] {lindex $pair 0}] : $jobs}]
    }

    proc Start {job flags} {
        variable running
        variable temporary
        set folder [folder $job]
        file delete -force $folder
        file mkdir $folder
        if {[dict exists $job harness]} {
            lassign [lc::tree::command $job $folder $flags $temporary] command directory
            set channel [lc::process::start $command $directory [lc::process::new_tag]]
        } else {
            set channel [lc::process::start [KitsCommand $job $folder $flags] $folder]
        }
        dict set running $channel [dict replace $job began [clock milliseconds] output "" watch {} ended ""]
        fileevent $channel readable [list [namespace current]::Hear $channel]
    }

    # Prepares FOLDER for a JOB under the kit's own library, and returns its command.
    proc KitsCommand {job folder flags} {
        variable temporary
        set board [dict get $job board]
        set script [dict get $job script]
        if {[dict exists $job audit]} {
            dict set job file [file join $folder request.audit]
            lc::text::write_file [dict get $job file] [dict get $job audit]
        }
        lc::text::write_file [file join $folder variables] [dict create settings [lc::settings::given] \
            boards [list $board [lc::probe::board $board]] failed $::lc::selection::failed \
            file [dict get $job file] script $script]
        # DejaGnu cannot take a space in the suite's path, and this also keeps it out of gdb.sum.
        file link -symbolic [file join $folder kit] $::lc::root
        return [list env TMPDIR=$temporary \
            LANECHECK_OUTER_TMPDIR=[file dirname $temporary] runtest --tool gdb --srcdir kit/testsuite \
            --build $::tcl_platform(machine)-unknown-linux-gnu LANECHECK_VARIABLES=variables \
            --target_board=$board {*}$flags [expr {[dict get $job file] eq "" ? $script : "config/driven.exp"}]]
    }

    # The kit's own sessions bound their waits themselves, but a script of GDB's is watched from here.
    proc Guard {channel} {
        variable running
        set job [dict get $running $channel]
        set watch [dict get $job watch]
        if {[dict get $job ended] eq ""} {
            set reason [lc::tree::why_end [folder $job] watch]
            dict set running $channel [dict replace $job watch $watch ended $reason]
            if {$reason ne ""} {
                lc::process::release [pid $channel]
            }
        }
    }

    proc Hear {channel} {
        variable running
        variable event
        dict set running $channel output \
            [string range [dict get $running $channel output][read $channel] end-4000 end]
        if {[eof $channel]} {
            incr event
        }
    }

    proc Finish {job} {
        variable finished
        variable total
        set folder [folder $job]
        if {[dict exists $job harness]} {
            WriteTreeJournal $job
            RerunIfDoubtful $job
        }
        file delete [file join $folder kit] [file join $folder variables]
        set seconds [expr {([clock milliseconds] - [dict get $job began]) / 1000.0}]
        lc::text::write_file [file join $folder job] \
            [dict create seconds $seconds output [dict get $job output]]
        set journal [journal $job]
        if {[llength [lc::journal::of_type $journal sick]]} {
            Abandon [dict get $job board] "the device stopped answering"
        }
        set counts [dict get [lc::verdict::draw $journal] counts]
        lc::summary::say [format "\[%*d/%d\] %s %s: %s (%.1f s)" [string length $total] [incr finished] \
            $total [dict get $job board] [dict get $job script] [lc::summary::show_counts $counts] $seconds]
    }

    proc WriteTreeJournal {job {steady {}}} {
        variable temporary
        lc::journal::write_file [file join [folder $job] gdb.records] [lc::tree::journal $job [folder $job] \
            [dict get $job ended] [lc::tree::changing_paths $job $temporary] $steady]
    }

    # A script of GDB's has no sessions, so it runs again whole to show that a failure is intermittent.  Some of its
    # results exist only as failures, so it is enough that they are gone.
    proc RerunIfDoubtful {job} {
        variable waiting
        variable total
        variable abandoned
        if {[dict size $abandoned]} {
            return
        }
        set checks [lc::journal::of_type [journal $job] check]
        set doubtful [lc::filter check [lc::get $job doubtful $checks] {[dict exists $check intermittent]}]
        if {[llength $checks]} {
            set failing [lc::pluck name [lc::filter check $checks {[dict exists $check kind]}]]
            set doubtful [lc::filter check $doubtful {[dict get $check name] in $failing}]
        }
        set first [lc::get $job first $job]
        set rerun [expr {[lc::get $job rerun 0] + 1}]
        if {$rerun <= [lc::triage::reruns $doubtful]} {
            incr total
            lappend waiting [dict replace $first first $first doubtful $doubtful rerun $rerun \
                round [lc::get $first round 1]-rerun-$rerun]
        } elseif {[llength $doubtful]} {
            WriteTreeJournal $first [lc::pluck name $doubtful]
        }
    }

    proc Interrupt {signal} {
        variable event
        Abandon * "the run was ended by $signal"
        incr event
    }

    # Ends the jobs of the boards that match PATTERN, and starts no more of them.
    proc Abandon {pattern reason} {
        variable running
        variable waiting
        variable abandoned
        dict set abandoned $pattern $reason
        set waiting [lsearch -all -inline -not -glob -index 1 $waiting $pattern]
        dict for {channel job} $running {
            if {[string match $pattern [dict get $job board]]} {
                lc::process::release [pid $channel]
            }
        }
    }

    # The journal of JOB, with a problem if its runtest did not get to the end.
    proc journal {job} {
        set folder [folder $job]
        set journal [lc::journal::read_file [file join $folder gdb.records]]
        if {[llength [lc::journal::of_type $journal end]]} {
            return $journal
        }
        variable abandoned
        dict for {pattern reason} $abandoned {
            if {[string match $pattern [dict get $job board]]} {
                return [linsert $journal end [dict create type problem class "cannot test" \
                    message "not every script ran on [dict get $job board]: $reason"]]
            }
        }
        set why "it did not run"
        if {[file exists [file join $folder job]]} {
            set output [string trim [dict get [lc::text::read_file [file join $folder job]] output]]
            set why "it did not finish. Its last output:\n[string range $output end-1000 end]"
        }
        return [linsert $journal end [dict create type problem class broken {*}[dict filter $job key board script] \
            message "[dict get $job board] [dict get $job script]: $why"]]
    }
}
