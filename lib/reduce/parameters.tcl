# Cuts a function's unused parameters, and their arguments in every call.  They keep much of a real program alive.

namespace eval lc::reduce::parameters {
    # The cut for FUNCTION, a unit of LINES.  Each call and prototype must lie on one line.
    proc cut {lines function} {
        set name [lc::reduce::units::name $function $lines]
        set text [join [lrange $lines [dict get $function first] [dict get $function last]] \n]
        if {$name eq "" || ![regexp -indices "\\m$name\\s*\\(" $text span]} {
            return
        }
        lassign [ListAt $text [lindex $span 1]] parameters end
        set used [lc::reduce::cuts::words [string range $text $end end]]
        set kept [lmap parameter $parameters {
            expr {[lindex [lc::reduce::cuts::words [regsub {[=\[].*} $parameter ""]] end] in $used}
        }]
        set cut {}
        foreach index [expr {0 in $kept ? [lsearch -all -regexp $lines "\\m$name\\s*\\("] : {}}] {
            set line [lindex $lines $index]
            foreach span [lreverse [regexp -all -inline -indices "\\m$name\\s*\\(" $line]] {
                lassign [ListAt $line [set start [lindex $span 1]]] items end
                if {[llength $items] == [llength $kept]} {
                    set rest [lmap item $items stays $kept {expr {$stays ? $item : [continue]}}]
                    dict set cut $index [set line [string replace $line $start $end ([join $rest ", "])]]
                }
            }
        }
        return $cut
    }

    # The parameters of the function NAME, from its HEAD.
    proc of {head name} {
        if {![regexp -indices "\\m$name\\s*\\(" $head span]} {
            return
        }
        return [lsearch -all -inline -not -regexp [lindex [ListAt $head [lindex $span 1]] 0] {^(?:void)?$}]
    }

    # The items of the list whose parenthesis opens at START of TEXT, and the index at which it closes.
    proc ListAt {text start} {
        lassign [list {} 0 $start] items depth from
        foreach span [regexp -start $start -all -inline -indices {"(?:\\.|[^"\\])*"|[][(){},]} $text] {
            set token [string range $text {*}$span]
            incr depth [expr {$token in {( [ \{} ? 1 : $token in {) ] \}} ? -1 : 0}]
            if {$depth == 0 || ($depth == 1 && $token eq ",")} {
                lappend items [string trim [string range $text $from+1 [lindex $span 0]-1]]
                set from [lindex $span 0]
            }
            if {$depth == 0} {
                return [list $items $from]
            }
        }
        return [list {} $start]
    }
}
