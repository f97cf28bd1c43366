# Reads what a program has recorded about itself.  include/lanecheck/witness.h and trail.h write it.

namespace eval lc::witness {
    # The record in TEXT: by spot, then by thread key, a list of passes.  A pass is a dictionary of mask
    # and values.  The program names its FILES as the compiler did, which ran in FOLDER.
    proc parse {text files folder} {
        set record {}
        foreach {spot key mask cells} [Passes $text $files $folder] {
            lappend passes([list $spot $key]) [dict create mask $mask values [Values $cells]]
        }
        foreach {path list} [array get passes] {
            dict set record {*}$path $list
        }
        return $record
    }

    # By thread key, the lines of FILE at which that thread recorded something, in order.
    proc paths {text file} {
        set paths {}
        foreach {spot key - -} [Passes $text [list $file] [file dirname $file]] {
            if {[lindex $spot 0] eq $file} {
                dict lappend paths $key [lindex $spot 1]
            }
        }
        return $paths
    }

    # The spot, thread key, mask and cells of each pass, in order.  A cell is a kind and its bits.
    proc Passes {text files folder} {
        set passes {}
        set format "lc-witness 1 %d %ld %ld %llx %\[0-8\] [string repeat {%llx } 8]%\[^\n\]"
        foreach row [regexp -all -inline -line {lc-witness 1 .*} $text] {
            lassign [set fields [scan $row $format]] line block thread mask kinds
            if {[set name [lindex $fields end]] eq ""} {
                continue
            }
            if {![info exists paths($name)]} {
                set paths($name) [lc::spot::closest [file join $folder $name] [lc::spot::namesakes $name $files]]
            }
            set key [list [expr {$block < 0 ? "host" : $block}] $thread]
            foreach kind [lreverse [split [string trimleft $kinds 0] ""]] bits [lrange $fields 5 end-1] {
                if {$kind ni {"" 8}} {
                    lappend cells($key) $kind $bits
                }
            }
            if {![string match 8* $kinds]} {
                lappend passes [list $paths($name) $line] $key $mask [lappend cells($key)]
                unset cells($key)
            }
        }
        return $passes
    }

    # By line, the values that LC_RESULT printed there.
    proc results {output} {
        set results {}
        foreach {- line value} [regexp -all -inline -line {lc-result 1 (\d+) (\w+)$} $output] {
            dict lappend results $line 0x$value
        }
        return $results
    }

    # CELLS as formula values, each number with the type that the program gave it.
    proc Values {cells} {
        # The members of each array that is open, after those of the pass itself.
        set open [list {}]
        set lower ""
        foreach {kind bits} $cells {
            switch -- $kind {
                1 - 2 {
                    set number [expr {$kind == 1 ? wide($bits) : $bits}]
                    if {$lower ne ""} {
                        set number [expr {$number << 64 | $lower}]
                    }
                    set value [list long $number [expr {$kind == 1 ? "signed" : "unsigned"}]]
                    set lower ""
                }
                3 - 4 {
                    binary scan [binary format w $bits] q number
                    set type [expr {$kind == 3 ? "float" : "double"}]
                    set value [list $type $number $type]
                }
                5 {
                    lappend open {}
                    continue
                }
                6 {
                    set value [list braces [lindex $open end]]
                    set open [lrange $open 0 end-1]
                }
                default {
                    set lower $bits
                    continue
                }
            }
            lset open end end+1 ""
            lset open end end+1 $value
        }
        lmap {- value} [lindex $open 0] {set value}
    }
}
