# Finds the lc- directives in a source file, and checks each before anything runs.
# docs/directives.md is the reference.

namespace eval lc::directives {
    variable most_directives 10000
    variable for_the_file {flags args env sources binary setup launch exit optimize allow}
    variable for_a_line {mark value lanes stack callers hits each never step fault command host}

    # A dictionary of scanned (the source), file (the directives for the whole file, each a list
    # of its uses), lines (by line, its directives in order) and marks (lines by name).
    proc parse {path} {
        variable for_the_file
        variable most_directives
        set scanned [lc::source::scan_file $path]
        set next [lc::source::next_code_lines $scanned]
        set parsed [dict create path $path scanned $scanned file {} lines {} marks {}]
        set number 0
        set count 0
        foreach remarks [dict get $scanned comments] code [dict get $scanned code] {
            incr number
            foreach remark [lsearch -all -inline -nocase -glob $remarks *lc*] {
                set where [dict create file $path line $number]
                if {[set directive [located $where {Recognize $remark}]] eq ""} {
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

    # Runs BODY, and gives any bad input in it the place WHERE.
    proc located {where body} {
        try {
            uplevel 1 $body
        } trap {LANECHECK BAD_INPUT} {message options} {
            set own [lindex [dict get $options -errorcode] 2]
            lc::bad_input $message [expr {$own eq "" ? $where : $own}]
        }
    }

    # The directive with which the comment text REMARK starts, or nothing.
    proc Recognize {remark} {
        variable for_the_file
        variable for_a_line
        set known [concat $for_the_file $for_a_line]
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
            set text [lindex [split_outside $text {(?:^|\s)//} first] 0]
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

    # TEXT split at the last SEPARATOR that stands outside brackets and literals, or at the first
    # if WHICH says so.  SEPARATOR is a regular expression.  One part if there is none.
    proc split_outside {text separator {which last}} {
        set open 0
        set parts [list [string trim $text]]
        set token "\"(?:\[^\"\\\\\]|\\\\.)*\"|'(?:\[^'\\\\\]|\\\\.)*'|\[\]\[(){}\]|$separator"
        foreach span [regexp -all -inline -indices $token $text] {
            lassign $span from to
            set first [string index $text $from]
            if {$first in {( \[ \{ ) \] \}}} {
                incr open [expr {$first in {( \[ \{} ? 1 : -1}]
            } elseif {$open == 0 && $first ni {\" '}} {
                set parts [list [string trim [string range $text 0 $from-1]] \
                    [string trim [string range $text $to+1 end]]]
                if {$which eq "first"} {
                    break
                }
            }
        }
        return $parts
    }
}
