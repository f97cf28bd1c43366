# Reads what a run has left: its .sum file, which may be any DejaGnu suite's, and the kit's details.

namespace eval lc::stored {
    variable outcomes {
        PASS passes KPASS passes XPASS passes KFAIL known XFAIL known FAIL fails UNRESOLVED fails
        UNSUPPORTED unchecked UNTESTED unchecked
    }

    # Where a run in FOLDER that writes no results.json keeps the same details.
    proc details_file {folder} {
        return [file join $folder lanecheck-runs results]
    }

    # The contents of results.json for the run at PATH, a folder or a file in it, or nothing.
    proc details {path} {
        set folder [expr {[file isdirectory $path] ? $path : [file dirname $path]}]
        if {![file isfile [set json [file join $folder results.json]]]} {
            set file [details_file $folder]
            return [expr {[file isfile $file] ? [lc::upgrade::results [lc::text::read_file $file] $folder] : {}}]
        }
        return [from_json $json]
    }

    proc from_json {json} {
        package require json
        if {[catch {json::json2dict [lc::text::read_file $json]} results] || ![dict exists $results checks]} {
            lc::bad_input "$json does not hold lanecheck results"
        }
        if {[lc::get $results format] ne "1"} {
            lc::bad_input "$json has format [lc::get $results format], and this lanecheck reads format 1"
        }
        return [lc::upgrade::results $results [file dirname $json]]
    }

    proc required_details {path} {
        if {![file exists $path] || [set results [details $path]] eq ""} {
            lc::bad_input "there is no run of lanecheck in $path"
        }
        return $results
    }

    # The run at PATH, a folder or a .sum file: a dictionary of path, lines, errors and warnings.
    proc run {path} {
        set sum [expr {[file isdirectory $path] ? [file join $path gdb.sum] : $path}]
        if {![file isfile $sum] || ![file readable $sum]} {
            lc::bad_input "cannot read $sum"
        }
        set run [Sum $sum]
        set checks {}
        foreach check [expr {[file tail $sum] eq "gdb.sum" ? [lc::get [details $sum] checks] : {}}] {
            set line [line_of $check]
            dict set checks [dict values [dict filter $line key board name status]] $line
        }
        dict set run lines [lmap line [dict get $run lines] {
            set details [lc::get $checks [dict values [dict filter $line key board name status]]]
            # Several of GDB's results may have one name, and each has its own kind.
            dict merge [expr {[dict exists $details harness] ? [dict remove $details kind] : $details}] $line
        }]
        return $run
    }

    # A line is one result: board, name, status, outcome, remark and kind, and the details of its check
    # where they were kept.
    proc line_of {check} {
        set text [string trim "[dict get $check name] [lc::get $check remark]"]
        set line [parse_line [dict get $check board] [dict get $check status] $text]
        # A result of GDB's harness is compared by its text alone, as in a sum from plain runtest.
        if {[dict exists $check harness]} {
            return [dict merge $line [dict filter $check key harness intermittent]]
        }
        return [dict merge $line [dict filter $check key subject evidence level check kind seen digest known varies \
            intermittent]]
    }

    # What the name of CHECK has before its own part: the script, the compiler and the like.
    proc prefix {check} {
        return [string range [dict get $check name] 0 end-[string length ": [dict get $check check]"]]
    }

    proc parse_line {board status text} {
        variable outcomes
        set name $text
        set first ""
        while {[set at [LastRemark $name]] > 0} {
            set first [string range $name $at+1 end-1]
            set name [string trimright [string range $name 0 $at-1]]
        }
        set line [dict create board $board name $name status $status outcome [dict get $outcomes $status] \
            remark [string trim [string range $text [string length $name] end]]]
        # A known failure has two remarks: "name (timeout) (PRMS: gdb/1)".
        return [expr {$first eq "" || [string match PRMS* $first] ? $line : [dict replace $line kind $first]}]
    }

    # Where the closing " (...)" of TEXT starts, or -1.  Parentheses may nest.
    proc LastRemark {text} {
        set depth 0
        for {set at [expr {[string length $text] - 1}]} {[string index $text end] eq ")" && $at > 0} {incr at -1} {
            if {[incr depth [lc::get {) 1 ( -1} [string index $text $at] 0]] == 0} {
                return [expr {[string is space [string index $text $at-1]] ? $at : -1}]
            }
        }
        return -1
    }

    proc Sum {path} {
        variable outcomes
        set text [lc::text::read_file $path]
        if {[string first \0 $text] >= 0} {
            lc::bad_input "$path is not UTF-8 text: unpack it, or save it as UTF-8"
        }
        lassign 0 is_complete board lines errors
        foreach line [split $text \n] {
            set line [string trim $line]
            if {[regexp {^([A-Z]+):\s*(.*)$} $line - word rest] && [dict exists $outcomes $word]} {
                lappend lines [parse_line $board $word $rest]
                set is_complete 0
            } elseif {[string match ERROR:* $line]} {
                lappend errors $line
                set is_complete [expr {$is_complete && ![string match "*not every script ran*" $line]}]
            } elseif {[string match "Running *" $line]} {
                # A run over several boards has a summary after each, so only one at the very end counts.
                regexp {^Running target\s+(.*)} $line - board
                set is_complete 0
            } elseif {[string match "# of *" $line]} {
                set is_complete 1
            }
        }
        if {![llength $lines] && ![regexp -line {=== .* tests ===} $text]} {
            lc::bad_input "$path is not a .sum file: it has no line such as \"PASS: name\""
        }
        return [dict create path $path lines $lines errors $errors warnings [expr {
            $is_complete ? {} : [list "$path is incomplete: its run did not get to the end, so checks may be missing"]
        }]]
    }

    # The run at PATH, which a later one is to be held against.
    proc earlier_run {path} {
        set run [run $path]
        if {[lsearch -not -exact [lc::pluck outcome [dict get $run lines]] unchecked] < 0} {
            lc::bad_input "nothing was checked in [dict get $run path], so nothing can be compared"
        }
        return $run
    }
}
