# Decides whether a draft still shows the failure.  Each draft gets a process of its own, so several can be tried at
# once.
#
# The STATE has the `settings`, the probed `board`, its `toolchain`, the program's `model`, the main source's `name`,
# and the `target`, which is what a draft must keep:
#   kind, subject, cause, expression   those of the failure
#   facts      what it expects and sees, unless that is a value
#   failures   how many checks may fail
#   mode       that of the probe; see truth.tcl
#   follows    whether the check may change with the program, as that of an audit's finding may
#   warnings   those of the first draft.  Real programs have false ones, so only others count against a draft.
#   truth, status   what the probe has said, and how that run has ended
#   frozen     the code that must stay, where no probe can tell whether the check is still true

namespace eval lc::reduce::judge {
    # `judge STATE DRAFT DEPTH`.  If the draft is good, it is written to DRAFT.good, with a check that is true of it.
    proc main {state_file path depth} {
        set state [lc::text::read_file $state_file]
        enter $state
        set folder [lc::process::temporary_folder]
        set lines [split [string trimright [lc::text::read_file $path]] \n]
        try {
            lc::text::write_file $path.good [join [Checked $state $lines $folder $depth] \n]
            return 0
        } trap {LANECHECK} {message} {
            lc::text::say $message
            return 1
        }
    }

    proc enter {state} {
        lc::load_layers session session
        lc::need diagnosis/libclang.tcl diagnosis/libclang-flags.tcl audit/entry.tcl audit/project/project.tcl
        dict for {name value} [dict get $state settings] {
            lc::settings::assign $name $value
        }
    }

    # The sample of the failing line of LINES, if it has one.
    proc sample {lines} {
        foreach index [lc::reduce::draft::checks $lines] {
            if {[regexp {lc-sample: (.*)} [lindex $lines $index] - text]} {
                return [dict merge [list passes [lc::judge::audit::most_passes]] [lc::sample::parse $text]]
            }
        }
    }

    # LINES if they are good.  The DEPTH quick asks no debugger, so it shows only that the check is still true.
    proc Checked {state lines folder depth} {
        set target [dict get $state target]
        if {[dict get $target mode] ne "none" && [lc::reduce::draft::here $lines] < 0} {
            lc::bad_input "the failing line is gone"
        }
        if {[frozen $lines $state] ne [dict get $target frozen]} {
            lc::bad_input "code on which the check depends has changed"
        }
        set truth [lc::reduce::Truth new $state $folder]
        lc::settings::assign TIMEOUT [dict get $target seconds]
        set guarded [$truth of $lines 1]
        require_sound $target $guarded
        set tolerated [dict get $target warnings]
        foreach warning [dict get $guarded warnings] {
            if {[set index [lsearch -exact $tolerated $warning]] < 0} {
                lc::bad_input "the guards against undefined behaviour refuse it: $warning"
            }
            set tolerated [lreplace $tolerated $index $index]
        }
        if {[dict get $target follows]} {
            set lines [Following $lines [dict get $target expression] [dict get $guarded truth]]
        } elseif {[dict get $guarded truth] ne [dict get $target truth]} {
            lc::bad_input "the program does something else at the failing line"
        }
        if {$depth eq "quick"} {
            return $lines
        }
        RequireFailure $state $lines $folder
        if {![dict get $target faults] && [set objection [$truth objection [dict get $guarded status]]] ne ""} {
            lc::bad_input "the guards against undefined behaviour refuse it: $objection"
        }
        if {
            [dict get $target mode] ne "none" && [lc::get [$truth of $lines 0] truth none] ne
            [dict get $guarded truth]
        } {
            lc::bad_input "what the program does at the failing line depends on chance, or on memory that is not set"
        }
        return $lines
    }

    # Refuses a RUN that has not ended well, or where the TARGET is about the program's end, not as before.
    proc require_sound {target run} {
        if {[dict exists $run complaint]} {
            lc::bad_input "the guards against undefined behaviour refuse it: [dict get $run complaint]"
        }
        set status [dict get $run status]
        if {
            [dict get $target faults] ? $status ne [lc::get $target status $status] : $status eq "timeout"
            || $status >= 128
            || [regexp {runtime error} [dict get $run output]]
        } {
            set report [regexp -inline -line {(?:SUMMARY|runtime error):.*} [dict get $run output]]
            lc::bad_input "with the guards against undefined behaviour, it ends with status $status. [join $report]"
        }
    }

