# Gathers the clues to each wrong read of a failure.  What they mean is for the classifier in triage/ to say.

namespace eval lc::diagnosis {
    # The sightings of FAILURE, each with its `clues` and `details`.  CASE has the second run's inspections for the
    # line of CHECK, and is empty if there was none.  RULES are the session's.
    proc reads {check case failure rules} {
        set subject [dict get $failure subject]
        set shared [lc::clues::joined [OfFailure $subject $check $case $failure] \
            [expr {[dict get $rules optimized] ? {clues {"optimized code"}} : {}}]]
        lmap sighting [lc::judge::sightings $failure] {
            dict merge $sighting [lc::clues::joined [OfSighting $subject $check $case $sighting] $shared]
        }
    }

    proc OfFailure {subject check case failure} {
        if {[lc::get $failure is_unrepeated 0]} {
            return [lc::clues::found "not repeated" "a second run, which stopped only at the failing lines, was right"]
        }
        if {[dict exists $failure clues]} {
            return [dict filter $failure key clues]
        }
        if {$subject eq "steps" && [dict exists $failure witnessed]} {
            return [lc::clues::of_steps $failure]
        }
        if {![dict size $case]} {
            return
        }
        switch -- $subject {
            value {
                return [lc::clues::joined [lc::clues::of_source $case [lindex [dict get $check read] 1]] \
                    [lc::clues::of_registers $check $case [Reads $failure]] [lc::clues::of_build $case]]
            }
            stops - breakpoint {return [lc::clues::of_stops $case $failure]}
        }
    }

    proc Reads {failure} {
        return [lc::filter sighting [lc::judge::sightings $failure] {[dict exists $sighting thread]}]
    }

    proc OfSighting {subject check case sighting} {
        if {[dict size $case] && [dict exists $sighting thread] && $subject in {value callers}} {
            return [lc::clues::joined [lc::clues::of_$subject $check $case $sighting] \
                [lc::clues::of_frame $case [lc::clues::inspection_of $case $sighting]]]
        }
    }
}
