# Holds a result against a defect record.  A failure is the defect only if every one of its wrong reads
# shows a symptom of the record, so that nothing new can hide behind what is known.

namespace eval lc::defects {
    variable needs_a_value {"wrong value" "wrong output" "wrong result" "wrong type" "wrong locals"}

    proc validate {record} {
        variable needs_a_value
        set symptoms [concat [dict get $record symptoms] [dict get $record signs]]
        if {![dict size [dict filter $record key seen-in read-in]]} {
            lc::bad_input "entry [dict get $record id] has no \"seen-in:\"" [dict get $record where]
        }
        if {![llength $symptoms]} {
            lc::bad_input "entry [dict get $record id] has no \"symptom:\"" [dict get $record where]
        }
        foreach fields [list $record {*}$symptoms] {
            lc::located [dict get $fields where] {
                dict for {- range} [dict filter $fields key seen-in read-in not-in] {
                    lc::versions::within 0 $range
                }
                if {![regexp {^\d+(?:\.\d+)*$} [lc::get $fields fixed-in 0]]} {
                    lc::bad_input "\"fixed-in:\" takes one version"
                }
                if {![string is boolean -strict [lc::get $fields partial no]]} {
                    lc::bad_input "\"partial:\" takes yes or no"
                }
                foreach relation [lc::get $fields relation] {
                    Relation $relation
                }
                foreach alternative [lc::get $fields clues] {
                    parse_clues $alternative
                }
                if {[dict exists $fields clues] && [dict exists $fields digest]} {
                    lc::bad_input "a digest belongs to one failure, and cannot go with \"clues:\""
                }
                if {
                    [lc::get $fields symptom] in $needs_a_value
                    && ![dict size [dict filter $fields key seen relation location digest clues]]
                } {
                    lc::bad_input "this symptom would accept anything: give its seen, relation, location or digest"
                }
            }
        }
    }

    # The fields that RECORD adds to the result of the check NAME; see lc::known::find.
    proc match {record name facts failure} {
        set symptoms [symptoms $record $name $facts]
        set tool [dict get $record tool]
        set version [Version $tool $facts]
        set is_fixed [IsWithin $version $record fixed-in >=]
        set is_spared [IsWithin $version $record not-in]
        if {$failure ne ""} {
            set symptoms [Shown $symptoms $failure]
        } else {
            set symptoms [lc::filter symptom $symptoms {![lc::get $symptom partial no]}]
        }
        set was_seen [llength [lc::filter symptom $symptoms {
            [IsWithin $version [dict merge $record $symptom] seen-in]
        }]]
        if {![llength $symptoms] || ($failure eq "" && ($is_fixed || $is_spared || !$was_seen))} {
            return
        }
        set id [dict get $record id]
        if {$is_fixed || $is_spared} {
            return [dict create regression_of $id note [expr {
                $is_fixed ? "a regression: $id was fixed in $tool [dict get $record fixed-in]"
                : "this looks like $id, which $tool $version is recorded not to have"
            }]]
        }
        set found [dict create known $id known_reason [dict get $record title]]
        if {!$was_seen && [IsWithin $version $record read-in]} {
            dict set found note "the record comes from reading alone, and this run confirms it"
        } elseif {!$was_seen} {
            set untried [expr {$version eq "" ? "this toolchain's $tool" : "$tool $version"}]
            dict set found note "not recorded for $untried, but the symptom is the same"
        }
        if {[llength [lc::filter symptom $symptoms {[dict exists $symptom location]}]]} {
            dict set found varies 1
        }
        return $found
    }

    # The symptoms with clues that RECORDS have for the check NAME, each with its `record`, that one's `role`, and its
    # clues as lists.  A record has none in a version that is recorded to be free of it.
    proc signs {records name facts} {
        concat {*}[lmap record $records {
            set version [Version [dict get $record tool] $facts]
            if {
                ![lc::known::applies $record $facts] || [IsWithin $version $record fixed-in >=]
                || [IsWithin $version $record not-in]
            } {
                continue
            }
            lmap sign [symptoms [list symptoms [dict get $record signs]] $name $facts] {
                dict replace $sign record $record role [role $record $facts] \
                    clues [lmap alternative [dict get $sign clues] {parse_clues $alternative}]
            }
        }]
    }

