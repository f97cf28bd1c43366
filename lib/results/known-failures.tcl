# Reads known-failures files, and finds the entry for a check.  docs/known-failures.md has the format.

namespace eval lc::known {
    variable cache {}
    variable keys {id check kind seen board debugger compiler arch level intermittent reason reproducer}
    variable lists {check kind seen}

    # The files that KNOWN_FAILURES names.
    proc user_files {} {
        set setting [lc::setting KNOWN_FAILURES]
        return [expr {[file isfile $setting] ? [list $setting] : [lc::text::words $setting]}]
    }

    # The entries of the file at PATH.
    proc entries {path} {
        variable cache
        if {![dict exists $cache $path]} {
            dict set cache $path [Parse $path]
        }
        return [dict get $cache $path]
    }

    proc Parse {path} {
        variable keys
        variable lists
        if {![file isfile $path]} {
            lc::bad_input "cannot read the known failures" [dict create file $path]
        }
        lassign {} entries entry key
        set number 0
        foreach line [split [lc::text::read_file $path] \n] {
            set where [dict create file $path line [incr number]]
            if {[regexp {^\s*(?:#|$)} $line]} {
                continue
            }
            if {
                $key eq "reason" && [regexp {^\s} $line]
                && ![regexp -nocase "^\\s*(?:[join $keys |])\\s*:" $line]
            } {
                dict append entry reason " " [string trim $line]
                continue
            }
            if {![regexp {^\s*(\w+)\s*:\s*(.*\S)\s*$} $line - key value]} {
                lc::bad_input "expected \"key: value\"" $where
            }
            set key [string tolower $key]
            if {$key eq "format"} {
                if {$value ne "1"} {
                    lc::bad_input "format $value is not known to this lanecheck, which reads 1" $where
                }
            } elseif {$key ni $keys} {
                lc::bad_input "unknown key \"$key\"[lc::text::suggestion $key $keys]" $where
            } elseif {$key eq "id"} {
                lappend entries {*}[Finish $entry]
                set entry [dict create id $value where $where]
            } elseif {$entry eq ""} {
                lc::bad_input "an entry starts with \"id:\"" $where
            } elseif {$key in $lists} {
                dict lappend entry $key $value
            } elseif {[dict exists $entry $key]} {
                lc::bad_input "\"$key\" is given twice; separate alternatives with commas" $where
            } else {
                dict set entry $key $value
            }
        }
        return [concat $entries [Finish $entry]]
    }

    proc Finish {entry} {
        if {$entry eq ""} {
            return {}
        }
        foreach key {check reason} {
            if {![dict exists $entry $key]} {
                lc::bad_input "entry [dict get $entry id] has no \"$key:\"" [dict get $entry where]
            }
        }
        if {![string is boolean -strict [lc::get $entry intermittent no]]} {
            lc::bad_input "entry [dict get $entry id]: \"intermittent:\" takes yes or no" [dict get $entry where]
        }
        return [list $entry]
    }

    # The entry among ENTRIES for the check called NAME, or nothing.  FACTS holds board, arch,
    # level, debugger and compiler.  A FAILURE must also be of the entry's kind and sight.
    # A pass is no news for an intermittent entry.
    proc find {entries name facts failure} {
        foreach entry $entries {
            if {
                [lc::text::matches_any [dict get $entry check] $name] && [Applies $entry $facts]
                && ($failure eq "" ? ![lc::get $entry intermittent no] : [Explains $entry $failure])
            } {
                return $entry
            }
        }
        return {}
    }

    proc Applies {entry facts} {
        dict for {key -} [dict filter $entry key board arch level] {
            if {![lc::text::matches_any [Alternatives $entry $key] [dict get $facts $key]]} {
                return 0
            }
        }
        foreach key {debugger compiler} {
            if {[dict exists $entry $key] && ![IsTool [Alternatives $entry $key] [dict get $facts $key]]} {
                return 0
            }
        }
        return 1
    }

    proc Alternatives {entry key} {
        lmap part [split [dict get $entry $key] ,] {string trim $part}
    }

    # An alternative is a name and any number of versions; 13 covers 13.0 and 13.2.1.
    proc IsTool {alternatives tool} {
        foreach alternative $alternatives {
            set versions [lassign [regexp -all -inline {\S+} $alternative] name]
            set patterns [lmap version $versions {string cat $version .*}]
            if {
                [string equal -nocase $name [lc::get $tool name]]
                && (![llength $versions] || [lc::text::matches_any $patterns [dict get $tool version].])
            } {
                return 1
            }
        }
        return 0
    }

    proc Explains {entry failure} {
        foreach key {kind seen} {
            if {![lc::text::matches_any [lc::get $entry $key *] [lc::get $failure $key]]} {
                return 0
            }
        }
        return 1
    }
}
