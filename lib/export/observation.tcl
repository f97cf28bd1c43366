# What a run tells the export.  The program's own record gives a witness's values.  The results only help to choose
# threads and passes, such as those that fail; no expected value comes from them.

namespace eval lc::export {
    # The checks of the run, as in results.json, and its board.
    variable results {}
    variable board {}
    # The records of the program's runs, each as text.  A value that differs between them is no truth.
    variable records {}
    variable why_no_record ""

    # Runs the file on the board NAME, and returns whether that could be done.  A finding's STORED results say
    # which compiler it takes.
    proc observe_run {name stored} {
        variable results
        variable board
        variable why_no_record
        set out [lc::process::temporary_folder]
        set settings [dict merge [dict filter [lc::get $stored settings] key COMPILER] \
            [dict remove [lc::settings::given] OUT BUILD_DIR JSON]]
        set answer [lc::process::run [list [file join $::lc::root lib suite] run --target_board=$name \
            {*}[lmap {setting value} $settings {string cat $setting = $value}] OUT=$out QUIET=1 JSON=1 \
            -- [sources main]] -ms 86400000]
        set run [lc::stored::details $out]
        set complaint [lindex [lc::get $run complaints] 0]
        set session [lindex [lc::get $run sessions] 0]
        if {[dict get $answer status] eq "2"} {
            lc::bad_input $complaint
        } elseif {$session eq "" && [dialect] eq "host"} {
            lc::cannot_test $complaint
        } elseif {$session eq ""} {
            set why_no_record [regsub {\. It needs:.*} $complaint ""]
        } else {
            set results [dict get $run checks]
            set board [dict replace [lindex [dict get $run boards] 0] compiler [dict get $session compiler]]
            RecordAlone $name $session $out
        }
        lc::process::release $out
        return [expr {$session ne ""}]
    }

    # Runs the program of SESSION with no debugger, which may be the one at fault.
    proc RecordAlone {name session out} {
        variable records
        variable why_no_record
        if {![plan witnessed] && ![dict size [macro_uses LC_WALK]]} {
            return
        }
        lc::trial::leave_out
        set probed [lc::probe::board $name]
        set ids [dict get $probed device ids]
        set environment [dict get $session environment]
        if {[llength $ids]} {
            lappend environment \
                {*}[lc::ask_adapter [dict get $probed adapter] device_environment [lc::lock::acquire $ids]]
        }
        foreach round {1 2} {
            set path [file join $out record-$round]
            lc::text::write_file $path ""
            file mkdir $path.overlay
            set run [lc::process::run [lc::process::confined [list {*}$environment LANECHECK_WITNESS=$path \
                {*}[lc::overlay::environment $path.overlay $environment [lc::overlay::exempt_for_program $out]]] \
                [list [dict get $session program] {*}[dict get $session arguments]]] \
                -directory [file dirname [sources main]] -tag [lc::process::new_tag]]
            if {[dict get $run status] eq "timeout"} {
                lassign {{} "the program does not end without a debugger"} records why_no_record
                break
            }
            lappend records [lc::text::read_file $path]\n[dict get $run output]
        }
        lc::lock::release
    }

    # Takes the results and the record from the RUN in FOLDER, which confirmed a finding.
    proc observe_stored {folder run} {
        variable results
        variable board
        variable records
        variable why_no_record
        set text [sources files [sources main] scanned text]
        foreach check [lc::filter check [dict get $run checks] {[lc::get $check source] ne ""}] {
            if {[lindex $text [dict get $check line]-1] ne [dict get $check source]} {
                append why_no_record ", and the file has changed since the run in $folder"
                return
            }
        }
        set session [lindex [dict get $run sessions] 0]
        set results [dict get $run checks]
        set board [dict replace [lindex [dict get $run boards] 0] compiler [dict get $session compiler]]
        if {[has_failed "session completes"]} {
            append why_no_record ", and the run in $folder did not get to the end"
            return
        }
        set output [file join $folder [dict get $session output]]
        set records [list [join [lmap path [list $output [file join [file dirname $output] record.txt]] {
            expr {[file isfile $path] ? [lc::text::read_file $path] : ""}
        }] \n]]
    }

    # For each of the program's runs, the passes that each thread recorded at the witness SITE in FILE.
    proc recorded {file site} {
        variable records
        variable parsed_records
        if {![info exists parsed_records]} {
            set parsed_records [lmap text $records {
                lc::witness::parse $text [dict keys [sources files]] [file dirname [sources main]]
            }]
        }
        lmap record $parsed_records {
            set passes {}
            for {set line [dict get $site first]} {$line <= [dict get $site last]} {incr line} {
                set passes [dict merge $passes [lc::get $record [list $file $line]]]
            }
            set passes
        }
    }

    proc macro_uses {macro} {
        set main [sources files [sources main]]
        return [[dict get $main language] macro_uses [dict get $main scanned] $macro]
    }

    # The run's checks of the line SPOT.
    proc results_at {spot} {
        variable results
        return [lc::filter check $results {
            [lc::get $check line] eq [lindex $spot 1]
            && [file tail [lc::get $check file]] eq [file tail [lindex $spot 0]]
        }]
    }

    # Whether a check whose name ends in WHAT has failed in the run.
    proc has_failed {what} {
        variable results
        return [llength [lc::filter check $results {
            [dict get $check status] in {FAIL KFAIL} && [lc::text::matches_any [list "*: $what"] [dict get $check name]]
        }]]
    }

    # The bid, tid and hit of each place at which a check of SPOT has failed.
    proc failing_places {spot} {
        lsort -unique [lmap check [results_at $spot] {
            if {![dict exists $check who]} {
                continue
            }
            list bid [lc::get $check block 0] tid [lc::get $check thread 0] hit [lc::get $check pass 0]
        }]
    }
}
