# An audit compares what the debugger shows of a user's unchanged program with the values that a second, instrumented
# build of it records.
#
# The debugger runs first, because the warps at which it will stop are not known in advance.  The second build then
# records only those warps.

oo::class create lc::audit::Audit {
    variable session request units survey sites sample recording records ends_otherwise may_step

    constructor {own_session own_request} {
        set session $own_session
        set request $own_request
        set recording ""
        set may_step 1
    }

    destructor {
        if {$recording ne ""} {
            $recording destroy
        }
    }

    method run {} {
        my WithoutDevice {my Survey}
        lc::audit::progress "running the program" 0
        lc::audit::input::keep $session
        set began [clock milliseconds]
        set untouched [$session run_with [list env LANECHECK_OVERLAY_READS=[$session folder]/reads \
            [$session build program]] [$session working_folder]]
        if {[dict get $untouched status] eq "timeout"} {
            my RefuseEndless
        }
        my Ended $untouched "the program"
        set patience [expr {5000 + 3 * ([clock milliseconds] - $began)}]
        set sample [my Sampled $patience]
        dict set sample printed [$session printed]
        $session restart
        set ends_otherwise [my EndsOtherwise $untouched $patience]
        # With no stop at all, the copy can still tell which kernels have run.
        if {[dict size [dict get $sample visits]] || [my HasKernels]} {
            my Record $untouched
            my Conclude
        } elseif {!$ends_otherwise} {
            my RefuseUnstopped
        }
    }

    method RefuseEndless {} {
        lc::audit::progress "finding out where the program stands" 0
        $session forget_run
        $session debugger launch
        after [expr {min([lc::patience_ms], 10000)}]
        set places [lc::api::interrupted_places]
        lc::cannot_test "the program did not end in [format %g [expr {[lc::patience_ms] / 1000.0}]] s, with no debugger\
            either: give it less work, or raise --timeout[expr {$places eq "" ? "" : ". It stands in $places"}]"
    }

    method WithoutDevice {script} {
        lc::lock::lend {
            set result [uplevel 1 $script]
            lc::audit::progress "waiting for the device" 0
        }
        lc::lock::take_back
        return $result
    }

    method HasKernels {} {
        return [expr {1 in [lmap function [dict get $survey functions] {
            expr {[dict get $function is_chosen] && [llength [dict get $function kernels]]}
        }]}]
    }

    method RefuseUnstopped {} {
        set why "the time ran out"
        if {[dict get $sample stop reason] in {exit signal}} {
            set why [lc::judge::early_end [dict get $sample stop] [dict get $sample printed]]
        }
        lc::bad_input "nothing was compared, as no thread stopped at a line that can be audited: $why"
    }

    # With PATIENCE, the program gets that many milliseconds to end after the sample.
    method Sampled {{patience 0}} {
        # In optimized code, a line does not say what a step will run.
        set is_exact [expr {0 ni [lc::pluck is_exact [dict values $sites]]}]
        set sampler [lc::audit::Sampler new $session $sites [dict get $request seconds] \
            [expr {$may_step && $is_exact && [$session debugger can_advance_warp]}]]
        try {
            return [dict replace [$sampler run] ending [expr {$patience ? [$sampler finish $patience] : ""}]]
        } trap {LANECHECK STEP_FAILED} {message} {
            verbose -log "The sample starts again with no steps, as one has failed: $message" 2
            set may_step 0
            $session drop_debugger
            $session reopen_debugger
            return [my Sampled $patience]
        } finally {
            $sampler destroy
        }
    }

    # Reports whether the program has ended otherwise under the debugger than in the run UNTOUCHED.  A program may not
    # always end alike, so it must do so in five runs alone, and otherwise under a second debugger.
    method EndsOtherwise {untouched patience} {
        set ending [dict get $sample ending]
        set status [dict get $untouched status]
        set source [$session spec source]
        if {[dict exists $ending unknown]} {
            lc::audit::warn $source "" "the program's end is not compared, as [dict get $ending unknown]"
        }
        if {![my Differs $ending $status]} {
            return 0
        }
        lc::audit::progress "confirming how the program ends" 0
        for {set run 1} {$run < 5} {incr run} {
            if {[dict get [$session run_alone] status] ne $status} {
                lc::audit::warn $source "" "the program's end is not compared, as it varies with no debugger too"
                return 0
            }
        }
        $session reopen_debugger
        set again [dict get [my Sampled $patience] ending]
        $session restart
        set seen [lc::judge::show_stop [dict get $ending stop]]
        if {![my Differs $again $status]} {
            lc::audit::warn $source "" "the program ended with $seen under the debugger, but not under a second one"
            return 0
        }
        set expected [expr {[my SignalOf $status] eq "" ? "exit status $status" : "signal [my SignalOf $status]"}]
        lc::api::check "ends as it does alone" [lc::judge::failure "changed outcome" $expected $seen \
            message "the program ends with $seen under the debugger, and with $expected alone"] [list file $source]
        return 1
    }

    # Whether an ENDING under the debugger is known to differ from STATUS.  A debugger keeps some signals, such as
    # SIGTRAP, from the program, so to have stopped at the signal is enough.
    method Differs {ending status} {
        return [expr {
            ![dict exists $ending unknown] && [lc::get [dict get $ending stop] status] ne $status
            && [my SignalOf $status] ni [dict get $ending signals]
        }]
    }

    # The signal for which a shell gives STATUS, if there is one.
    method SignalOf {status} {
        if {[string is integer -strict $status] && $status > 128 && $status < 160} {
            return SIG[exec sh -c {kill -l "$0"} $status]
        }
    }

    method Survey {} {
        set units [lc::get [dict get $request project] units [lc::libclang::units $session]]
        set survey [lc::audit::survey::of $request $units]
        $session set units [lmap unit $units {
            dict replace $unit reads [lc::get [dict get $survey reads] [dict get $unit source]]
        }]
        if {[set project [dict get $request project]] ne ""} {
            foreach file [lc::filter file [dict get $survey files] {[file mtime $file] > [dict get $project built]}] {
                lc::bad_input "it is newer than [file tail [dict get $project program]]: build that again" \
                    [list file $file]
            }
            $session set build inputs [dict get $survey files]
            $session follow_line_marks
            $session know_files
        }
        dict set survey sites [dict map {- site} [dict get $survey sites] {
            set is_clear [expr {[$session obstacle_at [list [dict get $site file] [dict get $site line]]] eq ""}]
            expr {$is_clear ? $site : [dict replace $site is_chosen 0 launches 0]}
        }]
        set sites [dict filter [dict get $survey sites] script {- site} {expr {[dict get $site is_chosen]}}]
        # Stops are slow in a GPU debugger, even in host code, so by default all the time goes to the kernels.
        set in_kernels [dict filter $sites script {- site} {expr {[dict get $site device]}}]
        if {[my IsForGpu] && [dict size $in_kernels] && ![llength [dict get $request functions]]} {
            set sites $in_kernels
        }
        if {![dict size $sites] && ![my HasKernels]} {
            lc::bad_input "nothing was compared, as there is no line to audit[expr {
                [llength [concat [dict get $request only_files] [dict get $request functions]]]
                ? " in what --only-file and --function choose" : ""
            }]"
        }
        set launches [dict filter [dict get $survey sites] script {- site} {expr {[dict get $site launches]}}]
        set sites [dict merge $sites $launches]
    }

    # Returns RUN, or ends the audit if the program timed out or could not start.  WHAT names the program.
    method Ended {run what} {
        if {[dict get $run status] eq "timeout"} {
            set seconds [format %g [expr {[lc::patience_ms] / 1000.0}]]
            lc::cannot_test "$what did not end in $seconds s, so the outputs of the two builds cannot be compared:\
                give it less work, or raise --timeout"
        }
        if {[lc::api::has_not_started $run]} {
            lc::cannot_test "$what cannot start: [lc::text::shorten [string trim [dict get $run output]]]"
        }
        return $run
    }

    method Record {untouched} {
        set recording [lc::audit::Recording new $session $request $survey $sample]
        my WithoutDevice {$recording build}
        set records {}
        set first [my Ended [my RecordOnce 1] "the program's second build"]
        set outputs [lmap run [list $untouched $first] {list [my Output $run]}]
        # Some output differs from run to run anyway.  Running each build again shows which lines do.
        if {[lc::judge::audit::output_difference {*}$outputs] ne ""} {
            lset outputs 0 end+1 [my Output [$session run_alone]]
            lset outputs 1 end+1 [my Output [my RecordOnce 1]]
        }
        if {[set line [lc::judge::audit::output_difference {*}$outputs]] ne ""} {
            set other [lc::judge::audit::output_difference {*}[lreverse $outputs]]
            verbose -log "The second build has printed:\n[lindex $outputs 1 0]" 2
            lc::cannot_test "the program's two builds do not give the same output, so the record is not trusted.\
                Only one of them has: [lc::text::shorten $line][expr {
                    $other eq $line ? "" : "\nThe other has: [lc::text::shorten $other]"
                }]"
        }
        while {[llength $records] < 3} {
            my RecordOnce 0
        }
    }

    # The output and exit status of RUN.  The status is in words, because the comparison ignores some digits.
    method Output {run} {
        set digits {0 zero 1 one 2 two 3 three 4 four 5 five 6 six 7 seven 8 eight 9 nine}
        return "[dict get $run output]\nexit status [string map $digits [dict get $run status]]"
    }

    method RecordOnce {to_its_end} {
        lc::audit::progress "recording" [expr {min(1, [llength $records] / 3.0)}]
        set run [$recording run $to_its_end [$session working_folder]]
        if {[dict exists $run outdates_others]} {
            set records {}
        }
        lappend records [dict get $run record]
        return $run
    }
}
