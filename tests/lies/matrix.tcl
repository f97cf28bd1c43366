# matrix ?--lie=NAME ...? ?SETTING=VALUE ...? BOARD ... ?SCRIPT ...?
# Prints a table of scripts and lies for each board.  The status is 1 if a lie got through.

source -encoding utf-8 [file join [file dirname [info script]] .. .. lib lanecheck.tcl]
source -encoding utf-8 [file join [file dirname [info script]] trial.tcl]

namespace eval matrix {
    variable complaints {}

    proc main {arguments} {
        variable complaints
        lassign {} lies boards scripts settings
        set out [file join $::lc::root build lies]
        foreach word $arguments {
            switch -regexp -matchvar parts -- $word {
                {^--lie=(.*)} {lappend lies [lindex $parts 1]}
                {^OUT=(.*)} {set out [lindex $parts 1]}
                {^(GDB|GDBFLAGS)=(.*)} {lc::settings::assign {*}[lrange $parts 1 2]}
                {^[A-Z][A-Z\d_]*=} {lappend settings $word}
                {\.exp$} {lappend scripts $word}
                default {lappend boards $word}
            }
        }
        foreach lie $lies {
            if {$lie ni [lies::names]} {
                lc::bad_input "unknown lie \"$lie\"[lc::text::suggestion $lie [lies::names]]"
            }
        }
        if {![llength $boards]} {
            lc::bad_input "usage: matrix ?--lie=NAME ...? ?SETTING=VALUE ...? BOARD ... ?SCRIPT ...?"
        }
        lmap board $boards {lc::probe::require $board}
        set out [file normalize $out]
        foreach board $boards {
            Board $board $lies $scripts $out/$board [list BUILD_DIR=$out/build {*}$settings]
        }
        foreach complaint $complaints {
            puts $complaint
        }
        return [expr {[llength $complaints] > 0}]
    }

    proc Board {board lies scripts out settings} {
        variable complaints
        set honest [trial::run none $board $out/none [concat $settings $scripts]]
        if {[dict get $honest status] != 0} {
            lc::cannot_test "board $board does not pass with no lie:\n[dict get $honest output]"
        }
        set columns {}
        foreach lie [expr {[llength $lies] ? $lies : [lies::names]}] {
            set chosen [trial::occasions $lie $honest]
            if {![llength $chosen]} {
                continue
            }
            puts stderr "$board: $lie in [lc::text::count [llength $chosen] script]"
            set outcomes [dict get [trial::run $lie $board $out/$lie [concat $settings $chosen]] scripts]
            dict for {script outcome} $outcomes {
                dict set columns $lie $script [dict get $outcome verdict]
                if {[dict get $outcome verdict] ne "caught"} {
                    lappend complaints "NOT CAUGHT: $lie in $script on $board: [dict get $outcome remark]"
                }
            }
        }
        set ran [lsort -unique [lmap session [dict get $honest results sessions] {dict get $session script}]]
        puts "Board `$board`: [lc::probe::describe [lc::probe::board $board]].\n"
        Row [list script {*}[dict keys $columns]]
        Row [list --- {*}[lrepeat [dict size $columns] :-:]]
        foreach script $ran {
            set verdicts [lmap column [dict values $columns] {lc::get $column $script -}]
            Row [list [file rootname $script] {*}[string map {missed MISSED broken BROKEN} $verdicts]]
            if {"caught" ni $verdicts && ![llength $lies]} {
                lappend complaints "NEVER FAILS: $script on $board caught no lie"
            }
        }
        puts ""
        if {![dict size $columns]} {
            lappend complaints "NOTHING TOLD: no lie had an occasion on $board"
        }
    }

    proc Row {cells} {
        puts "| [join $cells { | }] |"
    }
}

try {
    exit [matrix::main $argv]
} trap {LANECHECK BAD_INPUT} {message} {
    puts stderr "error: $message"
    exit 2
} trap {LANECHECK CANNOT_TEST} {message} {
    puts stderr "error: $message"
    exit 125
}
