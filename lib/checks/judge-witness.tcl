# The judges that hold the debugger's stops and masks against the program's own record.

namespace eval lc::judge {
    # By thread key, the passes that the program recorded at the witness of CHECK.
    proc Recorded {check place} {
        set file [file tail [lindex [dict get $place spot] 0]]
        # For a macro that spans lines, compilers differ on which is its __LINE__.
        for {set line [dict get $check site first]} {$line <= [dict get $check site last]} {incr line} {
            if {[dict exists $place witness [list $file $line]]} {
                return [dict get $place witness [list $file $line]]
            }
        }
        return {}
    }

    proc IsWitnessed {place} {
        return [dict size [Recorded [dict get $place checks "witnessed stops"] $place]]
    }

    proc IsOnlyWitnessed {place} {
        foreach check [dict values [dict get $place checks]] {
            if {![dict exists $check site]} {
                return 0
            }
        }
        return 1
    }

    proc witnessed_pass {check place arrival} {
        set hit [lc::get $arrival pass [dict get $arrival names hit]]
        return [lindex [lc::get [Recorded $check $place] [dict get $arrival key]] $hit]
    }

    proc witnessed_stops {check place arrivals} {
        set expected [dict map {- passes} [Recorded $check $place] {llength $passes}]
        return [compare_tallies $expected [tally [without_echoes $arrivals]] $place $arrivals]
    }

    proc witnessed_masks {check place arrivals} {
        set compared 0
        foreach arrival [without_echoes $arrivals] {
            set pass [witnessed_pass $check $place $arrival]
            if {$pass eq "" || ![dict get $arrival gpu]} {
                continue
            }
            incr compared
            if {[dict get $pass mask] != [dict get $arrival mask]} {
                set expected [format 0x%llx [dict get $pass mask]]
                set seen [format 0x%llx [dict get $arrival mask]]
                set failure [dict create kind "wrong lanes" expected $expected seen $seen \
                    who [who [list $arrival] 1] lanes [mask_picture $arrival [dict get $pass mask]] \
                    message "the hardware's mask was $expected and the debugger's is $seen, in\
                        [who [list $arrival] 1]"]
                return [replayed $failure $place $arrival [debugger replay_lanes]]
            }
        }
        if {!$compared} {
            return [dict create kind "not reached" expected "a recorded stop on the device" seen none \
                message "the program recorded no mask for any of the stops"]
        }
        return {}
    }
}
