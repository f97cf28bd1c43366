# The driver's commands.  make, CTest and the lanecheck command all go through these.
#
#   check ARG...   runs the suite, or the tests named
#   run ARG...     runs files with directives
#   audit ARG...   audits a program that has none; see audit.tcl
#   boards ARG...  probes the boards
#   plan ARG..., job SCRIPT OUT=DIR, merge OUT=DIR   are `check` in steps, for CTest
#   merge OUT=DIR FOLDER...                          gathers the shards of a run
#   collect ARCHIVE ARG...                           is `check`, and packs the run for others
#   replay ARCHIVE TEST...                           holds the kit against a run's transcripts
#   export FILE DIR ?NAME?                           writes a test in GDB's own form
#   bundle ARG...                                    writes a bundle for the command; see bundle/contents.tcl
#   record ID FOLDER                                 prepares a defect record for that; see bundle/record.tcl
#   reduce ARG..., judge ARG...                      shrink a test for the command; see reduce/main.tcl
#   scorecard ARG..., capabilities                   score runs, and print the catalogue; see scorecard/
#   claim FILE...                                    fails if one is there that the kit has not written
#   clean OUT=DIR                                    removes what a run has left
#   opinion ARG...                                   weighs a second tool's run; see review/opinion.tcl
#   compare OLD NEW, accept DIR FILE, defects        look at results and records; see review/
#
# An ARG is a setting (NAME=value), --target_board=NAME, another flag for runtest, or a test.

namespace eval lc::driver {
    # Returns the exit status.
    proc main {arguments} {
        set arguments [lassign $arguments command]
        if {$command in {scorecard capabilities export reduce judge bundle record}} {
            lc::load_layers scorecard bundle
        }
        if {$command in {compare accept defects}} {
            return [Refusing {Review $command [lc::plan::sort_arguments $arguments]}]
        }
        if {$command in {collect replay export bundle record reduce judge opinion scorecard capabilities claim clean}} {
            return [Refusing {$command [lc::plan::sort_arguments $arguments]}]
        }
        try {
            if {$command ni {check run audit boards plan job merge}} {
                lc::bad_input "usage: suite COMMAND ?ARG ...?, with one of the commands check, run, audit, boards,\
                    plan, job, merge, collect, replay, export, claim, clean, compare, accept and defects"
            }
            return [$command [lc::plan::sort_arguments $arguments]]
        } trap {LANECHECK BAD_INPUT} {message options} - trap {LANECHECK CANNOT_TEST} {message options} {
            return [Refusing {ConcludeUnstarted $message $options}]
        }
    }

    # Returns the status of BODY, or says why it could not be done and leaves OUT alone.
    proc Refusing {body} {
        try {
            return [uplevel 1 $body]
        } trap {LANECHECK BAD_INPUT} {message options} - trap {LANECHECK CANNOT_TEST} {message options} {
            set problem [lc::journal::problem $message $options]
            lc::text::say "lanecheck: error: [string trimleft [lc::journal::describe_problem $problem]]" stderr
            return [expr {[dict get $problem class] eq "bad input" ? 2 : 125}]
        }
    }

    # These commands run nothing.
    proc Review {command call} {
        set words [dict get $call tests]
        set flags [dict get $call flags]
        lc::require_one_of $command $flags \
            [dict get {compare {--all --strict --colour} accept {} defects --markdown} $command]
        if {$command ne "defects" && [llength $words] != 2} {
            lc::bad_input "usage: suite compare OLD NEW, or suite accept DIR FILE"
        }
        switch -- $command {
            compare {return [lc::compare::main {*}$words $flags]}
            accept {return [lc::accept::main {*}$words]}
            defects {return [lc::catalogue::main $words $flags]}
        }
    }

    # Failures are what the archive is for, so they do not show in the status.  Why a board cannot run is
    # worth sending too.
    proc collect {call} {
        dict set call tests [lassign [dict get $call tests] archive]
        lc::collect::require_place $archive
        try {
            set status [check $call]
        } trap {LANECHECK CANNOT_TEST} {message options} {
            lc::collect::pack $archive [ConcludeUnstarted $message $options] 0
            return 125
        }
        lc::collect::pack $archive $status 1
        return [expr {$status == 1 ? 0 : $status}]
    }

    proc replay {call} {
        set tests [lassign [dict get $call tests] path]
        set settings [lc::filter name $::lc::plan::assigned {$name ni {JOBS TIMEOUT TIMEOUT_SCALE}}]
        if {$path eq "" || [llength [concat $settings [dict get $call boards] [dict get $call flags]]]} {
            lc::bad_input "usage: suite replay ARCHIVE|FOLDER ?TEST ...? ?JOBS=N? ?TIMEOUT=SECONDS?"
        }
        return [lc::playback::main $path $tests]
    }

