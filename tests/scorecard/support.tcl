# What the scorecard's tests share.

source [file join [file dirname [info script]] .. command support.tcl]
package require json

# Reports on RUNS in FOLDER, and returns the scorecard.
proc scorecard {folder args} {
    lassign [command $folder report --out [set out [scratch]] {*}$args] status output
    if {$status} {
        error $output
    }
    return [json::json2dict [lc::text::read_file $out/scorecard.json]]
}

# By capability, the FIELDS of its cell in column NUMBER of CARD.
proc cells {card fields {number 1}} {
    concat {*}[lmap capability [concat {*}[lc::pluck capabilities [dict get $card groups]]] {
        set cell [lindex [dict get $capability cells] $number-1]
        list [dict get $capability name] [join [lmap field $fields {dict get $cell $field}] "; "]
    }]
}