    # LINES with a check of the last of the VALUES that EXPRESSION has had in the sampled thread.
    proc Following {lines expression values} {
        if {[lindex $values end] eq ""} {
            lc::bad_input "the sampled thread does not come to the failing line"
        }
        set hit [expr {[llength $values] - 1}]
        set checks [dict create sample [lc::sample::show [dict replace [sample $lines] passes [llength $values]]] \
            value "$expression == [lc::audit_record::literal [lindex $values end]]"]
        dict append checks value [expr {$hit ? " when hit == $hit" : ""}]
        foreach index [lc::reduce::draft::checks $lines] {
            if {[regexp {^(.* lc-(sample|value): )} [lindex $lines $index] - start name]} {
                lset lines $index $start[dict get $checks $name]
            }
        }
        return $lines
    }

    # The code of LINES that names one of the target's `names`: in the failing function, or for a stack anywhere.
    proc frozen {lines state} {
        set names [lc::get [dict get $state target] names]
        if {![llength $names]} {
            return
        }
        foreach function [lc::reduce::units::functions [lc::reduce::units::of $lines [dict get $state name]]] {
            if {
                [lc::reduce::units::covers $function [lc::reduce::draft::here $lines]]
                && [dict get $state target subject] ne "stack"
            } {
                set lines [lrange $lines [dict get $function first] [dict get $function last]]
                break
            }
        }
        return [lsort [lmap line [lsearch -all -inline -nocase -regexp $lines \
            "^(?!\\s*(?://|!)).*\\m(?:[join $names |])\\M"] {
            regsub -all {\s} $line ""
        }]]
    }

    # Runs the test FILE with a diagnosis, into OUT.  Returns the results.
    proc tried {state file out} {
        set settings [lmap {name value} [dict get $state settings] {string cat $name = $value}]
        set answer [lc::process::run [list [file join $::lc::root lib suite] run {*}$settings DIAGNOSE=1 QUIET=1 \
            OUT=$out \
            {*}[lmap board [dict get $state boards] {string cat --target_board= $board}] -- $file] -ms \
            $::lc::build::compile_ms]
        if {[set results [lc::stored::details $out/gdb.sum]] eq "" || [llength [dict get $results problems]]} {
            throw [list LANECHECK [expr {[dict get $answer status] == 2 ? "BAD_INPUT" : "CANNOT_TEST"}] {}] \
                [lc::get [lindex [lc::get $results problems] 0] message [string trim [dict get $answer output]]]
        }
        return $results
    }

    proc failures {results} {
        return [lc::filter check [dict get $results checks] \
            {[dict get $check status] eq "FAIL" && ![lc::get $check follows 0]}]
    }

    # What tells FAILURE from others.  Line numbers shift, and a wrong value is often an address or chance.
    proc signature {failure} {
        set signature [dict map {field -} {kind "" subject "" expression ""} {lc::get $failure $field}]
        set facts [expr {
            [dict get $signature subject] eq "value"
            ? "" : [list [lc::get $failure expected] [lc::get $failure seen]]
        }]
        return [dict replace $signature cause [lc::get [lc::get $failure diagnosis] cause] \
            facts [regsub -all {0x[[:xdigit:]]+|(?:line |[^\s,:\{]+:)\d+} $facts #]]
    }

    proc RequireFailure {state lines folder} {
        set main [file join $folder test [dict get $state name]]
        set spot [dict get [lc::reduce::draft::write $lines $main parts] spot]
        set failures [failures [tried $state $main [file join $folder out]]]
        set wanted [dict get $state target signature]
        set seen [lmap failure $failures {
            expr {
                $spot in [list "" [list [lc::get $failure file] [lc::get $failure line]]]
                ? [signature $failure] : [continue]
            }
        }]
        if {$wanted ni $seen || [llength $failures] > [dict get $state target failures]} {
            lc::bad_input [expr {
                [llength $failures] ? "it fails in another way: [lc::get [lindex $seen 0] cause]" :
                "it does not fail"
            }]
        }
    }
}
