# The clues that the text of a C or C++ source gives.  See value-clues.tcl.

namespace eval lc::clues {
    # How the variable in EXPRESSION is declared, assigned before the line of CASE, and captured in its function.
    proc of_source {case expression} {
        set name [lindex [regexp -inline {[[:alpha:]_]\w*} $expression] 0]
        set type {(?:^|[;(,])\s*(?!return\M)([[:alpha:]_][\w:<> ]*[\w>][*&]* [*&]*)}
        set lines [lrange [dict get $case text] 0 [lindex [dict get $case spot] 1]-1]
        foreach index [lreverse [lsearch -all -glob $lines "*\[ *&\]$name*"]] {
            if {[regexp $type$name\\M [lindex $lines $index] - words]} {
                set declared $index
                break
            }
        }
        if {![info exists declared]} {
            return
        }
        set clues {}
        foreach {pattern clue} {
            {\mstatic\M} "declared static" {\mextern\M} "declared extern" {[*&]} "reached through a pointer"
        } {
            if {[regexp $pattern $words]} {
                lappend clues $clue
            }
        }
        if {[regexp {^\S.*\) \{$} [lindex $lines $declared]]} {
            lappend clues "a parameter"
        }
        if {[IsInBlock {^\s*(?:for|do|while)\M} "\\m$name\\M\\S* \[-+*^|&\]?= " [lrange $lines $declared+1 end]]} {
            lappend clues "assigned in a loop"
        }
        set rest [lrange [dict get $case text] $declared+1 end]
        if {[IsInBlock {\[&\]} \\m$name\\M [lrange $rest 0 [lsearch -glob [list {*}$rest \}] \}*]]]} {
            lappend clues "captured by reference"
        }
        return [dict create clues $clues]
    }

    # How the file of CASE asks to be built.
    proc of_build {case} {
        set is_separate [expr {[lsearch -glob [dict get $case text] *lc-flags:*-rdc*] >= 0}]
        return [dict create clues [expr {$is_separate ? {"relocatable device code"} : {}}]]
    }

    # Whether one of LINES matches PATTERN, and is indented under one that matches HEAD.
    proc IsInBlock {head pattern lines} {
        set outer ""
        foreach line $lines {
            set depth [expr {[string length $line] - [string length [string trimleft $line]]}]
            if {$outer eq "" || $depth <= $outer} {
                set outer [expr {[regexp $head $line] ? $depth : ""}]
            } elseif {[regexp $pattern $line]} {
                return 1
            }
        }
        return 0
    }

    proc is_in_lambda {case} {
        set lines [lrange [dict get $case text] 0 [lindex [dict get $case spot] 1]-1]
        # A mark that no source has tells the line from others with its text.
        lset lines end [lindex $lines end]\0
        return [IsInBlock {\[[=&]?\]\(} \0 $lines]
    }

    # Whether an else or a case lies between the line START and that of CASE.
    proc is_past_arm {case start} {
        set between [lrange [dict get $case text] $start-1 [lindex [dict get $case spot] 1]-1]
        return [regexp {\m(?:else|case|default)\M} [join $between]]
    }
}
