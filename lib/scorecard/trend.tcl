# Finds what has changed between runs of one debugger, by the rules of `compare`.

namespace eval lc::scorecard {
    # The changes that a scorecard names, and whether each is one for the worse.
    variable named_changes {regressed 1 "failing differently" 1 vanished 1 "new and failing" 0 fixed 0}

    # COLUMNS, each with the facts of the `earlier` column that it continues and the `changes` since, if it has one.
    proc with_trends {columns} {
        set done {}
        foreach column $columns {
            set candidates [lc::filter earlier $done {[IsComparable $earlier $column]}]
            set board [dict get $column facts board]
            set earlier [lindex [concat $candidates [lc::filter own $candidates \
                {[dict get $own facts board] eq $board}]] end]
            if {$earlier ne ""} {
                set column [dict replace $column earlier [dict get $earlier facts] changes [Changes $earlier $column]]
            }
            lappend done $column
        }
        return $done
    }

    # Another compiler's checks have other names, so its run stands beside the first and does not continue it.
    proc IsComparable {earlier column} {
        if {
            [dict get $earlier facts run_number] == [dict get $column facts run_number]
            || [dict get $earlier debugger] ne [dict get $column debugger]
            || [dict filter [dict get $earlier facts] key via evidence] ne
            [dict filter [dict get $column facts] key via evidence]
        } {
            return 0
        }
        foreach check [dict get $earlier checks] {
            if {[dict get $check status] ni {UNSUPPORTED UNTESTED}} {
                set checked([dict get $check name]) 1
            }
        }
        return [expr {1 in [lmap check [dict get $column checks] {info exists checked([dict get $check name])}]}]
    }

    # Each has its `change`, and the `name` and `capability` of its check.
    proc Changes {earlier column} {
        variable named_changes
        set sides [lmap own [list $earlier $column] {
            lmap check [dict get $own checks] {
                dict replace [lc::stored::line_of $check] capability [dict get $check capability]
            }
        }]
        lmap pair [lc::changes::between {*}$sides] {
            lassign $pair change old new
            if {![dict exists $named_changes $change]} {
                continue
            }
            dict replace [dict filter [expr {$new eq "" ? $old : $new}] key name capability] change $change
        }
    }

    # "2 regressed, 1 fixed".
    proc count_changes {changes} {
        variable named_changes
        set all [lc::pluck change $changes]
        return [join [lmap change [dict keys $named_changes] {
            expr {$change in $all ? "[llength [lsearch -all -exact $all $change]] $change" : [continue]}
        }] ", "]
    }

    # The entry of scorecard.json for the changes of COLUMN.
    proc trend {column} {
        variable named_changes
        set changes [concat {*}[lmap name [dict keys $named_changes] {
            lc::filter own [dict get $column changes] {[dict get $own change] eq $name}
        }]]
        return [dict create {*}[dict filter [dict get $column facts] key run board via debugger] \
            earlier_run [dict get $column earlier run] earlier_debugger [dict get $column earlier debugger] \
            is_worse [expr {1 in [lmap own $changes {dict get $named_changes [dict get $own change]}]}] \
            summary [regsub {^$} [count_changes $changes] "nothing regressed, and nothing was fixed"] changes $changes]
    }
}
