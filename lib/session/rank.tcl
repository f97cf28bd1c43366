# A session whose program is one rank of an MPI job.  The job's launcher starts the debugger in that rank's place, and
# the program inherits the rank from it.  The other ranks run with no debugger.

lc::need session/session.tcl

oo::define lc::Session {
    method become_rank {} {
        if {![regexp {^(\d+) (\d+)$} [my options -rank] - rank count] || $rank >= $count \
            || [my options -mode] ne "mi"} {
            lc::bad_input "-rank takes a rank from 0 and the number of ranks, and needs -mode mi"
        }
        set trial [lc::process::run [my on_device [list {*}[lc::text::words [lc::setting MPIEXEC]] -n $count true]] \
            -tag [lc::process::new_tag]]
        if {[dict get $trial status] ne "0"} {
            lc::cannot_test "[lc::setting MPIEXEC] (see MPIEXEC) cannot start $count ranks:\
                [lc::text::shorten [string trim [dict get $trial output]]]"
        }
        oo::objdefine [self] mixin ::lc::RankSession {*}[info object mixins [self]]
    }
}

oo::class create lc::RankSession {
    variable has_job_started

    # A launcher gives its input only to rank 0, and mixes the ranks' output.  So the debugger opens the kit's pipes
    # anew, through /proc.  The other ranks wait until the program starts.
    method debugger_command {} {
        lassign [my options -rank] rank count
        file delete [set signal [file join [my folder] ranks-may-start]]
        set others [list sh -c {until [ -e "$0" ]; do sleep 0.05; done; exec "$@" >>"${0%/*}/other-ranks.txt" 2>&1} \
            $signal env {*}[my environment] {*}[my overlay_environment] [my build program] {*}[my options -args]]
        set own [list sh -c {exec "$@" <"$LANECHECK_PIPES/3" >"$LANECHECK_PIPES/4" 2>&1} sh \
            {*}[my debugger session_command [my board debugger command]]]
        # The adapter adds its last arguments at the end, so the shell moves them to the debugger's rank.
        set parts [lmap ranks [list $rank 1 [expr {$count - $rank - 1}]] words [list $others $own $others] {
            if {!$ranks} {
                continue
            }
            string cat "-n $ranks " [lc::text::shell_line $words] [expr {$words eq $own ? { "$@"} : ""}]
        }]
        set launcher [lc::text::shell_line [lc::text::words [lc::setting MPIEXEC]]]
        return [my on_device [list sh -c "exec 3<&0 4>&1; export LANECHECK_PIPES=/proc/\$\$/fd;\
            $launcher [join $parts { : }] </dev/null >&2; exit" sh]]
    }

    method forget_run {} {
        if {[info exists has_job_started]} {
            lc::bad_input "an MPI job runs once: call restart before the program starts again"
        }
        next
        set has_job_started 1
        lc::text::write_file [file join [my folder] ranks-may-start] ""
    }

    # A rank cannot join its job twice, so a new job starts, with a new debugger.
    method restart {} {
        next
        if {[info exists has_job_started]} {
            unset has_job_started
            my reopen_debugger
            foreach action [my setup] {
                my set_up [lindex $action 1]
            }
        }
    }

    method run_with {starter directory} {
        return [next [list {*}[lc::text::words [lc::setting MPIEXEC]] -n [lindex [my options -rank] 1] {*}$starter] \
            $directory]
    }
}
