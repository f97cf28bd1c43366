# Reads what a program has recorded about itself.  include/lanecheck/witness.h and trail.h write it.

namespace eval lc::witness {
    # The record in TEXT: by spot, then by thread key, a list of passes.  A pass is a dictionary of mask
    # and values.  The program names its FILES as the compiler did, which ran in FOLDER.
    proc parse {text files folder} {
        set record [Record new $files $folder]
        foreach row [split $text \n] {
            $record add $row
        }
        return [$record whole][$record destroy]
    }

    # By thread key, the lines of FILE at which that thread recorded something, in order.
    proc paths {text file} {
        set record [Record new [list $file] [file dirname $file]]
        set paths {}
        foreach row [split $text \n] {
            lassign [$record add $row] spot key
            if {[lindex $spot 0] eq $file} {
                dict lappend paths $key [lindex $spot 1]
            }
        }
        $record destroy
        return $paths
    }

    # The spots by which the program may name SITE, which speaks for the line SPOT.  For a macro that spans lines,
    # compilers differ on which is its __LINE__.
    proc spots {spot site} {
        for {set line [dict get $site first]} {$line <= [dict get $site last]} {incr line} {
            lappend spots [list [lindex $spot 0] $line]
        }
        return $spots
    }

    # By line, the values that LC_RESULT printed there.
    proc results {output} {
        set results {}
        foreach {- line value} [regexp -all -inline -line {lc-result 1 (\d+) (\w+)$} $output] {
            dict lappend results $line 0x$value
        }
        return $results
    }

    # CELLS, each a kind and its bits, as formula values.  Each number has the type that the program gave it.
    proc values {cells} {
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

# A record that is read row by row.
oo::class create lc::witness::Record {
    # `passes` is by spot and thread key, `cells` has each thread's unfinished pass, and `paths` the file for each name.
    variable files folder written passes cells paths

    # WRITTEN says where each line that a `#line` mark renames was written; see truth/line-marks.tcl.
    constructor {own_files own_folder {own_written {}}} {
        lassign [list $own_files $own_folder $own_written] files folder written
    }

    # If ROW completes a pass, returns its spot and thread key.
    method add {row} {
        if {[set start [string first "lc-witness 1 " $row]] < 0} {
            return
        }
        set fields [scan [string range $row $start end] \
            "lc-witness 1 %d %ld %ld %llx %\[0-8\] %llx %llx %llx %llx %llx %llx %llx %llx %\[^\n\]"]
        lassign $fields line block thread mask kinds
        if {[set name [lindex $fields end]] eq ""} {
            return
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
        if {[string match 8* $kinds]} {
            return
        }
        set spot [list $paths($name) $line]
        set path [list [lindex [lc::get $written $spot [list $spot]] 0] $key]
        lappend passes($path) [dict create mask $mask values [lc::witness::values [lappend cells($key)]]]
        unset cells($key)
        return $path
    }

    method passes {spot key} {
        if {[info exists passes([list $spot $key])]} {
            return $passes([list $spot $key])
        }
    }

    # That one of SPOTS at which the thread KEY has made its pass HIT so far, if there is one.
    method spot_with {spots key hit} {
        return [lindex [lc::filter spot $spots {[llength [my passes $spot $key]] > $hit}] 0]
    }

    # Empties that pass at each of SPOTS.  It still counts.
    method forget {spots key hit} {
        foreach spot $spots {
            if {[llength [my passes $spot $key]] > $hit} {
                lset passes([list $spot $key]) $hit {}
            }
        }
    }

    # As `parse` gives it.
    method whole {} {
        set record {}
        foreach {path list} [array get passes] {
            dict set record {*}$path $list
        }
        return $record
    }
}
