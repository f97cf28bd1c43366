# Writes results.json, which docs/results.md describes.

namespace eval lc::json {
    variable format 1

    # The type of every field that is not a string.
    variable types {
        format number status_code number line number seconds number reads number unavailable number
        news boolean varies boolean intermittent boolean wrong number width number routine boolean follows boolean \
            usable boolean has_lanes boolean has_variables boolean
        replay strings build strings arguments strings environment strings inputs strings
        command strings lacks strings complaints strings models strings warnings strings
        test_files strings libraries objects settings object
        compiler object debugger object device object counts numbers missing object
        boards objects compilers objects sessions objects checks objects problems objects
        scripts objects lanes objects
        audit object files objects lines objects functions objects left_out numbers variables strings
        diagnosis object clues strings details strings avoid strings
        block number thread number pass number witnessed boolean
        coverage objects executed number compared number stopless number of_device boolean right_variables strings
        sites number sampled number right number fresh number due number available number
        measures objects is_exact boolean timings objects lacking boolean unrun strings device_seconds number
    }

    # Without JSON, the same details are kept for later runs to compare with.
    proc write {plan journal verdict} {
        variable format
        variable types
        set results [dict create format $format status_code [dict get $verdict status] \
            counts [dict get $verdict counts] complaints [dict get $verdict complaints] kit $::lc::root \
            warnings [dict get $verdict warnings] settings [lc::settings::given] \
            kit_version [KitVersion $plan] date [timestamp -gmt -format %Y-%m-%d] \
            boards [lmap name [dict get $plan boards] {
                dict replace [Board [lc::probe::board $name]] unrun [Unrun $plan $journal [lc::probe::board $name]]
            }]]
        foreach type {problem script session check} {
            dict set results ${type}s [lmap entry [lc::journal::of_type $journal $type] {
                dict remove $entry type
            }]
        }
        if {[lc::setting JSON]} {
            lc::text::write_file [file join [lc::setting OUT] results.json] [lc::text::json $types $results]\n
        } elseif {[llength [dict get $plan jobs]]} {
            lc::text::write_file [lc::stored::details_file [lc::setting OUT]] $results
        }
    }

    proc IsOfSuite {plan} {
        return [dict exists $plan is_automatic]
    }

    # The suite changes between versions, so a run of it from a checkout also names the commit.
    proc KitVersion {plan} {
        if {[IsOfSuite $plan] && [file exists [file join $::lc::root .git]]} {
            set answer [lc::process::run [list git -C $::lc::root rev-parse --short HEAD]]
            if {[dict get $answer status] eq "0"} {
                return $::lc::version+[string trim [dict get $answer output]]
            }
        }
        return $::lc::version
    }

    # The suite's scripts for BOARD that this run has not taken to their end.
    proc Unrun {plan journal board} {
        set ended [lmap entry [lc::journal::of_type $journal end] {dict filter $entry key board script}]
        return [lc::filter script [expr {[IsOfSuite $plan] ? [lc::plan::all_scripts] : {}}] {
            [lc::board::runs_script $board $script] && [list board [dict get $board name] script $script] ni $ended
        }]
    }

    proc Board {board} {
        set fields [dict filter $board key name description install evidence lacks missing debugger file]
        return [dict replace $fields usable [expr {![llength [dict get $board lacks]]}] \
            has_lanes [dict get $board lanes] device [dict remove [dict get $board device] ids environment closed] \
            compilers [lmap toolchain [dict values [dict get $board toolchains]] {
                dict replace [dict filter $toolchain key name version command language has_variables] \
                    models [dict keys [dict get $toolchain models]]
            }]]
    }
}