    # The record of the first of SIGNS that fits SIGHTING, which has its clues.  A compiler's defect cannot explain a
    # debugger that shows something else than lies at the location.
    proc explaining {signs sighting} {
        set clues [dict get $sighting clues]
        set is_misread [regexp {the location holds (?:the true|neither) value} $clues]
        foreach sign $signs {
            set is_ruled_out [expr {$is_misread && [dict get $sign role] eq "compiler"}]
            if {!$is_ruled_out && [HasClues $sign $clues] && [Shows $sign $sighting ""]} {
                return [dict get $sign record]
            }
        }
    }

    proc HasClues {sign clues} {
        foreach alternative [dict get $sign clues] {
            if {![llength [lc::filter clue $alternative {$clue ni $clues}]]} {
                return 1
            }
        }
        return 0
    }

    # Whether RECORD blames the debugger or the compiler.  An assembler counts as a part of the compiler.
    proc role {record facts} {
        set tool [dict get $record tool]
        if {[string match -nocase *$tool [lc::get [dict get $facts debugger] name]]} {
            return debugger
        }
        return [expr {$tool in [list ptxas nvcc [lc::get [dict get $facts compiler] name]] ? "compiler" : $tool}]
    }

    # Whether FIELDS have KEY, and VERSION meets its comparisons, or OPERATOR and its one version.
    proc IsWithin {version fields key {operator ""}} {
        return [expr {[dict exists $fields $key] && [lc::versions::within $version $operator[dict get $fields $key]]}]
    }

    # The symptoms of RECORD that speak of the check NAME in a session with FACTS.
    proc symptoms {record name facts} {
        return [lc::filter symptom [lc::get $record symptoms] {
            [lc::via::is_named [dict get $symptom check] $name] && [lc::known::applies $symptom $facts]
        }]
    }

    # gfortran is a part of gcc, and has its version.
    proc Version {tool facts} {
        set names [list [string tolower $tool] [lc::get {gcc gfortran} $tool $tool]]
        foreach own [list [dict get $facts debugger] [dict get $facts compiler]] {
            if {[string tolower [lc::get $own name]] in $names} {
                return [dict get $own version]
            }
        }
        return [lc::get [list driver [lc::get $facts driver] rocm [lc::get [dict get $facts debugger] rocm]] $tool]
    }

    # Those of SYMPTOMS that FAILURE shows, or nothing unless they account for all of it.
    proc Shown {symptoms failure} {
        set shown {}
        foreach sighting [lc::judge::sightings $failure] {
            if {[lc::get $sighting follows 0]} {
                # What only follows from another failure of its line is known if that one is.
                set own [expr {[lc::get $failure is_after_news 0] ? {} : $symptoms}]
            } else {
                set own [lc::filter symptom $symptoms {[Shows $symptom $sighting [lc::get $failure digest]]}]
            }
            if {![llength $own]} {
                return
            }
            foreach symptom $own {
                dict set shown $symptom 1
            }
        }
        return [dict keys $shown]
    }

    proc Shows {symptom sighting digest} {
        set relations [lc::get $symptom relation]
        return [expr {
            [dict get $symptom symptom] eq [dict get $sighting kind]
            && [Matches [lc::get $symptom seen *] [lc::get $sighting seen]]
            && $digest in [lc::get $symptom digest [list $digest]]
            && (![llength $relations] || 1 in [lmap relation $relations {Holds $relation $sighting}])
            && (![dict exists $symptom location]
                || ([dict exists $sighting location]
                    && [Matches [dict get $symptom location] [dict get $sighting location]]))
        }]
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