    proc export {call} {
        set words [dict get $call tests]
        if {[llength $words] ni {2 3} || [llength [dict get $call flags]]} {
            lc::bad_input "usage: suite export FILE DIR ?NAME? ?--target_board=BOARD? ?SETTING=VALUE ...?"
        }
        foreach name $::lc::plan::assigned {
            if {$name in {OPTIMIZE PHASE CORE ONLY CAPABILITY FAILED BASELINE SHARD REPEAT GDB_TREE VIA}} {
                lc::bad_input "$name has no meaning for an export"
            }
        }
        lassign $words input folder name
        if {[file isfile $input]} {
            foreach source [list $input {*}[lc::get [dict get [lc::directives::outline $input] options] -sources]] {
                lc::language::require_c "an export" $source
            }
        }
        return [lc::export::main $input [regsub {^~} $folder ./~] $name [dict get $call boards]]
    }

    # A command that has no OUT still builds a kernel to try a GPU with.  That must neither stay in the user's folder,
    # nor be rebuilt while another command runs it.
    proc BuildApart {} {
        if {"BUILD_DIR" ni $::lc::plan::assigned} {
            lc::settings::assign BUILD_DIR [lc::process::temporary_folder]
        }
    }

    proc bundle {call} {
        BuildApart
        return [lc::bundle::main [dict get $call flags] {*}[dict get $call tests]]
    }

    proc record {call} {
        BuildApart
        return [lc::bundle::record::main {*}[dict get $call tests]]
    }

    proc reduce {call} {
        BuildApart
        return [lc::reduce::main [dict get $call boards] $::lc::plan::assigned {*}[dict get $call tests]]
    }

    proc judge {call} {
        return [lc::reduce::judge::main {*}[dict get $call tests]]
    }

    proc opinion {call} {
        return [lc::opinion::main {*}[dict get $call tests]]
    }

    proc scorecard {call} {
        return [lc::scorecard::main [dict get $call flags] {*}[dict get $call tests]]
    }

    proc capabilities {call} {
        lc::text::say [lc::scorecard::markdown::catalogue]
        return 0
    }

    proc claim {call} {
        lc::ownership::require {*}[dict get $call tests]
        return 0
    }

    proc clean {call} {
        lc::out::clear
        file delete -force [lc::out::path lanecheck-build]
        return 0
    }

    proc ConcludeUnstarted {message options} {
        # Not even the note of a mistake may go into the user's tree, or over a file that is not the kit's.
        if {[lc::tree::holds [lc::setting OUT]] || [catch lc::out::set_aside]} {
            return -options $options $message
        }
        return [Conclude {jobs {} boards {} idle {} unrun {}} [list [lc::journal::problem $message $options]]]
    }

    proc check {call} {
        return [Execute [PlanOf $call suite]]
    }

    proc run {call} {
        RefuseTree "it belongs to a run of the suite"
        # Trying the device takes longer than a small test, so here that waits until something has failed.
        if {[lc::setting PHASE] ne "build"} {
            lc::trial::leave_out
        }
        return [Execute [PlanOf $call files]]
    }

    proc RefuseTree {why} {
        if {"GDB_TREE" in $::lc::plan::assigned} {
            lc::bad_input "GDB_TREE has no meaning here: $why"
        }
    }

    # The plan for CALL's tests, which are of the given SORT unless they come from an earlier run.
    proc PlanOf {call sort} {
        if {[lc::tree::holds [lc::setting OUT]] || [lc::tree::holds [lc::setting BUILD_DIR]]} {
            lc::bad_input "nothing is written into the tree: name a folder outside [lc::setting GDB_TREE] with\
                --out or OUT"
        }
        if {[lc::setting GDB_TREE] ne ""} {
            set sort tree
        } elseif {[lc::setting FAILED] ne ""} {
            set sort [expr {[lc::language::of [lindex [dict get $call tests] 0]] eq "" ? "suite" : "files"}]
        }
        lc::out::claim
        lc::baseline::earlier_run
        return [lc::plan::limited [lc::plan::$sort $call]]
    }

    proc Execute {plan} {
        set own [dict replace $plan jobs [lc::shards::own [dict get $plan jobs]]]
        if {[lc::setting SHARD] ne ""} {
            set own [dict replace $own has_all_scripts 0 is_part 1]
        }
        Begin $plan
        set began [clock milliseconds]
        # Tcl takes a while to find a package, and has nothing else to do while the jobs run.
        after idle {catch {package require json::write}}
        lc::jobs::run_all $own
        set journal [lc::merge::journal $own]
        lc::summary::device_use $journal [expr {([clock milliseconds] - $began) / 1000.0}]
        if {!$::lc::trial::is_wanted} {
            RequireKernels $journal
        }
        return [Conclude $own $journal]
    }

    # Ends the run if the failures in JOURNAL come from a machine that runs no kernel.
    proc RequireKernels {journal} {
        set failed [lc::filter check [lc::journal::of_type $journal check] {[dict get $check status] eq "FAIL"}]
        foreach board [lsort -unique [lc::pluck board $failed]] {
            lc::probe::require_kernels $board [lmap session [lc::journal::of_type $journal session] {
                dict get $session compiler name
            }]
        }
    }

