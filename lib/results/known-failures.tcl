# Finds what the known failures say of a check's result.
#
# FACTS holds the session's board, arch, level, path (via) and driver, and its debugger and compiler, each
# with a name and a version.

namespace eval lc::known {
    # What ENTRIES add to the result of the check NAME, which has FAILURE or has passed if that is empty:
    # `known`, the id of the entry that expects it to fail so, and other fields of results.json.
    proc find {entries name facts failure} {
        set remarks {}
        # What only follows another failure fits any record for its name, so that failure's record comes first.
        if {[set leader [lc::get $failure leader]] ne ""} {
            set entries [concat [lc::filter entry $entries {[dict get $entry id] eq $leader}] $entries]
        }
        foreach entry $entries {
            if {![lc::via::is_named [dict get $entry check] $name] || ![applies $entry $facts]} {
                continue
            }
            # A pass is no news for what fails only sometimes.
            if {$failure eq "" && [lc::get $entry intermittent no]} {
                continue
            }
            set found [expr {
                [dict get $entry format] == 1 ? [Listed $entry $failure]
                : [lc::defects::match $entry $name $facts $failure]
            }]
            if {[dict exists $found known]} {
                return [dict merge $found [expr {[lc::get $entry intermittent no] ? {intermittent 1 varies 1} : {}}]]
            }
            set remarks [dict merge $found $remarks]
        }
        return $remarks
    }

    # An entry of format 1 looks only at the first wrong read of a failure.
    proc Listed {entry failure} {
        foreach key [expr {$failure eq "" ? {} : {kind seen}}] {
            if {![lc::text::matches_any [lc::get $entry $key *] [lc::get $failure $key]]} {
                return
            }
        }
        return [dict create known [dict get $entry id] known_reason [dict get $entry reason]]
    }

    # Whether the conditions among FIELDS hold.
    proc applies {fields facts} {
        set facts [dict merge [list via $::lc::via::default] $facts]
        dict for {key -} [dict filter $fields key board arch level via] {
            if {![lc::text::matches_any [Alternatives $fields $key] [dict get $facts $key]]} {
                return 0
            }
        }
        foreach key {debugger compiler} {
            if {[dict exists $fields $key] && ![IsTool [Alternatives $fields $key] [dict get $facts $key]]} {
                return 0
            }
        }
        return 1
    }

    proc Alternatives {fields key} {
        lmap part [split [dict get $fields $key] ,] {string trim $part}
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
}
