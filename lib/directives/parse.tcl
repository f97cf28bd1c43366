# Finds the lc- directives in a source file, and checks each before anything runs.
# docs/directives.md is the reference.

namespace eval lc::directives {
    variable most_directives 10000
    variable for_the_file {flags args env sources binary setup launch exit optimize allow rank folder input}
    # The other directives for a line belong to the kinds of check.
    variable for_a_line {mark step watch fault host sample}

    # A dictionary of path, language, scanned (the source), models, witnesses, file (the directives for
    # the whole file, each a list of its uses), lines (by line, its directives in order) and marks.
    # OTHERWISE names the language of a file whose ending does not.
    proc parse {path {otherwise c}} {
        variable for_the_file
        variable most_directives
        set language [lc::language::of $path $otherwise]
        set scanned [lc::language::scan_file $language $path]
        set next [$language next_code_lines $scanned]
        lassign {} for_file lines marks
        set number 0
        set count 0
        set code_names [CodeNames $scanned]
        foreach remarks [dict get $scanned comments] code [dict get $scanned code] {
            incr number
            foreach remark [lsearch -all -inline -nocase -regexp $remarks {[li1]c|cl-}] {
                set where [dict create file $path line $number]
                if {[set directive [lc::located $where {Recognize $remark $code_names}]] eq ""} {
                    continue
                }
                if {[incr count] > $most_directives} {
                    lc::bad_input "a file may have at most $most_directives directives" $where
                }
                dict set directive where $where
                set name [dict get $directive name]
                if {$name in $for_the_file} {
                    dict lappend for_file $name $directive
                    continue
                }
                set line [expr {[string is space $code] ? [lindex $next $number-1] : $number}]
                if {!$line} {
                    lc::bad_input "lc-$name has no code after it" $where
                }
                if {$name eq "mark"} {
                    AddMark marks [dict get $directive text] $line $where
                } else {
                    dict lappend lines $line $directive
                }
            }
        }
        return [dict create path $path language $language scanned $scanned file $for_file lines $lines marks $marks \
            models [$language models $path $scanned 1] witnesses [$language witness_sites $path $scanned]]
    }

    proc AddMark {marks_name mark line where} {
        upvar 1 $marks_name marks
        if {![regexp {^[[:alpha:]_]\w*$} $mark]} {
            lc::bad_input "a mark's name is one word of letters, digits and underscores" $where
        }
        if {[dict exists $marks $mark]} {
            lc::bad_input "duplicate mark \"$mark\"; the first is at line\
                [dict get $marks $mark]" $where
        }
        dict set marks $mark $line
    }
}
