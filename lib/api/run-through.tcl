# `run_through`, which judges the lines that `at` has noted, and the checks of how a program ends.

namespace eval lc::api {
    # Judges STOP, at which the program should have exited with STATUS.
    proc check_exit {stop status} {
        set facts [dict create subject ending file [session spec source] \
            routine [expr {$status eq "any" || ![session is_user_file]}]]
        if {![dict exists $stop of_child]} {
            set failure [lc::judge::exit_failure $stop $status [session printed]]
            # A user's program is not run once more for this.
            return [check "program ends" [expr {[is_users] ? $failure : [ChangedOutcomeOr $failure $stop]}] $facts]
        }
        set reason "the debugger followed a forked child, so the program's own exit status is not known"
        if {![dict get $facts routine]} {
            lc::bad_input $reason
        }
        unchecked UNTESTED "program ends" $reason $facts
    }

    # FAILURE, unless the program has exited at STOP otherwise than it does with no debugger.  A command may have
    # changed the program on purpose.
    proc ChangedOutcomeOr {failure stop} {
        if {[dict get $stop reason] ne "exit" || [session is_steered] || [set alone [session status_alone]] eq ""} {
            return $failure
        }
        if {[set changed [lc::judge::changed_outcome $stop $alone]] ne ""} {
            return $changed
        }
        if {[lc::get $failure kind] eq "wrong fault" && $alone == 0} {
            dict append failure message "; it exits with 0 with no debugger too, so the fault may never happen"
        }
        return $failure
    }

    # The result for STOP, at which the program should have met FAULT, at the line WHERE unless that is empty.
    proc fault_result {stop fault where} {
        set spot [expr {$where eq "" ? "" : [spot $where]}]
        lassign {} frames groups
        if {[session running] || [IsUsersCore]} {
            set frames [expr {$spot eq "" ? {} : [debugger fault_frames $stop]}]
            set groups [list [debugger focused_group]]
        }
        set standing [expr {$spot eq "" ? [list [session spec source] 0] : $spot}]
        session set spot $standing
        set failure [lc::judge::fault_failure $stop $frames $fault $spot]
        if {[holds live]} {
            set failure [ChangedOutcomeOr $failure $stop]
        }
        session set position [expr {$failure eq "" || [session running] ? "fault" : "missed fault"}]
        set facts [dict replace [facts $standing {*}$groups] subject ending]
        set doubt [lc::get [lc::get [lindex $frames 0] before] may_be_late]
        if {[lc::get $failure kind] eq "wrong line" && $doubt ne ""} {
            return [lc::judge::unchecked UNSUPPORTED "fault $fault" $doubt $facts]
        }
        return [lc::judge::position_result [session rules] "fault $fault" $failure $facts]
    }

    proc IsUsersCore {} {
        return [expr {[session is_user_file] && [lc::setting CORE] ne ""}]
    }

    # Whether the run goes on from the trap at STOP, as some of LINES have not been OBSERVED yet.  If so, the first trap
    # is judged here by the OPTIONS of run_through.
    proc goes_on_from_trap {lines options stop observed} {
        variable trap_result
        set awaited [lc::filter spot [dict keys $lines] {
            ![dict get $observed $spot stops] && [lc::judge::forbidding [dict get $lines $spot]] eq ""
        }]
        if {[llength $awaited] && $trap_result eq ""} {
            set trap_result [fault_result $stop [dict get $options -fault] [dict get $options -at]]
        }
        return [expr {$trap_result ne ""}]
    }

    # By spot, the cases of LINES: what was OBSERVED, and what the program has recorded, in a run that ended at STOP.
    proc Cases {lines observed stop} {
        set faulted [expr {[lc::get $stop reason] eq "signal"}]
        set cases [dict map {spot line} $lines {
            case_of $line [dict replace [dict get $observed $spot] record {} faulted $faulted]
        }]
        if {![llength [lc::filter case [dict values $cases] {[llength [lc::backlog::witnesses $case]]}]]} {
            return $cases
        }
        # What a GPU has printed comes out only when the program notices the fault.
        if {$faulted && [session running] && [session expects_device] && [holds lanes]} {
            session finish_after_fault
        }
        set record [session new_record]
        set rows [[session output] open_record]
        try {
            return [lc::backlog::settle $cases $record $rows]
        } finally {
            close $rows
            $record destroy
        }
    }

    # Those of LINES that have a check which the run is limited to.  If none has, the wanted check may be one
    # of how the program ends, and that can depend on them all.
    proc WantedLines {lines} {
        set wanted [dict filter $lines script {spot line} {
            expr {
                1 in [lmap name [list reached {*}[dict keys \
                    [concat [dict get $line checks] [lc::get $line waiting_checks]]]] {
                    lc::report::is_wanted "[label $spot]: $name"
                }]
            }
        }]
        return [expr {[dict size $wanted] && [holds live] ? $wanted : $lines}]
    }