    # An earlier run's results must not pass for this one's, but they stay until the boards are known
    # to work.
    proc Begin {plan} {
        if {![llength [lc::process::find runtest]]} {
            lc::cannot_test "no runtest: install DejaGnu"
        }
        set out [lc::setting OUT]
        file mkdir $out
        lc::lock::claim_folder $out
        lc::plan::require_boards [dict get $plan boards]
        lc::usage::require_usable_settings $plan
        lc::out::clear
        lc::text::write_file [PlanFile $out] \
            [list $plan [lc::settings::given] $::lc::probe::cache $::lc::selection::failed]
        lc::summary::boards $plan
    }

    # JOURNAL with all that the verdict needs.
    proc Reviewed {plan journal} {
        set journal [lc::baseline::applied $plan $journal]
        if {![llength [dict get $plan jobs]]} {
            return $journal
        }
        set absent [concat [lmap name [dict get $plan idle] {string cat $name ": " [lc::probe::why_not $name]}] \
            [lc::demands::absent_compilers [lmap name [dict get $plan boards] {lc::probe::board $name}]]]
        set silent [lc::tree::silent [dict get $plan jobs] $journal]
        if {[llength $silent]} {
            lappend journal [dict create type warning message [lc::text::some $silent 3]]
        }
        return [concat $journal [lc::rerun::problems $plan $journal] [lc::tree::problems $journal] \
            [lc::demands::problems $journal [concat $absent $silent] [expr {![lc::get $plan is_part 0]}]]]
    }

    proc Conclude {plan journal} {
        foreach entry [lc::journal::of_type $journal missing] {
            lc::probe::note_missing {*}[dict values [dict filter $entry key board compiler reason]]
        }
        set journal [concat [Reviewed $plan $journal] [lc::usage::warnings $plan $journal]]
        set verdict [lc::verdict::draw $journal]
        file mkdir [lc::setting OUT]
        lc::merge::write $plan $verdict sum
        lc::merge::write $plan $verdict log
        lc::json::write $plan $journal $verdict
        lc::out::note_end [dict get $verdict status] [lc::baseline::is_covered $plan]
        lc::summary::closing $plan $journal $verdict
        return [dict get $verdict status]
    }

    proc boards {call} {
        lc::trial::leave_out
        set names [expr {[llength [dict get $call boards]] ? [dict get $call boards] : [lc::board::names]}]
        foreach name $names {
            if {[lc::probe::usable $name]} {
                lc::summary::say "$name: [lc::probe::describe [lc::probe::board $name]]"
            } else {
                lc::summary::say "$name: cannot run: [lc::probe::why_not $name]. It needs:\
                    [dict get [lc::board::definition $name] install]"
            }
        }
        if {[lc::setting JSON]} {
            lc::out::set_aside
            lc::json::write [dict create boards $names] {} {status 0 counts {} complaints {} warnings {}}
        }
        return 0
    }

    proc plan {call} {
        RefuseTree "CTest knows only the kit's own scripts"
        lc::out::claim
        file delete [PlanFile [lc::setting OUT]]
        Begin [PlanOf $call suite]
        return 0
    }

    # 77 tells CTest that the script was skipped.
    proc job {call} {
        set plan [StoredPlan [lc::setting OUT]]
        dict set plan jobs [lc::filter job [dict get $plan jobs] {[dict get $job script] in [dict get $call tests]}]
        lc::jobs::run_all $plan
        set plan [dict replace $plan idle {} unrun {} has_all_scripts 0 is_part 1]
        set journal [Reviewed $plan [lc::merge::journal $plan]]
        set verdict [lc::verdict::draw $journal]
        if {[dict get $verdict is_empty]} {
            return 77
        }
        lc::summary::closing $plan $journal $verdict
        return [dict get $verdict status]
    }

    proc merge {call} {
        set problems {}
        if {[llength [set folders [dict get $call tests]]]} {
            if {[lc::setting OUT] in [lmap folder $folders {file normalize $folder}]} {
                lc::bad_input "OUT must not be one of the shards"
            }
            set found [lc::shards::found [concat {*}[lmap folder $folders {list $folder [PlanFile $folder]}]]]
            set plan [StoredPlan [lindex [dict values $found] 0]]
            lc::baseline::earlier_run
            lc::out::clear
            lassign [lc::shards::gather $plan $found] plan problems
        } else {
            # CTest may have run only some of the scripts.
            set plan [StoredPlan [lc::setting OUT]]
            dict set plan jobs [lc::filter job [dict get $plan jobs] {[file exists [lc::jobs::folder $job]]}]
            dict set plan has_all_scripts 0
            lc::out::claim
        }
        return [Conclude $plan [concat [lc::merge::journal $plan] $problems]]
    }

    proc PlanFile {folder} {
        return [file join $folder lanecheck-runs plan]
    }

    # The plan in FOLDER.  Its settings count where this call gives none.
    proc StoredPlan {folder} {
        if {![file exists [PlanFile $folder]]} {
            lc::bad_input "there is no run in $folder"
        }
        lassign [lc::text::read_file [PlanFile $folder]] plan settings boards failed
        lc::probe::adopt $boards
        lc::selection::limit_to $failed
        dict for {name value} [dict remove $settings OUT {*}$::lc::plan::assigned] {
            lc::settings::assign $name $value
        }
        return $plan
    }
}
