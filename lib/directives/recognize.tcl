# Tells a directive from prose, and both from a mistyped directive, which must never pass for prose.

namespace eval lc::directives {
    proc known_names {} {
        variable for_the_file
        variable for_a_line
        return [concat $for_the_file [dict keys [lc::kind::by directive]] $for_a_line]
    }

    # As keys, the names in the code of SCANNED that could be taken for a directive.
    proc CodeNames {scanned} {
        set names [regexp -all -inline -nocase {\mlc_\w+} [join [dict get $scanned code]]]
        return [concat {*}[lmap name $names {list $name 1}]]
    }

    # The directive with which the comment text REMARK starts, or nothing.
    proc Recognize {remark code_names} {
        set known [known_names]
        set remark [string trimleft [string map {\u00a0 " "} $remark] " \t*/!<"]
        if {![regexp -nocase {^lc-([\w-]+)\s*(:?)(.*)$} $remark - name colon text]} {
            RefuseNearMiss $remark $known $code_names
            return
        }
        set name [string tolower $name]
        if {$name ni $known} {
            lc::bad_input "unknown directive lc-$name[Suggestion $name $known]"
        }
        set unquoted [regsub -all {"(?:[^"\\]|\\.)*"} $text ""]
        set second {(?:^|[\s,;/])lc-(?:\w+\s*:|(?:never|host)\s*$)|//\s*lc[-_](?:@)\M}
        set second [string map [list @ [join $known |]] $second]
        if {[regexp -nocase $second $unquoted]} {
            lc::bad_input "a comment has room for one directive on a line: put the next on a line of its own"
        }
        # A remark may follow, except where two slashes could be meant.
        if {$name ni {flags args env sources binary setup command folder input}} {
            set text [lindex [lc::text::split_outside $text {(?:^|\s)//} first] 0]
        }
        set text [string trim $text]
        if {$name in {never host}} {
            if {$text ne ""} {
                lc::bad_input "lc-$name takes nothing after it"
            }
        } elseif {$colon eq "" || $text eq ""} {
            lc::bad_input "lc-$name needs a colon and something after it"
        }
        return [dict create name $name text $text]
    }

    proc Suggestion {name known} {
        return [lc::text::suggestion lc-$name [lmap each $known {string cat lc- $each}]]
    }

    proc RefuseNearMiss {remark known code_names} {
        set names [join $known |]
        if {[regexp -nocase "\\mlc-($names)\\s*:|//\\s*lc-($names)\\M" $remark - name later]} {
            lc::bad_input "lc-$name$later must come first in its comment"
        }
        if {[regexp -nocase "^(?:lc\[-:.\\s\u2010-\u2015\]*|(?:cl|ic|1c|lcc|llc)-)($names)\\M" $remark - name]} {
            lc::bad_input "this looks like a directive: write \"lc-[string tolower $name]\""
        }
        # Prose may start with a name such as LC_WITNESS, LC_TIME, or one that the code uses.
        if {![regexp -nocase {^(lc_(\w+))\s*(:?)} $remark - word name colon]} {
            return
        }
        set is_known [expr {[string tolower $name] in $known}]
        set is_near [expr {$word eq [string tolower $word] && [Suggestion $name $known] ne ""}]
        set is_in_code [dict exists $code_names $word]
        if {($is_known && $colon ne "") || (($is_known || $is_near) && !$is_in_code)} {
            lc::bad_input "unknown directive $word[Suggestion $name $known]"
        }
    }
}
