# What the scripts of gdb.cuda share.

# The reply to an MI command, which the debugger may refuse.
proc mi_reply {command} {
    return [lindex [[debugger connection] batch [list $command]] 0]
}

proc mi_value {expression} {
    set results [dict get [mi_reply "-data-evaluate-expression [lc::mi::quote $expression]"] results]
    return [lc::get $results value [lc::get $results msg]]
}

# The output of a command-line command, or the message with which the debugger refuses it.
proc console_text {command} {
    set reply [mi_reply [lc::mi::console $command]]
    return [string trimright [lc::get [dict get $reply results] msg [dict get $reply console]]]
}

# Whether this release has the MI command NAME.  If not, that is recorded.
proc has_command {name} {
    set answer [debugger must "-info-gdb-mi-command $name"]
    if {[dict get $answer command exists]} {
        return 1
    }
    skip_check $name "this cuda-gdb does not have the command" -lacking 1
    return 0
}

# The values of KEYS in each dictionary of ROWS.
proc columns {rows keys} {
    lmap row $rows {lmap key $keys {lc::get $row $key}}
}

# The dictionaries of ROWS that have all the given keys and values.
proc rows_where {rows args} {
    lmap row $rows {
        expr {[lindex [columns [list $row] [dict keys $args]] 0] eq [dict values $args] ? $row : [continue]}
    }
}

proc hex {number} {
    return 0x[format %llx $number]
}

proc mask_of {bits} {
    return [hex [tcl::mathop::| 0 {*}[lmap bit $bits {expr {1 << $bit}}]]]
}

# Every thread of places.cu, as the program itself has printed it.
proc printed_threads {} {
    set index -1
    lmap {sm warp lane} [program_says places] {
        set bid [expr {[incr index] / 40}]
        set tid [expr {$index % 40}]
        dict create bid $bid tid $tid device 0 sm $sm warp $warp lane $lane \
            blockIdx ([expr {$bid % 2}],[expr {$bid / 2}],0) \
            threadIdx ([expr {$tid % 8}],[expr {$tid / 8}],0) \
            chosen [expr {$bid == 3 && $tid < 32 && $tid % 4 == 1}]
    }
}

# The table `info cuda NAME FILTER` has exactly ROWS, on the command line and over MI.  COLUMNS
# pairs each MI name with its title.  With -focus, that row alone has the asterisk.
proc check_table {name columns rows args} {
    set options [lc::options {-filter "" -focus "" -name ""} $args]
    set filter [dict get $options -filter]
    set label [string trim "$name [dict get $options -name]"]
    set command -cuda-info-[string map {" " -} $name]
    if {$filter ne ""} {
        append command " " [lc::mi::quote $filter]
    }
    foreach {interface command} [list "info cuda" [lc::mi::console "info cuda $name $filter"] MI $command] {
        set reply [mi_reply $command]
        if {[dict get $reply class] eq "error"} {
            check_equal "$interface $label" $rows [dict get $reply results msg]
            continue
        }
        set seen [expr {
            $interface eq "MI" ? [mi_rows [dict get $reply results]]
            : [text_rows [dict get $reply console] $columns]
        }]
        check_equal "$interface $label" [lsort -dictionary $rows] \
            [lsort -dictionary [plain_cells $seen $columns]]
        if {[dict get $options -focus] ne ""} {
            check_equal "$interface $label: marks the focus" [list [dict get $options -focus]] \
                [plain_cells [rows_where $seen current *] $columns]
        }
    }
}

# Addresses and masks lose their leading zeros.
proc plain_cells {rows columns} {
    lmap cells [columns $rows [dict keys $columns]] {
        lmap cell $cells {regsub {^0x0*(?=.)} $cell 0x}
    }
}

proc mi_rows {results} {
    return [lc::mi::rows [dict get [lindex $results 1] body]]
}

# A cell is what stands under its column's title.  Lines such as "Device 0" only group the rows.
proc text_rows {text columns} {
    set lines [lassign [split $text \n] header]
    lmap line [lsearch -all -inline -regexp $lines {^[ *]}] {
        set row [dict create current [string index $line 0]]
        dict for {key title} $columns {
            if {[regexp -indices " ([string_to_regexp $title]) " "$header " - span]} {
                dict set row $key [word_near $line [lindex $span 1]]
            }
        }
        set row
    }
}

# The word that ends nearest to POSITION.  A wide cell may push the others a little to the right.
proc word_near {line position} {
    set words [lmap span [regexp -all -inline -indices {\S+} $line] {
        list [expr {abs([lindex $span 1] - $position)}] [string range $line {*}$span]
    }]
    return [lindex [lsort -integer -index 0 $words] 0 1]
}
