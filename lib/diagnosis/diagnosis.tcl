# From a failure's clues to its cause, the tool at fault, and the defect record that explains it.

namespace eval lc::diagnosis {
    # The diagnosis, as results.json has it, of the FAILURE of CHECK.  CASE has the second run's inspections and
    # the `text` of its file, and is empty if there was none.  RECORDS and FACTS are as for lc::known::find.
    proc of {check case failure records facts} {
        set subject [Subject $check $failure]
        set shared [lc::clues::joined [OfFailure $subject $check $case $failure] \
            [expr {[dict get $facts level] eq "-O0" ? {} : {clues {"optimized code"}}}]]
        set signs [lc::defects::signs $records [dict get $failure name] $facts]
        lassign {} known unknown
        foreach sighting [lc::judge::sightings $failure] {
            set sighting [dict merge $sighting [lc::clues::joined [OfSighting $subject $check $case $sighting] $shared]]
            set record [lc::defects::explaining $signs $sighting]
            lappend [expr {[dict size $record] ? "known" : "unknown"}] [dict replace $sighting record $record]
        }
        # Nothing new may hide behind what is known, so one read that no record explains decides.
        set first [lindex [list {*}$unknown {*}$known] 0]
        set clues [dict get $first clues]
        foreach sighting $unknown {
            set clues [lc::filter clue $clues {$clue in [dict get $sighting clues]}]
        }
        set diagnosis [dict create clues $clues details [dict get $first details] {*}[Fault $clues] \
            cause [Cause $subject $first $clues] defect ""]
        if {[set record [dict get $first record]] eq ""} {
            return $diagnosis
        }
        return [dict replace $diagnosis cause [dict get $record id] defect [dict get $record id] \
            avoid [regexp -all -inline {[^\s,]+} [lc::get $record avoid]] \
            fault [lc::defects::role $record $facts] reason "the record says: [dict get $record title]"]
    }

    # What was checked: value, stops, masks, callers, steps or program.
    proc Subject {check failure} {
        if {[lindex [lc::get $check read] 0] eq "value"} {
            return value
        }
        if {[regexp {: witnessed (stops|masks|callers|steps)$} [dict get $failure name] - subject]} {
            return $subject
        }
        set counts [expr {$check ne "" && [[lc::kind::of $check] counts_stops]}]
        return [expr {$counts || [string match "*: reached" [dict get $failure name]] ? "stops" : "program"}]
    }

    proc OfFailure {subject check case failure} {
        if {[lc::get $failure is_unrepeated 0]} {
            return [lc::clues::found "not repeated" "a second run, which stopped only at the failing lines, was right"]
        }
        if {$subject eq "steps"} {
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
            stops {return [lc::clues::of_stops $case $failure]}
        }
    }

    proc Reads {failure} {
        return [lc::filter sighting [lc::judge::sightings $failure] {[dict exists $sighting thread]}]
    }

    proc OfSighting {subject check case sighting} {
        if {[dict size $case] && [dict exists $sighting thread] && $subject in {value callers}} {
            return [lc::clues::of_$subject $check $case $sighting]
        }
    }

    # The words by which failures are grouped.
    proc Cause {subject sighting clues} {
        set kind [dict get $sighting kind]
        set parts [lc::filter clue $clues {![lc::text::matches_any [Incidental $clues] $clue]}]
        # An error's words are the same wherever one fault shows.
        if {$kind in {unreadable crash refused hang garbage} || [string match *<error* [lc::get $sighting seen]]} {
            lappend parts [lc::text::shorten [lc::judge::form [lc::get $sighting seen]] 70]
        }
        set head $kind[expr {$subject in {value program} ? "" : " of $subject"}]
        return [string trimright "$head: [join [lsearch -all -inline -not -exact $parts ""] {, }]" ": "]
    }

    # Patterns for those of CLUES that differ between the failures of one defect.  Records may still ask for them.
    proc Incidental {clues} {
        set patterns {"a register holds the true value" "the value of *" "one location throughout"}
        set of_source {"declared *" "a parameter" "reached through a pointer" "captured by *" "assigned in a loop"}
        # A debugger's misreading owes nothing to the source, and optimized code does not lie in the source's order.
        if {"the location holds the true value" in $clues} {
            lappend patterns {*}$of_source "the location dates *" "a call may *" "relocatable *" "optimized code"
        } elseif {"optimized code" in $clues} {
            lappend patterns "the location dates *" "a parameter"
        } else {
            lappend patterns "a parameter" "captured by *" "assigned in a loop"
        }
        return $patterns
    }

    # The `fault`, and the `reason` for that, as far as one debugger can show it.
    proc Fault {clues} {
        foreach {needed fault reason} {
            {"the location holds the true value"} debugger "it shows another value than lies at the location"
            {"the line table is right"} debugger "it shows another line than the line table has"
            {"the low half is right"} "not known" "either may have lost the place of the other half"
            {"in a register" "the location holds the shown value"} compiler "it names a register with another value"
            {"the line table agrees"} compiler "its line table has the wrong line"
            {"the line has code in another function"} compiler "its line table has the line in two functions"
        } {
            if {![llength [lc::filter clue $needed {$clue ni $clues}]]} {
                return [dict create fault $fault reason $reason]
            }
        }
        return {fault "not known" reason "the clues fit either"}
    }
}
