# The clues to a value that is wrong or missing.  Like the judge, this is a function of its arguments.
#
# A clue is a short phrase that says the same in any program; triage/clues.tcl lists them.  A detail is a
# sentence with the names and numbers of this one.

namespace eval lc::clues {
    # The `clues` and `details` of SIGHTING, a wrong read of CHECK in CASE, which has the inspections.
    proc of_value {check case sighting} {
        set name [dict get $check name]
        set inspection [inspection_of $case $sighting]
        set locations [lc::get [lc::get $inspection locations] $name]
        return [joined [Location $case $locations] [Spill $inspection $name] \
            [Contents $case $sighting $inspection $name] [Likeness $check $case $sighting] [line_table $inspection]]
    }

    proc inspection_of {case sighting} {
        set passes [lc::get [dict get $case inspections] [dict get $sighting thread]]
        return [lc::get $passes [dict get $sighting names hit]]
    }

    proc Holding {locations} {
        return [lindex [lc::filter own $locations {[dict exists $own holds]}] 0]
    }

    # What the debug information says.
    proc Location {case locations} {
        if {[set location [Holding $locations]] eq ""} {
            set absent [found "no location here" "the variable has locations, but none at this address"]
            return [expr {[llength $locations] ? $absent : {}}]
        }
        set clues [list [dict get {
            register "in a register" stack "on the stack" static "in static memory" constant "a constant"
            computed "computed" pieces "in pieces" member "a member of this" none "no location at all"
        } [dict get $location form]]]
        foreach {pattern clue} {
            entry_value "from a value at the function's entry" {^(?:div|mod|shra?)$} "with a division or a right shift"
        } {
            if {[lsearch -index 0 -regexp [Computation $location] $pattern] >= 0} {
                lappend clues $clue
            }
        }
        set detail "its location is: [lc::text::shorten [dict get $location text] 300]"
        if {[lc::get $location is_scratch 0] && [lc::get $location calls 1] > 0} {
            lappend clues "a call may have changed the register"
        }
        if {![dict exists $location from]} {
            return [dict create clues [list {*}$clues "one location throughout"] details [list "$detail, throughout"]]
        }
        if {[set start [lc::get [dict get $location start] line]] ne ""} {
            append detail ", since line $start"
            set is_here [lc::spot::is_in_file [dict get $location start] [lindex [dict get $case spot] 0]]
            if {$is_here && [is_past_arm $case $start]} {
                lappend clues "the location dates from an earlier arm"
            }
        }
        return [dict create clues $clues details [list $detail]]
    }

    # The operations of LOCATION, if it is computed.
    proc Computation {location} {
        if {[lc::get $location form] eq "computed"} {
            return [concat {*}[lc::pluck operations [dict get $location pieces]]]
        }
    }

    proc Spill {inspection name} {
        if {[lc::get [lc::get [lc::get $inspection storage] $name] is_spilled 0]} {
            return {clues spilled}
        }
    }

    # What really lies at the location, read as bytes and not as a value.
    proc Contents {case sighting inspection name} {
        set storage [lc::get [lc::get $inspection storage] $name]
        if {![llength [lc::get $storage bytes]]} {
            return
        }
        set bytes [dict get $storage bytes]
        set place [dict get $storage place]
        lassign [lmap key {expected seen} {[dict get $case language] parse_value [dict get $sighting $key]}] true shown
        # Two formats have 16 bits, so garbage in one is now and then the true value in the other.
        if {[llength $bytes] == 2 && [IsStoredAsFloat $true $bytes] && [IsStoredAsFloat $shown $bytes]} {
            return [dict create clues {"the location holds the true value" "the location holds the shown value"} \
                details [list "$place holds the true value in one 16-bit format, and the shown value in the other"]]
        }
        if {[lc::judge::is_stored $true $bytes]} {
            return [found "the location holds the true value" "$place holds the true value"]
        }
        if {![lc::judge::is_stored $shown $bytes]} {
            return [found "the location holds neither value" \
                "$place holds neither value, but the bytes [binary encode hex [binary format c* $bytes]]"]
        }
        set contents [found "the location holds the shown value" "$place holds the value that is shown"]
        set half [expr {[llength $bytes] / 2}]
        if {$half >= 4 && [lrange [Bytes $true [llength $bytes]] 0 $half-1] eq [lrange $bytes 0 $half-1]} {
            dict lappend contents clues "the low half is right"
        }
        return $contents
    }

    proc IsStoredAsFloat {value bytes} {
        return [expr {[lindex $value 0] eq "number" && [lc::judge::is_stored [lreplace $value 2 2 float] $bytes]}]
    }

    # The SIZE bytes of VALUE, if it is an integer.
    proc Bytes {value size} {
        if {[lindex $value 0] eq "number" && [string is entier -strict [lindex $value 1]]} {
            return [lc::dwarf::bytes [lindex $value 1] $size]
        }
    }

    # Whose value is shown, according to the program's record.
    proc Likeness {check case sighting} {
        if {![dict exists $check column] || [dict get $sighting kind] ne "wrong value"} {
            return
        }
        set shown [[dict get $case language] parse_value [dict get $sighting seen]]
        set recorded [[lc::kind::of $check] recorded $check $case]
        set own [lc::get $recorded [dict get $sighting thread]]
        set hit [dict get $sighting names hit]
        set column [list [dict get $check column]]
        dict for {clue values} [dict create \
            "the value of an earlier pass" [Column [lrange $own 0 $hit-1] $column] \
            "the value of a later pass" [Column [lrange $own $hit+1 end] $column] \
            "the value of another thread" [Column [lmap passes [dict values $recorded] {lindex $passes $hit}] $column] \
            "the value of another variable" [lc::get [lindex $own $hit] values]] {
            foreach value $values {
                if {[lindex $value 1] == [lindex $shown 1] && [lc::judge::difference $value $shown] eq ""} {
                    return [dict create clues [list $clue]]
                }
            }
        }
    }

    proc Column {passes column} {
        lmap pass $passes {expr {![dict size $pass] ? [continue] : [lindex [dict get $pass values] $column]}}
    }

    # Whether one register holds the true value in each of the SIGHTINGS whose registers were read.
    proc of_registers {check case sightings} {
        foreach sighting [expr {[lc::get $check differs 0] ? {} : $sightings}] {
            set registers [lc::get [inspection_of $case $sighting] registers]
            if {![dict size $registers]} {
                continue
            }
            set location [Holding [dict get [inspection_of $case $sighting] locations [dict get $check name]]]
            set true [[dict get $case language] parse_value [dict get $sighting expected]]
            set holders [lc::filter name [expr {[info exists holders] ? $holders : [dict keys $registers]}] {
                [Holds [lc::get $registers $name 0] $true]
            }]
        }
        if {![info exists holders]} {
            return
        }
        if {![llength $holders]} {
            return [dict create details {"no general register holds the true value"}]
        }
        set result [found "a register holds the true value" "the true value is in [lc::text::some $holders 3]"]
        foreach operation [lsearch -all -inline -index 0 -exact [Computation $location] register] {
            if {[lindex $operation 1] in $holders} {
                return [dict lappend result clues "the location starts from the true value"]
            }
        }
        return $result
    }

    # A register may have more bits than the value.
    proc Holds {bits value} {
        return [expr {1 in [lmap size {4 8} {lc::judge::is_stored $value [Bytes [list number $bits] $size]}]}]
    }
}
