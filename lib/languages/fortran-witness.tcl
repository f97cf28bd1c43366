# Finds the calls of lc_witness in Fortran source text, for the languages in fortran.tcl.

namespace eval lc::fortran {
    # As many as include/lanecheck/witness.inc declares.
    variable most_witnessed 8

    # The kit pairs each pass of a witness with a stop at the next line, so a witness must be a whole
    # statement that is always followed by that line.
    proc witness_sites {path scanned} {
        set statements [statements $scanned]
        set uses [lsearch -all -index 2 -regexp $statements {\mcall\s*lc_witness\M}]
        set next [expr {[llength $uses] ? [next_code_lines $scanned] : {}}]
        lmap index $uses {
            lassign [lindex $statements $index] first last code
            lc::located [dict create file $path line $first] {
                if {![regexp {^call\s*lc_witness\s*\(\s*lc_here\s*,[^;]*\)$} $code]} {
                    lc::bad_input "call lc_witness(LC_HERE, ...) must stand alone, as a statement of its own before the\
                        line to stop at"
                }
                set line [lindex $next $last]
                RequireFollower $scanned [lindex $statements $index+1 2] $last $line
                dict create first $first last $last line $line expressions [Witnessed $scanned $first $last]
            }
        }
    }

    # CODE follows the witness that ends at line LAST, and LINE is the one to stop at.
    proc RequireFollower {scanned code last line} {
        set ends {^(?:end\s*(?:$|if|do|select|block|associate|subroutine|function|program)|else\M|elseif|contains$)}
        set pragmas [lrange [dict get $scanned pragmas] $last [expr {$line eq "" ? 0 : $line - 1}]]
        if {$line in {"" 0} || [regexp "$ends|^(?:case|(?:type|class)\\s+(?:is|default))\\M\[^=\]*\$" $code]} {
            lc::bad_input "lc_witness has no statement after it in its block, so there is no line to stop at"
        }
        if {![string is space [join $pragmas]]} {
            lc::bad_input "a directive of OpenMP or OpenACC lies between lc_witness and the line to stop at"
        }
    }

    # The arguments after LC_HERE, as they are written.
    proc Witnessed {scanned first last} {
        variable most_witnessed
        set text ""
        foreach code [lrange [dict get $scanned code] $first-1 $last-1] \
            line [lrange [dict get $scanned text] $first-1 $last-1] {
                foreach blanked [split $code ""] character [split [string range $line 0 [string length $code]-1] ""] {
                    append text [expr {$blanked eq " " ? " " : $character}]
                }
            }
        if {![regexp {^[^,]*LC_HERE ?,(.*)\)} [regsub -all {\s+} $text " "] - rest]} {
            lc::bad_input "LC_HERE is a macro, so it must be written in capitals"
        }
        while {[llength [set parts [lc::text::split_outside $rest , first]]] == 2} {
            lappend arguments [lindex $parts 0]
            set rest [lindex $parts 1]
        }
        if {[llength [lappend arguments [string trim $rest]]] > $most_witnessed} {
            lc::bad_input "lc_witness takes at most $most_witnessed values: call it again for the others"
        }
        return $arguments
    }
}
