# Names for lines.  A spot is a file and a line.

namespace eval lc::marks {
    # The spot of WHERE: a mark's name, a line number in the main source, or a spot.
    proc spot {where} {
        set marks [lc::session::get marks]
        if {[dict exists $marks $where]} {
            return [dict get $marks $where]
        }
        if {[string is entier -strict $where]} {
            return [list [lc::session::get spec source] $where]
        }
        if {[string is list $where] && [llength $where] == 2} {
            return $where
        }
        lc::bad_input "no mark \"$where\" in [file tail [lc::session::get spec source]][lc::text::suggestion \
    $where [dict keys $marks]]"
    }

    # What check names call SPOT.
    proc label {spot} {
        dict for {name marked} [lc::session::get marks] {
            if {$marked eq $spot} {
                return $name
            }
        }
        lassign $spot file line
        return [expr {$file eq [lc::session::get spec source] ? "line $line" : "[file tail $file]:$line"}]
    }

    # SPOT as the debugger's command line takes it.
    proc location {spot} {
        set name [file tail [lindex $spot 0]]
        return [expr {[regexp {^[\w.+-]+$} $name] ? $name : "'$name'"}]:[lindex $spot 1]
    }

    proc is_at {frame spot} {
        return [expr {
            [dict get $frame line] eq [lindex $spot 1]
            && [file tail [dict get $frame file]] eq [file tail [lindex $spot 0]]
        }]
    }

    proc show_frame {frame} {
        if {[dict get $frame line] eq ""} {
            return "no line, in [dict get $frame function]"
        }
        return "[file tail [dict get $frame file]]:[dict get $frame line]"
    }

    # The fields that tie a record to SPOT.
    proc facts {spot} {
        lassign $spot file line
        set text ""
        foreach parsed [lc::session::get files] {
            if {[dict get $parsed path] eq $file} {
                set text [lindex [dict get $parsed scanned text] $line-1]
            }
        }
        return [dict create file $file line $line source $text]
    }
}

# The number of the first line that holds TEXT, in FILE or in the program's main source.
proc gdb_get_line_number {text {file ""}} {
    if {$file eq ""} {
        set file [lc::session::get spec source]
    }
    set number 0
    foreach line [split [lc::text::read_file [file join [file dirname $::lc::script_path] $file]] \n] {
        incr number
        if {[string first $text $line] >= 0} {
            return $number
        }
    }
    lc::bad_input "no line of [file tail $file] holds \"$text\""
}

# Gives the mark NAME to the line that holds TEXT, for sources that have no lc-mark.
proc mark {name text} {
    lc::session::put marks $name [lc::marks::spot [gdb_get_line_number $text]]
}

proc line_of {mark} {
    return [lindex [lc::marks::spot $mark] 1]
}

proc location_of {mark} {
    return [lc::marks::location [lc::marks::spot $mark]]
}
