# `defects`: lists defect records, for a terminal or as the docs' page.

namespace eval lc::catalogue {
    # By class, the page's heading and what it says of such records.
    variable classes {
        bug {Bugs "The tool gives a wrong answer, crashes or hangs."}
        limitation {Limitations "A feature is missing, the standards allow the behaviour, or it is not certain that\
            the tool is at fault."}
        read {"Not seen on hardware" "These come from AMD's sources, from code objects or from an emulator."}
    }

    # NAMES are ids or tools.  FLAGS may have --markdown.
    proc main {names flags} {
        set all [lc::known::defects {*}[lc::known::own_files] {*}[lc::known::user_files]]
        set all [lmap record $all {dict merge {seen-in "" class bug} $record}]
        set known [lsort -unique [concat [lc::pluck id $all] [lc::pluck tool $all]]]
        foreach name [lc::filter name $names {$name ni $known}] {
            lc::bad_input "no defect has the id or the tool $name[lc::text::suggestion $name $known]"
        }
        set by_tool {}
        foreach record $all {
            if {![llength $names] || [dict get $record id] in $names || [dict get $record tool] in $names} {
                dict lappend by_tool [dict get $record tool] $record
            }
        }
        set records [concat {*}[dict values [lsort -stride 2 $by_tool]]]
        if {"--markdown" in $flags} {
            lc::text::say [Page $records]
        } elseif {[llength $names]} {
            lc::text::say [join [lmap record $records {Details $record}] \n\n]
        } else {
            lc::text::say [Table $records]
        }
        return 0
    }

    proc Versions {record} {
        set parts [list [range [dict get $record seen-in]]]
        if {[dict exists $record read-in]} {
            lappend parts "[range [dict get $record read-in]] (read, not seen)"
        }
        if {[dict exists $record fixed-in]} {
            lappend parts "fixed in [dict get $record fixed-in]"
        }
        return [join [lsearch -all -inline -not -exact $parts ""] "; "]
    }

    proc range {comparisons} {
        return [regsub {^>= *(\S+), *<= *(\S+)$} [regsub {^=+ *} $comparisons ""] {\1 to \2}]
    }

    proc Tally {records} {
        lassign [lmap class {bug limitation read} {llength [OfClass $class $records]}] bugs limitations read
        return "[lc::text::count [llength $records] record]: [lc::text::count $bugs bug],\
            [lc::text::count $limitations limitation] and $read not seen on hardware"
    }

    proc OfClass {class records} {
        return [lc::filter record $records {[dict get $record class] eq $class}]
    }

    proc Table {records} {
        set width [tcl::mathfunc::max 0 {*}[lmap id [lc::pluck id $records] {string length $id}]]
        set rows [lmap record $records {
            format "%-*s  %-10s  %s\n    %s" $width [dict get $record id] [dict get $record class] \
                "[dict get $record tool] [Versions $record]" [dict get $record title]
        }]
        return [join [list {*}$rows "" "[Tally $records].  Name an id or a tool for more."] \n]
    }

    proc reproducer {record} {
        if {[dict exists $record reproducer]} {
            return [file normalize \
                [file join [file dirname [dict get $record where file]] [dict get $record reproducer]]]
        }
        return [lc::get $record reproducer]
    }

    # A reproducer that needs steps has no directives that show the defect, so the options then name a script.
    proc Command {record} {
        if {[dict exists $record options]} {
            set start [expr {[dict exists $record steps] ? "suite" : [list run [reproducer $record]]}]
            return "[lc::text::shell_line [list lanecheck {*}$start]] [dict get $record options]"
        }
    }

    proc Details {record} {
        set rows [list class [dict get $record class] tool "[dict get $record tool] [Versions $record]" \
            "not in" [lc::get $record not-in] cause [lc::get $record cause] report [lc::get $record report] \
            command [Command $record] reproducer [reproducer $record] steps [lc::get $record steps] \
            record [dict get $record where file]]
        return [join [list "[dict get $record id]: [dict get $record title]" {*}[lmap {label text} $rows {
            expr {[string is space $text] ? [continue] : [format "  %-11s %s" $label $text]}
        }]] \n]
    }

    proc Markdown {text} {
        return [regsub -all {[\\`*_<>|\[\]&]} $text {\\&}]
    }

    proc Page {records} {
        variable classes
        set lines [list "# Toolchain defects" "" \
            "The kit has [Tally $records]. Each \[record\](known-failures.md) describes one cause." \
            "`lanecheck defects ID` prints that cause, a short reproducer, and the command that shows the defect." \
            "The command needs one of the versions listed here." "" \
            "The classes are model-labelled. A record with no link to a report has none that we know of." \
            "`lanecheck defects --markdown` writes this page."]
        dict for {class words} $classes {
            if {[llength [set own [OfClass $class $records]]]} {
                lappend lines "" "## [lindex $words 0]" "" [lindex $words 1] "" "| id | what goes wrong | versions |" \
                    "|---|---|---|" {*}[lmap record $own {Row $record}]
            }
        }
        return [join $lines \n]
    }

    proc Row {record} {
        set id [Markdown [dict get $record id]]
        set file [string map [list $::lc::root ..] [dict get $record where file]]
        set report [expr {[dict exists $record report] ? " (\[report\](<[dict get $record report]>))" : ""}]
        return "| <a name=\"$id\"></a>\[$id\](<$file>) | [Markdown [dict get $record title]]$report |\
            [Markdown "[dict get $record tool] [Versions $record]"] |"
    }
}
