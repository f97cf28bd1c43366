# Holds one wrong read against one symptom of a defect record.

namespace eval lc::known {
    # Whether READ, a sighting of FAILURE, shows SYMPTOM, which has its `record`.
    proc shows {symptom read failure facts} {
        if {[dict exists $symptom first_read_only]} {
            set read $failure
        }
        set relations [lc::get $symptom relation]
        return [expr {
            [lc::text::matches_any [list [dict get $symptom symptom]] [dict get $read kind]]
            && [Matches [lc::get $symptom seen *] [lc::get $read seen]]
            && (![dict exists $symptom digest] || [dict get $failure digest] in [dict get $symptom digest])
            && (![llength $relations] || 1 in [lmap relation $relations {Holds $relation $read}])
            && (![dict exists $symptom location]
                || ([dict exists $read location] && [Matches [dict get $symptom location] [dict get $read location]]))
            && (![dict exists $symptom clues] || [HasClues $symptom $read $facts])
        }]
    }

    proc is_intermittent {symptom} {
        return [lc::get $symptom intermittent [lc::get [dict get $symptom record] intermittent no]]
    }

    # A compiler can only be at fault for a wrong value if the debugger shows what its location says.  Clues alone
    # fit too many lies, so unless the symptom spells the value out, the kit must have read that location itself.
    proc HasClues {symptom read facts} {
        set clues [dict get $read clues]
        if {[role [dict get $symptom record] $facts] eq "compiler" && "the location holds the shown value" ni $clues} {
            set is_vague [expr {[dict get $read kind] eq "wrong value" && ![dict exists $symptom seen]}]
            if {$is_vague || "the location holds the true value" in $clues} {
                return 0
            }
        }
        foreach alternative [dict get $symptom clues] {
            if {![llength [lc::filter clue [parse_clues $alternative] {$clue ni $clues}]]} {
                return 1
            }
        }
        return 0
    }

    # In PATTERNS, * stands for any text, and a backslash takes the meaning from what follows it.
    proc Matches {patterns text} {
        set text [regsub -all {\s+} [string trim $text] " "]
        foreach pattern $patterns {
            if {
                [string match [string map {\\* \\* \\\\ \\\\ \\ \\\\ \[ \\\[ ? \\?} \
                    [regsub -all {\s+} $pattern " "]] $text]
            } {
                return 1
            }
        }
        return 0
    }

    # The pattern for just TEXT, but for the addresses in it.
    proc pattern {text} {
        return [lc::judge::steady [string map {\\ \\\\ * \\*} $text]]
    }

    proc Relation {text} {
        return [lc::formula::parse $text {seen expected tid bid lane width hit}]
    }

    proc Holds {relation sighting} {
        set names [lc::get $sighting names]
        foreach key {seen expected} {
            # A reference is shown with its address first.
            if {[regexp {(?:^|@[\w#]+: )(-?(?:[1-9]\d*|0)|0x[[:xdigit:]]+)$} [lc::get $sighting $key] - number]} {
                dict set names $key [expr {$number}]
            }
        }
        set formula [Relation $relation]
        return [expr {
            ![llength [lc::filter name [dict get $formula names] {![dict exists $names $name]}]]
            && [lc::formula::holds $formula $names]
        }]
    }
}
