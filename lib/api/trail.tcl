# The checks of LC_RESULT and LC_WALK; see include/lanecheck/trail.h.

namespace eval lc::api {
    # Call it right after a run that has ended at STOP, whose output it reads.
    proc check_trail {stop} {
        if {[holds live]} {
            CheckResults [dict keys [macro_uses LC_RESULT]] $stop
            CheckWalks [macro_uses LC_WALK]
        } elseif {[dict size [macro_uses LC_RESULT]] || [dict size [macro_uses LC_WALK]]} {
            skip_check "results and walks" "needs a running program"
        }
    }

    proc macro_uses {macro} {
        return [[session language] macro_uses [session sources files [session sources main] scanned] $macro]
    }

    proc CheckResults {lines stop} {
        if {![llength $lines]} {
            return
        }
        set debugged [lc::witness::results [[session output] record]]
        set run [session run_alone]
        if {[lc::get $stop reason] eq "exit" && ![session is_steered]} {
            check "ends as it does alone" [lc::judge::changed_outcome $stop [dict get $run status]] \
                [dict create subject ending routine 1 file [session spec source]]
        }
        set alone [lc::witness::results [dict get $run record]]
        set unsteady [Unsteady $alone $debugged]
        foreach line $lines {
            set name "[label [spot $line]]: same result alone"
            set facts [dict replace [facts [spot $line]] subject result check "same result alone"]
            if {$line in $unsteady} {
                unchecked UNTESTED $name "the result varies with no debugger too" $facts
            } else {
                check $name [lc::judge::same_result [lc::get $alone $line none] [lc::get $debugged $line none]] $facts
            }
        }
    }

    # The lines whose result ALONE is not the DEBUGGED one, and changes in further runs with no debugger.  That does not
    # excuse a result which is missing under the debugger.
    proc Unsteady {alone debugged} {
        set suspects [lc::filter line [dict keys $alone] {
            [dict exists $debugged $line] && [dict get $alone $line] ne [dict get $debugged $line]
        }]
        set steady $suspects
        for {set run 1} {$run < 5 && [llength $steady]} {incr run} {
            set again [lc::witness::results [dict get [session run_alone] record]]
            set steady [lc::filter line $steady {[dict get $alone $line] eq [lc::get $again $line]}]
        }
        return [lc::filter line $suspects {$line ni $steady}]
    }

    # STARTS has the steps of each walk, by line.  A walk's visits are those from its line to the next walk's.
    proc CheckWalks {starts} {
        if {![dict size $starts]} {
            return
        }
        set visits [dict keys [macro_uses LC_VISIT]]
        set walks [lc::observe::walks [session] [lmap {line steps} $starts next [lrange [dict keys $starts] 1 end] {
            if {![regexp {^[1-9]\d{0,3}$} $steps]} {
                lc::bad_input "LC_WALK takes a number of steps, from 1 to 9999" [facts [spot $line]]
            }
            dict create spot [spot $line] steps $steps \
                marked [lc::filter visit $visits {$visit > $line && ($next eq "" || $visit < $next)}]
        }]]
        set paths [lc::witness::paths [[session output] record] [session spec source]]
        foreach walk $walks {
            set spot [dict get $walk spot]
            report [lc::judge::witnessed_steps "[label $spot]: witnessed steps" $walk $paths \
                [facts $spot {*}[dict values [dict filter $walk key group]]]]
        }
    }
}
