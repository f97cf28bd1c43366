# Reads files of defect records, which docs/known-failures.md describes.

namespace eval lc::known {
    variable cache {}
    variable conditions {board debugger compiler arch level via}
    # By format: the keys of an entry, those that it must have, and those that may be repeated.
    variable formats [dict create \
        1 [list [list id check kind seen {*}$conditions intermittent reason reproducer] {check reason} \
            {check kind seen}] \
        2 [list [list id title cause tool seen-in read-in fixed-in not-in report reproducer steps intermittent \
            avoid class options shell expected shows {*}$conditions] {title cause tool} {shell}]]
    variable symptom_format [list [list symptom check seen relation location digest clues seen-in partial intermittent \
        {*}$conditions] {} {check seen relation location digest clues}]

    # The files that KNOWN_FAILURES names.
    proc user_files {} {
        set setting [lc::setting KNOWN_FAILURES]
        return [expr {[file isfile $setting] ? [list $setting] : [lc::text::words $setting]}]
    }

    # The files of the kit's own records.
    proc own_files {} {
        return [lsort [glob -nocomplain -directory [file join $::lc::root testsuite defects] *.defect]]
    }

    # The records in the files at PATHS.  Each is a dictionary of its keys, with its `symptoms` and the place `where`
    # it starts.
    proc defects {args} {
        variable cache
        concat {*}[lmap path $args {
            if {![dict exists $cache $path]} {
                dict set cache $path [Parse $path]
            }
            dict get $cache $path
        }]
    }

    # The key, value and place of each line.  An indented line continues a text.
    proc Lines {path} {
        variable formats
        variable symptom_format
        if {![file isfile $path]} {
            lc::bad_input "cannot read the known failures" [dict create file $path]
        }
        lassign {{} 1 0} lines format number
        foreach line [split [lc::text::read_file $path] \n] {
            set where [dict create file $path line [incr number]]
            set keys [concat [lindex [dict get $formats $format] 0] \
                [lindex [lc::get [list 2 $symptom_format] $format] 0]]
            if {[regexp {^\s*(?:#|$)} $line]} {
                continue
            }
            if {
                [lindex $lines end 0] in {reason cause steps} && [regexp {^\s} $line]
                && ![regexp -nocase "^\\s*(?:[join $keys |])\\s*:" $line]
            } {
                lset lines end 1 "[lindex $lines end 1] [string trim $line]"
                continue
            }
            lassign [regexp -inline {^([\w-]+)\s*:\s*(.*)$} [string trim $line]] - key value
            set key [string tolower $key]
            # That nothing was shown can be a symptom.
            if {$value eq "" && ($key ne "seen" || $format == 1)} {
                lc::bad_input "expected \"key: value\"" $where
            }
            if {$key eq "format" && ![dict exists $formats [set format $value]]} {
                lc::bad_input "format $value is not known to this lanecheck, which reads 1 and 2" $where
            } elseif {$key ne "format" && $key ni $keys} {
                lc::bad_input "unknown key \"$key\"[lc::text::suggestion $key $keys]" $where
            }
            lappend lines [list $key $value $where $format]
        }
        return [lsearch -all -inline -not -exact -index 0 $lines format]
    }

    # LINES in groups, of which each but the first starts with KEY.
    proc Split {lines key} {
        set groups {{}}
        foreach line $lines {
            if {[lindex $line 0] eq $key} {
                lappend groups {}
            }
            lset groups end end+1 $line
        }
        return $groups
    }

    proc Parse {path} {
        variable formats
        set groups [lassign [Split [Lines $path] id] stray]
        if {[llength $stray]} {
            lc::bad_input "an entry starts with \"id:\"" [lindex $stray 0 2]
        }
        lmap lines $groups {
            lassign [lindex $lines 0] - id where format
            set blocks [lassign [Split $lines symptom] head]
            set record [Fields $head "entry $id" {*}[dict get $formats $format]]
            foreach line [lsearch -all -inline -index 0 -exact $lines intermittent] {
                if {![string is boolean -strict [lindex $line 1]]} {
                    lc::bad_input "entry $id: \"intermittent:\" takes yes or no" $where
                }
            }
            if {$format == 1} {
                FromFormat1 $record
            } else {
                Validated [dict replace $record symptoms [lmap block $blocks {Symptom $block "a symptom of $id"}]]
            }
        }
    }

    proc Validated {record} {
        set needs_a_value {"wrong value" "wrong output" "wrong result" "wrong type" "wrong locals"}
        set symptoms [dict get $record symptoms]
        if {![dict size [dict filter $record key seen-in read-in]]} {
            lc::bad_input "entry [dict get $record id] has no \"seen-in:\"" [dict get $record where]
        }
        if {![llength $symptoms] && ![dict exists $record steps]} {
            lc::bad_input "entry [dict get $record id] has no \"symptom:\"" [dict get $record where]
        }
        lc::located [dict get $record where] {
            lc::require_one_of class: [list [lc::get $record class bug]] {bug limitation read}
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
        return $record
    }

    # A symptom with clues holds for any check unless it names one.
    proc Symptom {lines owner} {
        variable symptom_format
        lassign $symptom_format keys - repeated
        set required [expr {"clues" in [lmap line $lines {lindex $line 0}] ? "clues" : "check"}]
        return [dict merge {check *} [Fields $lines $owner $keys $required $repeated]]
    }

    # LINES as a dictionary.  OWNER says whose they are.
    proc Fields {lines owner keys required repeated} {
        set fields [dict create where [lindex $lines 0 2]]
        foreach line $lines {
            lassign $line key value where
            if {$key ni $keys} {
                set place [expr {"id" in $keys ? "after a" : "before the first"}]
                lc::bad_input "\"$key:\" belongs $place \"symptom:\"" $where
            } elseif {$key in $repeated} {
                dict lappend fields $key $value
            } elseif {[dict exists $fields $key]} {
                lc::bad_input "\"$key\" is given twice; separate alternatives with commas" $where
            } else {
                dict set fields $key $value
            }
        }
        foreach key [lc::filter key $required {![dict exists $fields $key]}] {
            lc::bad_input "$owner has no \"$key:\"" [dict get $fields where]
        }
        return $fields
    }
}
