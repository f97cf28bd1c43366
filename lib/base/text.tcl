# Files, words and lists as text.

namespace eval lc::text {
    # The file's text with plain newlines and no byte-order mark.
    proc read_file {path} {
        set channel [open $path r]
        try {
            fconfigure $channel -encoding utf-8 -translation auto
            return [string trimleft [read $channel] \ufeff]
        } finally {
            close $channel
        }
    }

    # Replaces PATH in one step, so that a reader never sees half a file.
    proc write_file {path text} {
        file mkdir [file dirname $path]
        set draft $path.[pid].part
        set channel [open $draft w]
        fconfigure $channel -encoding utf-8
        try {
            puts -nonewline $channel $text
        } finally {
            close $channel
        }
        file rename -force $draft $path
    }

    # The dictionary FIELDS as a JSON object.  TYPES has the type of every field that is not a string.
    proc json {types fields} {
        if {[catch {package require json::write}]} {
            lc::cannot_test "JSON needs Tcllib, which is not installed"
        }
        json::write indented 0
        return [json::write object {*}[dict map {name value} $fields {
            switch -- [lc::get $types $name] {
                number {set value}
                numbers {json::write object {*}$value}
                boolean {expr {$value ? "true" : "false"}}
                strings {json::write array {*}[lmap item $value {json::write string $item}]}
                object {json $types $value}
                objects {json::write array {*}[lmap item $value {json $types $item}]}
                default {json::write string $value}
            }
        }]]
    }

    # TEXT as Markdown, in which only `code` has a meaning.
    proc markdown {text} {
        set index 0
        join [lmap part [split [regsub -all {\s+} $text " "] `] {
            expr {[incr index] % 2 ? [regsub -all {[\\*<\[\]|]|\m_|_\M|@(?=\w)|#(?=\d)} $part {\\&}] : $part}
        }] `
    }

    # Splits TEXT as a shell would, with quotes and backslashes but no expansion.
    proc words {text} {
        set piece {[^\s"'\\]+|\\.|'[^']*'|"(?:[^"\\]|\\.)*"}
        if {![string is space [regsub -all $piece $text ""]]} {
            lc::bad_input "a quote is not closed in: $text"
        }
        lmap word [regexp -all -inline "(?:$piece)+" $text] {
            join [lmap part [regexp -all -inline $piece $word] {
                switch -- [string index $part 0] {
                    ' {string range $part 1 end-1}
                    \" {regsub -all {\\(["\\$`])} [string range $part 1 end-1] {\1}}
                    \\ {string index $part 1}
                    default {set part}
                }
            }] ""
        }
    }

    # WORDS as one shell command line in which every word stays text.
    proc shell_line {words} {
        join [lmap word $words {
            if {[regexp {^[\w@%+=:,./-]+$} $word]} {
                set word
            } else {
                string cat ' [string map {' '\\''} $word] '
            }
        }]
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

    # The bytes that TEXT stands for, where it has backslash escapes as in a C string whose elements have BITS.
    proc unescape {text {bits 8}} {
        set named {a \a b \b e \033 f \f n \n r \r t \t v \v}
        set piece [string map [list @ {[[:xdigit:]]} DIGITS [expr {$bits == 8 ? 2 : 8}]] \
            {\\(?:([0-7]{1,3})|x(@{1,DIGITS})|(u@{4}|U@{8})|(.))|[^\\]+|\\}]
        join [lmap {all octal hex universal letter} [regexp -all -inline $piece [encoding convertto utf-8 $text]] {
            if {$universal ne ""} {
                lc::unicode::bytes [scan [string range $universal 1 end] %llx] 32
            } elseif {"$octal$hex" ne ""} {
                lc::unicode::bytes [expr {$hex eq "" ? [scan $octal %o] : [scan $hex %llx]}] $bits
            } elseif {$letter ne ""} {
                lc::get $named $letter $letter
            } else {
                set all
            }
        }] ""
    }

    # {0 1 2 5} -> "0-2, 5", cut after MOST runs.
    proc ranges {numbers {most 8}} {
        set runs {}
        foreach number [lsort -integer -unique $numbers] {
            if {[llength $runs] && $number == [lindex $runs end 1] + 1} {
                lset runs end 1 $number
            } else {
                lappend runs [list $number $number]
            }
        }
        return [some [lmap run $runs {join [lsort -integer -unique $run] -}] $most]
    }

    proc some {items {most 8}} {
        if {[llength $items] > $most} {
            set items [list {*}[lrange $items 0 $most-1] ...]
        }
        return [join $items ", "]
    }

    # In a pattern, * stands for any text and every other character for itself.
    proc matches_any {patterns text} {
        foreach pattern $patterns {
            if {[string match [string map {\\ \\\\ \[ \\\[ \] \\\] ? \\?} $pattern] $text]} {
                return 1
            }
        }
        return 0
    }

    # Prints TEXT, without the control characters by which a program's words could steer the terminal.
    proc say {text {channel stdout}} {
        puts $channel [regsub -all {[\u0000-\u0008\u000b-\u001f\u007f-\u009f]} $text ?]
        flush $channel
    }

    proc count {number noun} {
        return "$number $noun[expr {$number == 1 ? "" : "s"}]"
    }

    proc shorten {text {most 300}} {
        if {[string length $text] <= $most} {
            return $text
        }
        return "[string range $text 0 $most-4]..."
    }

    # "; did you mean X?" for the candidate nearest to WORD, or nothing if none is near.
    proc suggestion {word candidates} {
        set best ""
        set least [expr {min(4, 2 + [string length $word] / 4)}]
        foreach candidate $candidates {
            # Each letter that the candidate lacks takes an edit, and to count those is much quicker.
            set foreign [string map -nocase [concat {*}[lmap letter [split $candidate ""] {list $letter ""}]] $word]
            if {max([string length $foreign], abs([string length $word] - [string length $candidate])) >= $least} {
                continue
            }
            set distance [EditDistance [string tolower $word] [string tolower $candidate]]
            if {$distance < $least} {
                set best "; did you mean $candidate?"
                set least $distance
            }
        }
        return $best
    }

    proc EditDistance {from to} {
        set row {}
        for {set column 0} {$column <= [string length $to]} {incr column} {
            lappend row $column
        }
        foreach have [split $from ""] {
            set next [list [expr {[lindex $row 0] + 1}]]
            foreach want [split $to ""] diagonal [lrange $row 0 end-1] above [lrange $row 1 end] {
                set replace [expr {$diagonal + ($have ne $want)}]
                lappend next [expr {min($replace, $above + 1, [lindex $next end] + 1)}]
            }
            set row $next
        }
        return [lindex $row end]
    }
}