    # A line that is not compiled cannot be checked, and that is no fault of the debugger.
    proc RefuseRemoved {cases} {
        set codeless [lc::filter case $cases {
            ![dict get $case has_code] && ![llength [dict get $case visits]]
            && [lc::judge::forbidding $case] eq ""
        }]
        if {![is_users] || ![llength $codeless] || ![llength [session build command]] || [lc::setting PHASE] ne "all"} {
            return
        }
        set spots [concat {*}[lmap spot [lc::pluck spot $codeless] {list [session shown $spot] $spot}]]
        foreach shown [lc::build::removed_lines [session board] [session toolchain] [session spec] [dict keys $spots]] {
            set spot [dict get $spots $shown]
            lc::bad_input "the preprocessor removes this line, so it cannot be checked" \
                [dict create file [lindex $spot 0] line [lindex $spot 1]]
        }
    }

    # CASE, and if it has had no stop, what is known of why.  The run ended at STOP, with OUTPUT.
    proc with_causes {case stop output} {
        if {[llength [dict get $case visits]] || $stop eq "" || [lc::judge::forbidding $case] ne ""} {
            return $case
        }
        if {[lc::judge::is_moot $case]} {
            return $case
        }
        set causes {}
        if {![dict get $case is_resolved]} {
            lappend causes "its breakpoint never resolved: the debugger found no code for it"
        } elseif {![dict get $case has_code]} {
            lappend causes "the debugger found no code for this very line"
        }
        if {[dict get $stop reason] eq "exit" && ![dict get $case optimized] && ![llength [session options -rank]]} {
            lappend causes {*}[debugger why_not_reached [dict get $case spot]]
        }
        return [dict replace $case causes [list {*}$causes [lc::judge::early_end $stop $output]]]
    }
}

# Runs the program to its end, and judges the `at` blocks so far and how it ends.  A debug block
# that still has `at` blocks at its end does this by itself.
interp alias {} run_through {} lc::api::run_through

proc lc::api::run_through {args} {
    set options [lc::options {-exit 0 -fault "" -at ""} $args]
    set lines [WantedLines [session lines]]
    note_lines $lines
    session set position ""
    session set needs_end [expr {[dict get $options -exit] ne "any" || [dict get $options -fault] ne ""}]
    variable trap_result {}
    set may_go_on [expr {[session is_user_file] && [dict get $options -fault] in {trap SIGTRAP}}]
    session set at_trap [expr {$may_go_on ? [list ::lc::api::goes_on_from_trap $lines $options] : ""}]
    try {
        lassign [runner observe [session] $lines] observed stop
    } trap {LANECHECK ABORT} {message failure} {
        foreach spot [dict keys $lines] {
            unchecked UNRESOLVED "[label $spot]: reached" "the session ended early" \
                [dict replace [facts $spot] subject breakpoint check reached follows 1]
        }
        return -options $failure $message
    } finally {
        session set lines {}
    }
    set fault [dict get $options -fault]
    set stops [lmap own [dict values $observed] {
        expr {[llength [dict get $own visits]] + [llength [dict get $own strays]]}
    }]
    if {[tcl::mathop::+ {*}$stops]} {
        session set has_started 1
    } elseif {$stop ne "" && $fault eq ""} {
        require_start_before $stop [dict get $options -exit]
    }
    set ending $trap_result
    if {$ending eq "" && $fault ne "" && ($stop ne "" || [IsUsersCore])} {
        if {$stop eq ""} {
            require_fault_details
        }
        set ending [fault_result [expr {$stop eq "" ? [debugger fault_in_core] : $stop}] $fault [dict get $options -at]]
    }
    # Judging needs no device.
    if {![session running]} {
        lc::lock::give_up
    }
    set cases [lc::judge::with_fresh_counts [dict values [Cases $lines $observed $stop]]]
    RefuseRemoved $cases
    set output [session printed]
    foreach case $cases {
        report [lc::judge::line [with_causes $case $stop $output]]
    }
    if {[session is_user_file] && [session spec model] in {offload openacc} && [session expects_device]} {
        report [lmap result [lc::judge::device_results $cases] {dict replace $result file [session spec source]}]
    }
    if {$ending ne ""} {
        report [list $ending]
    } elseif {$stop eq ""} {
        if {$fault ne "" || ([session is_user_file] && [dict get $options -exit] ne "any")} {
            unchecked UNTESTED [expr {$fault eq "" ? "program ends" : "fault $fault"}] "needs a running program" \
                {subject ending}
        }
    } elseif {[set doubt [lc::judge::missing_effect $cases $stop]] ne ""} {
        unchecked UNSUPPORTED "program ends" $doubt {subject ending}
    } else {
        check_exit $stop [dict get $options -exit]
    }
    if {$trap_result ne ""} {
        check_exit $stop any
    }
    return $stop
}

# Checks that the program finds its own result right with no debugger.
proc check_alone {} {
    if {[holds live]} {
        set run [lc::api::session run_alone]
        dict with run {}
        lc::api::check "runs alone" [expr {
            $status eq "0" ? {} : [lc::judge::failure "wrong exit" 0 $status \
                message "run alone, the program ends with $status: [lc::text::shorten $output]"]
        }] {subject ending routine 1}
    }
}
