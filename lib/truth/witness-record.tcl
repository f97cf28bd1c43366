# The witness: finds LC_WITNESS in a source file, and reads what the program recorded there.
# include/lanecheck/witness.h writes the record.

namespace eval lc::witness {
    # Each use of the macro: a dictionary of its first and last line, the line that it speaks
    # for, and its expressions.
    proc sites {path scanned} {
        set code [dict get $scanned code]
        set uses [lsearch -all -regexp $code {^\s*LC_WITNESS\s*\(}]
        set next [expr {[llength $uses] ? [lc::source::next_code_lines $scanned] : {}}]
        lmap first $uses {
            set where [dict create file $path line [expr {$first + 1}]]
            set last [lsearch -start $first -glob $code *\;*]
            set blanked [join [lrange $code $first $last]]
            if {
                ![regexp -indices {\((.*)\)\s*;\s*$} $blanked - inside]
                || [regexp -all \; $blanked] > 1
            } {
                lc::bad_input "LC_WITNESS(...); must stand alone, before the line to stop at" $where
            }
            if {![lindex $next $last]} {
                lc::bad_input "LC_WITNESS has no code after it" $where
            }
            set text [join [lrange [dict get $scanned text] $first $last]]
            dict create first [expr {$first + 1}] last [expr {$last + 1}] \
                line [lindex $next $last] expressions [Arguments $text $blanked {*}$inside]
        }
    }

    proc Arguments {text blanked from to} {
        set arguments {}
        set open 0
        for {set at $from} {$at <= $to + 1} {incr at} {
            set character [string index $blanked $at]
            if {$at > $to || ($character eq "," && $open == 0)} {
                lappend arguments [string trim [string range $text $from $at-1]]
                set from [expr {$at + 1}]
            }
            incr open [expr {($character in {( \[ \{}) - ($character in {) \] \}})}]
        }
        return [lsearch -all -inline -not -exact $arguments ""]
    }

    # The record in a program's OUTPUT: by file name and line, then by thread key, a list of
    # passes.  A pass is a dictionary of mask and values.
    proc parse {output} {
        set passes {}
        foreach {- line block thread mask kinds bits file} [regexp -all -inline -line \
            {lc-witness 1 (\d+) (-?\d+) (\d+) (\w+) (\w+)((?: \w+){8}) (.*)$} $output] {
            set values {}
            foreach kind [lreverse [split [string trimleft $kinds 0] ""]] word $bits {
                if {$kind ne ""} {
                    lappend values [Decode $kind [scan $word %llx]]
                }
            }
            set key [list [expr {$block < 0 ? "host" : $block}] $thread]
            dict lappend passes [list [list [file tail $file] $line] $key] \
                [dict create mask [scan $mask %llx] values $values]
        }
        set record {}
        dict for {path list} $passes {
            dict set record {*}$path $list
        }
        return $record
    }

    proc Decode {kind bits} {
        switch -- $kind {
            1 {return [list long [expr {wide($bits)}]]}
            2 {return [list long $bits]}
            default {
                binary scan [binary format w $bits] q number
                return [list [expr {$kind == 3 ? "float" : "double"}] $number]
            }
        }
    }
}
