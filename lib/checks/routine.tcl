# Decides at which stops the program may go on before the kit has seen the answers: those at a busy
# line whose reads are the same every time.

namespace eval lc::routine {
    namespace path ::lc::session
    # Deciding costs a round of commands, which pays only at a line with many stops.
    variable least_stops 8
    variable arithmetic {^type = (?:(?:const|volatile|unsigned|signed|short|long|int|char|float|double|bool)\s+)+$}
    # By PC: the stops so far, and the decision.
    variable stops
    variable decided

    proc forget {} {
        variable stops
        variable decided
        array unset stops
        array unset decided
    }

    # GROUPS are all that arrived at this stop.
    proc consider {groups} {
        variable least_stops
        variable stops
        variable decided
        # Which lanes to read is known only from an answer.
        if {[llength $groups] != 1 || [dict get $::lc::current lanes] || ![dict exists [lindex $groups 0] frame]} {
            return
        }
        set group [lindex $groups 0]
        set pc [dict get $group frame pc]
        if {[incr stops($pc)] == $least_stops} {
            set decided($pc) [HasFixedReads $group]
        } elseif {[info exists decided($pc)] && $decided($pc)} {
            [debugger connection] allow_routine
        }
    }

    # A condition may choose other reads, and a reference or an enumerator takes a second one.
    proc HasFixedReads {group} {
        variable arithmetic
        set types {}
        dict for {spot place} [get places] {
            if {![lc::marks::is_at [dict get $group frame] $spot]} {
                continue
            }
            foreach check [dict values [dict get $place checks]] {
                if {[dict get $check when] ne ""} {
                    return 0
                }
                if {[lindex [lc::get $check read] 0] eq "value"} {
                    lappend types [lreplace [dict get $check read] 0 0 type]
                }
            }
        }
        foreach answer [lindex [lc::reading::gather [list [lindex [dict get $group threads] 0] $types]] 0] {
            if {![regexp $arithmetic [lindex $answer 1]]} {
                return 0
            }
        }
        return 1
    }
}
