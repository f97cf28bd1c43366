# The one place that says of a result whether it is known or new, what its cause is, and which tool is at fault.
# The suite, GDB's tree, audits and campaigns all ask it.  docs/known-failures.md has the rules.
#
# A result has a name and a status.  A failure also has the fields of judge/line.tcl, and may have:
#   diagnosed    its wrong reads once more, each with the `clues` and `details` of a diagnosis
#   is_steady    it came again in every rerun, so no intermittent symptom can excuse it
#
# The facts are those of lc::known::facts.  With `trusts_clues`, a failure that only its clues explain is known too.

oo::class create lc::Classifier {
    # By place, `leaders` has the failure from which others there may follow.
    variable records facts leaders

    constructor {own_records own_facts} {
        set facts $own_facts
        set records [lc::filter record $own_records {[lc::known::applies $record $facts]}]
        set leaders {}
    }

    # RESULTS, each with its final status and the fields that explain it.
    method classify {results} {
        set results [lmap result $results {expr {[lc::get $result follows 0] ? $result : [my Leading $result]}}]
        lmap result $results {expr {[lc::get $result follows 0] ? [my Following $result] : $result}}
    }

    # Whether only a record of an intermittent defect would excuse RESULT.
    method needs_rerun {result} {
        return [expr {[dict get $result status] eq "FAIL" && [dict exists [my Failed $result] intermittent]}]
    }

    # Whether a record tells a failure of the check NAME by where the debugger reads.
    method needs_location {name} {
        return [llength [lc::filter symptom [my Symptoms $name 0] {[dict exists $symptom location]}]]
    }

    # Whether a record says that these very versions always hang before the check NAME.
    method expects_hang {name} {
        return [llength [lc::filter symptom [my Symptoms $name 0] {
            [dict get $symptom symptom] eq "hang" && ![dict exists $symptom seen]
            && ![lc::known::is_intermittent $symptom] && [lc::known::standing $symptom $facts] eq "seen"
        }]]
    }

    # The symptoms that speak of the check NAME, with or without CLUES, each with its `record`.
    method Symptoms {name with_clues} {
        concat {*}[lmap record $records {
            lmap symptom [dict get $record symptoms] {
                if {
                    [dict exists $symptom clues] != $with_clues || ![lc::known::applies $symptom $facts]
                    || ![lc::via::is_named [dict get $symptom check] $name [dict get $facts via]]
                } {
                    continue
                }
                dict replace $symptom record $record
            }
        }]
    }

    method Leading {result} {
        switch -- [dict get $result status] {
            PASS {return [my Passed $result]}
            FAIL {set result [my Failed $result]}
            UNSUPPORTED - UNTESTED {return $result}
        }
        dict set result cause [lc::triage::cause $result]
        set place [my Place $result]
        if {[dict exists $result kind] && [lc::get [lc::get $leaders $place] status] ne "FAIL"} {
            dict set leaders $place $result
        }
        return $result
    }

    # A line that a broken session has left unresolved follows from that session's end.
    method Place {result} {
        if {[dict get $result status] eq "UNRESOLVED" || [dict get $result subject] eq "session"} {
            return session
        }
        return [dict filter $result key file line]
    }

    # What only follows another failure has its cause, and is known only if that one is.
    method Following {result} {
        set leader [lc::get $leaders [my Place $result]]
        set is_excused [expr {[lc::get $leader status] eq "KFAIL"}]
        if {[dict get $result status] eq "UNRESOLVED" && $is_excused} {
            return [dict replace $result status UNTESTED]
        }
        if {[dict get $result status] eq "FAIL"} {
            set result [dict remove $result diagnosed]
            if {$is_excused && [lc::get [lc::get $leader diagnosis] defect] ne ""} {
                set result [dict merge $result [dict filter $leader key status known known_reason known_fault varies]]
            } else {
                set result [my Failed $result]
            }
        }
        return [dict replace $result cause [lc::get $leader cause [lc::triage::cause $result]]]
    }

    # A pass is news only where a record says that this version always fails.
    method Passed {result} {
        foreach symptom [my Symptoms [dict get $result name] 0] {
            set record [dict get $symptom record]
            if {
                ![lc::known::is_intermittent $symptom] && ![lc::get $symptom partial no]
                && [lc::known::standing $symptom $facts] eq "seen"
            } {
                return [dict replace $result status KPASS known [dict get $record id] \
                    known_reason [dict get $record title] cause [dict get $record id]]
            }
        }
        return $result
    }

    # FAILURE with what the records say of it, and with its diagnosis.
    method Failed {failure} {
        set found [my Verdict $failure {*}[my Explained $failure [lc::judge::sightings $failure] 0]]
        if {[dict exists $failure diagnosed]} {
            lassign [my Explained $failure [dict get $failure diagnosed] 1] shown unexplained
            set by_clues [my Verdict $failure $shown $unexplained]
            dict set failure diagnosis [lc::triage::diagnosis $failure $unexplained \
                [expr {[dict exists $by_clues known] ? [dict get [lindex $shown 0] record] : {}}] $facts]
            if {![dict size $found] && ([lc::get $facts trusts_clues 0] || ![dict exists $by_clues known])} {
                set found $by_clues
            }
        }
        return [dict merge $failure $found [expr {[dict exists $found known] ? {status KFAIL} : {}}]]
    }

    # The symptoms, with or without CLUES, that the READS of FAILURE show, and the reads that show none.
    method Explained {failure reads with_clues} {
        set leader [lc::get $leaders [my Place $failure]]
        # A record that holds in this version comes before one that is fixed, and the leader's before all.  Among
        # equals, an intermittent symptom comes last once the failure has come in every rerun.
        set ranked [lmap symptom [my Symptoms [dict get $failure name] $with_clues] {
            list $symptom [expr {
                [dict get $symptom record id] eq [lc::get $leader known] ? 0
                : [lc::known::standing $symptom $facts] in {fixed spared} ? 2 : 1
            }] [expr {[lc::get $failure is_steady 0] && [lc::known::is_intermittent $symptom]}]
        }]
        set symptoms [lmap entry [lsort -integer -index 1 [lsort -integer -index 2 $ranked]] {lindex $entry 0}]
        lassign {} shown unexplained
        foreach read [lsort -command {apply {{a b} {expr {[lc::get $a follows 0] - [lc::get $b follows 0]}}}} $reads] {
            if {[lc::get $read follows 0]} {
                set own [expr {[lc::get $leader status] eq "FAIL" ? {} : $symptoms}]
            } else {
                set own [lc::filter symptom $symptoms {[lc::known::shows $symptom $read $failure $facts]}]
            }
            if {[llength $own]} {
                dict set shown [lindex $own 0] 1
            } else {
                lappend unexplained $read
            }
        }
        return [list [dict keys $shown] $unexplained]
    }

    # The fields that the symptoms SHOWN add to FAILURE.  Nothing new may hide behind what is known, so a single
    # UNEXPLAINED read keeps it from being known.
    method Verdict {failure shown unexplained} {
        if {[llength $unexplained] || ![llength $shown]} {
            return
        }
        set found {}
        foreach symptom [lreverse $shown] {
            set record [dict get $symptom record]
            set id [dict get $record id]
            set standing [lc::known::standing $symptom $facts]
            set note [lc::triage::note $standing $record $facts]
            if {$standing in {fixed spared}} {
                return [dict create regression_of $id note $note]
            }
            if {[lc::known::is_intermittent $symptom]} {
                if {[lc::get $failure is_steady 0]} {
                    return [list note "this looks like $id, but that is intermittent, and no rerun passed"]
                }
                set found [dict replace $found intermittent 1 varies 1]
            }
            if {[dict exists $symptom location] || [dict exists $symptom clues]} {
                dict set found varies 1
            }
            set found [dict replace [dict remove $found note] known $id known_reason [dict get $record title] \
                known_fault [lc::known::role $record $facts] \
                {*}[expr {$note eq "" ? {} : [list note $note]}]]
        }
        return $found
    }
}
