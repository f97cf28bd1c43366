# Finds the uses of LC_WITNESS in C++ source text, for the language in c.tcl.

namespace eval lc::c {
    proc witness_sites {path scanned} {
        set code [dict get $scanned code]
        set uses [lsearch -all -regexp $code {\mLC_WITNESS\M}]
        set next [expr {[llength $uses] ? [next_code_lines $scanned] : {}}]
        lmap first $uses {
            if {[regexp {^\s*#\s*(?:(?:define|undef|ifdef|ifndef)\s+LC_WITNESS\M|(?:el)?if\M)} [lindex $code $first]]} {
                continue
            }
            lc::located [dict create file $path line [expr {$first + 1}]] {Site $scanned $first $next}
        }
    }

    # The kit pairs each pass of a witness with a stop at the next line, so a witness must be a whole
    # statement that is always followed by that line.
    proc Site {scanned first next} {
        set code [dict get $scanned code]
        set start [string first LC_WITNESS [lindex $code $first]]
        set last $first
        set from $start
        while {$last < [llength $code] && [string first \; [lindex $code $last] $from] < 0} {
            incr last
            set from 0
        }
        set blanked [join [lrange $code $first $last]]
        if {
            [IsInMacro $code $first] || ![StartsStatement $code $first $start]
            || ![regexp -start $start -indices {\ALC_WITNESS\s*\(([^;]*)\)\s*;\s*$} $blanked - inside]
        } {
            lc::bad_input "LC_WITNESS(...); must stand alone, as a statement of its own before the line to stop at"
        }
        set line [lindex $next $last+1]
        if {$line in {"" 0} || [regexp {^\s*\}} [join [lrange $code $last+1 $line-1]]]} {
            lc::bad_input "LC_WITNESS has no statement after it in its block, so there is no line to stop at"
        }
        return [dict create first [expr {$first + 1}] last [expr {$last + 1}] line $line \
            expressions [Arguments [join [lrange [dict get $scanned text] $first $last]] $blanked {*}$inside]]
    }

    proc IsInMacro {code index} {
        return [expr {[regexp {^\s*#} [lindex $code $index]] || [regexp {\\\s*$} [lindex $code $index-1]]}]
    }

    proc StartsStatement {code index column} {
        set before [string trim [string range [lindex $code $index] 0 $column-1]]
        while {$before eq "" && [incr index -1] >= 0} {
            if {![IsInMacro $code $index]} {
                set before [string trim [lindex $code $index]]
            }
        }
        return [regexp {(?:^|[;{}:])$} $before]
    }

    # The arguments that lie from FROM to TO in TEXT.  In BLANKED, its comments are spaces.
    proc Arguments {text blanked from to} {
        set blanked [string range $blanked $from $to]
        set text [string range $text $from $to]
        # What follows a template's arguments cannot follow a comparison, so their commas can be hidden.
        while {[regexp -indices {[[:alpha:]_]\w*\s*(<[^<>]*>)(?=\s*(?:::|[(\{,>]|$))} $blanked - span]} {
            lassign $span open close
            set hidden [regsub -all {[<>,]} [string range $blanked $open $close] _]
            set blanked [string replace $blanked $open $close $hidden]
        }
        lassign 0 depth arguments argument
        foreach code [split $blanked, ""] character [split $text ""] {
            if {$code eq "," && $depth == 0} {
                lappend arguments [string trim $argument][set argument ""]
            } else {
                append argument [expr {$code eq " " ? " " : $character}]
                incr depth [expr {($code in {( \[ \{}) - ($code in {) \] \}})}]
            }
        }
        return [lsearch -all -inline -not -exact $arguments ""]
    }
}
