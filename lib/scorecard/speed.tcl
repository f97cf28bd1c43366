# The scorecard's table of how fast the debugger is, and the user's limits on that.

namespace eval lc::scorecard::speed {
    variable operations {first-stop step lane-switch backtrace list-threads conditional-breakpoint open-core}

    # A row for each operation and size that one of COLUMNS has measured.  A cell has the `median` of its `samples`, and
    # its `ratio` to an earlier column: the one that it continues, or else the nearest with that row.
    proc rows {columns} {
        variable operations
        set keys {}
        set number 0
        foreach column $columns {
            incr number
            foreach timing [dict get $column timings] {
                dict set keys [set key [dict values [dict filter $timing key operation size]]] 1
                lappend seconds($key,$number) [dict get $timing seconds]
            }
        }
        concat {*}[lmap operation $operations {
            lmap key [lsearch -all -inline -exact -index 0 [dict keys $keys] $operation] {
                lassign {0 {}} number medians
                dict create operation $operation size [lindex $key 1] cells [lmap column $columns {
                    Cell [incr number] [lappend seconds($key,$number)] [Continued $column $columns] medians
                }]
            }
        }]
    }

    # The number of the column that COLUMN continues, or 0.
    proc Continued {column columns} {
        return [expr {[lsearch -exact [lc::pluck facts $columns] [lc::get $column earlier]] + 1}]
    }

    # The variable MEDIANS has those of the row so far, by column.
    proc Cell {number seconds continued medians_name} {
        upvar 1 $medians_name medians
        set cell [dict create column $number samples [set count [llength $seconds]] summary "" excess ""]
        if {!$count} {
            return $cell
        }
        set sorted [lsort -real $seconds]
        set median [expr {([lindex $sorted [expr {$count / 2}]] + [lindex $sorted [expr {($count - 1) / 2}]]) / 2.0}]
        set cell [dict replace $cell median [format %.6f $median] summary [Duration $median]]
        set against [expr {[dict exists $medians $continued] ? $continued : [lindex [dict keys $medians] end]}]
        if {[lc::get $medians $against 0] > 0} {
            set ratio [format %.2f [expr {$median / [dict get $medians $against]}]]
            set cell [dict replace $cell ratio $ratio against $against summary \
                "[Duration $median], $ratio times column $against"]
        }
        dict set medians $number $median
        return $cell
    }

    proc Duration {seconds} {
        return [expr {$seconds < 0.9995 ? "[format %.3g [expr {1000 * $seconds}]] ms" : "[format %.1f $seconds] s"}]
    }

    # ROWS with an `excess` in each cell that is over one of LIMITS.  They hold for the columns with the NUMBERS.
    proc limited {rows limits numbers} {
        variable operations
        foreach limit $limits {
            if {![regexp {^([^=]*)=(\d+\.?\d*|\.\d+)(ms|s|x)$} $limit - operation most unit]} {
                lc::bad_input "a speed limit looks like step=50ms, first-stop=2s or all=1.5x, not $limit"
            }
            lc::require_one_of --speed-limit [list $operation] [list all {*}$operations]
            set field [expr {$unit eq "x" ? "ratio" : "median"}]
            set most [expr {[scan $most %f] / ($unit eq "ms" ? 1000 : 1)}]
            set applied 0
            set rows [lmap row $rows {
                dict replace $row cells [lmap cell [dict get $row cells] {
                    set applies [expr {
                        $operation in [list all [dict get $row operation]]
                        && [dict get $cell column] in $numbers && [dict exists $cell $field]
                    }]
                    incr applied $applies
                    expr {
                        $applies && [dict get $cell $field] > $most
                        ? [dict replace $cell excess "over the limit $limit"] : $cell
                    }
                }]
            }]
            if {!$applied} {
                lc::bad_input "the limit $limit applies to nothing: the last run has no such\
                    [expr {$unit eq "x" ? "time with an earlier one beside it" : "time"}]"
            }
        }
        return $rows
    }

    # A sentence for each cell of ROWS that is over a limit.
    proc excesses {rows} {
        concat {*}[lmap row $rows {
            lmap cell [lc::filter cell [dict get $row cells] {[dict get $cell excess] ne ""}] {
                string cat "[dict get $row operation] with [dict get $row size] in column [dict get $cell column] is\
                    [dict get $cell excess]: [dict get $cell summary]"
            }
        }]
    }
}
