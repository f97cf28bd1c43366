# Splits runs into the columns of a scorecard: one for each board of a run, and each path by which it was asked.

namespace eval lc::scorecard {
    # RUNS has the name and the results.json of each run.  A column has its `facts` for scorecard.json, its `checks`,
    # its `timings`, the scripts that it has left `unrun`, and whether it `is_limited` to some checks of the others.
    proc columns {runs} {
        set run_number -1
        set columns {}
        foreach {name file} $runs {
            set results [lc::stored::from_json $file]
            set index -1
            set checks [lmap check [dict get $results checks] {
                dict replace $check index [incr index] capability [lc::capabilities::of $check] via \
                    [lc::get $check via $::lc::via::default]
            }]
            set run [list run $name run_number [incr run_number]]
            foreach board [dict get $results boards] {
                set own [lc::filter check $checks {[dict get $check board] eq [dict get $board name]}]
                set paths [lc::filter via {expression varobj dap} {$via in [lc::pluck via $own]}]
                foreach via [expr {[llength $paths] ? $paths : $::lc::via::default}] {
                    lappend columns [Column $results $run $board $via \
                        [lc::filter check $own {[dict get $check via] eq $via}]]
                }
            }
        }
        return $columns
    }

    proc Column {results run board via checks} {
        set sessions [lc::filter session [dict get $results sessions] {
            [dict get $session board] eq [dict get $board name] && [dict get $session via] eq $via
        }]
        # A session may have found that its compiler does not work.
        set compilers [lsort -unique [lmap session $sessions {
            set tool [lc::get $session compiler]
            expr {[dict exists $board missing [lc::get $tool name]] ? "" : [Tool $tool]}
        }]]
        set device [lc::get $board device]
        set facts [dict create {*}$run board [dict get $board name] debugger [Tool [lc::get $board debugger]] via $via \
            compilers [lsearch -all -inline -not -exact $compilers ""] evidence [lc::get $board evidence] \
            device [lc::get $device name] driver [lc::get $device driver] \
            {*}[dict filter $results key date kit_version complaints]]
        set settings [dict get $results settings]
        return [dict create facts $facts debugger [lc::get [lc::get $board debugger] name] checks $checks \
            timings [concat {*}[lmap session $sessions {lc::get $session timings}]] unrun [lc::get $board unrun] \
            is_limited [expr {[lc::get $settings ONLY] ne "" || [lc::get $settings FAILED] ne ""}]]
    }

    proc Tool {tool} {
        return [string trim "[lc::get $tool name] [lc::get $tool version]"]
    }

    # Whether COLUMN belongs on a scorecard.  A board that could not run does, so that nobody takes it for tested.
    proc is_scored {column} {
        set capabilities [lc::pluck capability [dict get $column checks]]
        return [expr {![llength $capabilities] || [lsearch -not -exact $capabilities ""] >= 0}]
    }
}
