# Finds the lc- directives in a source file, and checks each before anything runs.
# docs/directives.md is the reference.

namespace eval lc::directives {
    variable most_directives 10000
    variable for_the_file {flags args env sources binary setup launch exit optimize allow}
    # The other directives for a line belong to the kinds of check.
    variable for_a_line {mark step fault host}

    # SOURCES, as truth/sources.tcl describes them, with the file at PATH.  The first file is the main one.
    proc add_file {sources path} {
        set sources [dict merge [dict create main $path files {} marks {}] $sources]
        dict set sources files $path [set parsed [parse $path]]
        dict for {mark line} [dict get $parsed marks] {
            if {[lc::get [dict get $sources marks] $mark [list $path $line]] ne [list $path $line]} {
                lc::bad_input "duplicate mark \"$mark\"; the first is in\
                    [file tail [lindex [dict get $sources marks $mark] 0]]" [dict create file $path line $line]
            }
            dict set sources marks $mark [list $path $line]
        }
        return $sources
    }

    # The sources of the program that is built from MAIN and OTHERS, which may be object files too.
    proc sources {main others} {
        set sources [add_file {} $main]
        foreach other [lc::filter other $others {[lc::language::of $other] ne ""}] {
            set sources [add_file $sources $other]
        }
        return $sources
    }

    # A dictionary of path, language, scanned (the source), model, witnesses, file (the directives for
    # the whole file, each a list of its uses), lines (by line, its directives in order) and marks.
    proc parse {path} {
        variable for_the_file
        variable most_directives
        set language [lc::language::of $path c]
        set scanned [lc::language::scan_file $language $path]
        set next [$language next_code_lines $scanned]
        set parsed [dict create path $path language $language scanned $scanned file {} lines {} marks {} \
            model [$language model $path $scanned] witnesses [$language witness_sites $path $scanned]]
        set number 0
        set count 0
        foreach remarks [dict get $scanned comments] code [dict get $scanned code] {
            incr number
            foreach remark [lsearch -all -inline -nocase -glob $remarks *lc*] {
                set where [dict create file $path line $number]
                if {[set directive [lc::located $where {Recognize $remark}]] eq ""} {
                    continue
                }
                if {[incr count] > $most_directives} {
                    lc::bad_input "a file may have at most $most_directives directives" $where
                }
                dict set directive where $where
                set name [dict get $directive name]
                if {$name in $for_the_file} {
                    dict update parsed file uses {dict lappend uses $name $directive}
                    continue
                }
                set line [expr {[string is space $code] ? [lindex $next $number-1] : $number}]
                if {!$line} {
                    lc::bad_input "lc-$name has no code after it" $where
                }
                if {$name eq "mark"} {
                    AddMark parsed [dict get $directive text] $line $where
                } else {
                    dict update parsed lines lines {dict lappend lines $line $directive}
                }
            }
        }
        return $parsed
    }

    # The directive with which the comment text REMARK starts, or nothing.
    proc Recognize {remark} {
        variable for_the_file
        variable for_a_line
        set known [concat $for_the_file [dict keys [lc::kind::by directive]] $for_a_line]
        set remark [string map {\u00a0 " "} $remark]
        if {![regexp -nocase {^[\s*/!<]*lc([-_])([\w-]+)\s*(:?)(.*)$} $remark - dash name colon text]} {
            if {[regexp -nocase "\\mlc-([join $known |])\\s*:" $remark - name]} {
                lc::bad_input "lc-$name must come first in its comment"
            }
            if {[regexp -nocase "^\[\\s*/!<\]*lc\[-:.\\s\u2010-\u2015\]*([join $known |])\\s*:" $remark - name]} {
                lc::bad_input "this looks like a directive: write \"lc-[string tolower $name]:\""
            }
            return
        }
        set name [string tolower $name]
        # Prose may start with a name such as LC_WITNESS.
        if {$dash eq "_" && ($colon eq "" || $name ni $known)} {
            return
        }
        if {$name ni $known || $dash eq "_"} {
            lc::bad_input "unknown directive lc$dash$name[lc::text::suggestion lc-$name \
    [lmap each $known {string cat lc- $each}]]"
        }
        # A remark may follow, except where two slashes could be meant.
        if {$name ni {flags args env sources binary setup command}} {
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

    proc AddMark {parsed_name mark line where} {
        upvar 1 $parsed_name parsed
        if {![regexp {^[[:alpha:]_]\w*$} $mark]} {
            lc::bad_input "a mark's name is one word of letters, digits and underscores" $where
        }
        if {[dict exists $parsed marks $mark]} {
            lc::bad_input "duplicate mark \"$mark\"; the first is at line\
                [dict get $parsed marks $mark]" $where
        }
        dict set parsed marks $mark $line
    }
}
