# Reads what a program has recorded about itself.  include/lanecheck/witness.h and trail.h write it.

namespace eval lc::witness {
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

    # By thread key, the lines of FILE at which that thread recorded something, in order.
    proc paths {output file} {
        set paths {}
        foreach text [split $output \n] {
            dict for {place threads} [parse $text] {
                if {[lindex $place 0] eq [file tail $file]} {
                    dict lappend paths [lindex $threads 0] [lindex $place 1]
                }
            }
        }
        return $paths
    }

    # By line, the values that LC_RESULT printed there.
    proc results {output} {
        set results {}
        foreach {- line value} [regexp -all -inline -line {lc-result 1 (\d+) (\w+)$} $output] {
            dict lappend results $line 0x$value
        }
        return $results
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
