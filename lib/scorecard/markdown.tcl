# Writes a scorecard, and the catalogue of capabilities, in Markdown.

namespace eval lc::scorecard::markdown {
    variable evidence {
        live "live, on a GPU" emulated "emulated, with no GPU" core "stored cores" static "GPU code that did not run"
        host "the CPU" stand-in "a stand-in, and no real debugger"
    }

    proc page {card} {
        set columns [dict get $card columns]
        set heads [lmap column $columns {Text "[dict get $column column]. [dict get $column debugger][Path $column]"}]
        set parts [list "# lanecheck scorecard" \
            "This says what the debugger can do. A known failure counts as a failure here." [Runs $columns $heads]]
        foreach column $columns {
            lappend parts {*}[lmap complaint [dict get $column complaints] {
                string cat "**The run of column [dict get $column column] has an error:** " [Text $complaint]
            }]
        }
        foreach group [dict get $card groups] {
            lappend parts "## [dict get $group title]" [Table [list capability {*}$heads] \
                [lmap capability [dict get $group capabilities] {
                    list `[dict get $capability name]` {*}[lmap cell [dict get $capability cells] {Cell $cell}]
                }]]
        }
        return [join [concat $parts [Trends [dict get $card trends]] [Speeds [dict get $card speeds] $heads] \
            [Defects $card]] \n\n]
    }

    # Unlike prose, a debugger's text has no code spans.
    proc Text {text} {
        return [lc::text::markdown [string map {` '} $text]]
    }

    proc Path {column} {
        return [expr {[dict get $column via] eq $::lc::via::default ? "" : " via [dict get $column via]"}]
    }

    proc Table {heads rows} {
        return [join [lmap row [list $heads [lrepeat [llength $heads] ---] {*}$rows] {
            string cat "| " [join $row " | "] " |"
        }] \n]
    }

    proc Runs {columns heads} {
        variable evidence
        return [Table [list "" {*}$heads] [lmap {field title} {
            run run board board evidence evidence compilers compilers device device driver driver date date
            kit_version lanecheck summary capabilities
        } {
            list $title {*}[lmap column $columns {
                set value [dict get $column $field]
                Text [expr {
                    $value eq "" ? "not recorded" : $field eq "compilers" ? [join $value ", "]
                    : $field eq "evidence" ? [lc::get $evidence $value $value] : $value
                }]
            }]
        }]]
    }

    proc Cell {cell} {
        set state [dict get $cell state]
        set details [lsearch -all -inline -not -exact [dict values [dict filter $cell key summary blame trend]] ""]
        return [expr {$state eq "has defects" ? "**$state**" : $state}][expr \
            {[llength $details] ? " ([Text [join $details {; }]])" : ""}]
    }

    proc Trends {trends} {
        concat {*}[lmap trend $trends {
            set items [lmap change [dict get $trend changes] {
                string cat "- [dict get $change change]: " [Text [dict get $change name]]
            }]
            list "## From [Text "[dict get $trend earlier_run] to [dict get $trend run], on\
                [dict get $trend board][Path $trend]"]" \
                [string totitle [dict get $trend summary]]. {*}[expr {[llength $items] ? [list [join $items \n]] : {}}]
        }]
    }

    proc Speeds {rows heads} {
        if {![llength $rows]} {
            return
        }
        return [list "## Speed" "These are medians of the debugger's own time." \
            [Table [list operation size {*}$heads] [lmap row $rows {
                list [dict get $row operation] [Text [dict get $row size]] {*}[lmap cell [dict get $row cells] {
                    expr {
                        [dict get $cell samples] ? [string trimright \
                            "[dict get $cell summary], [dict get $cell excess]" ", "] : "not measured"
                    }
                }]
            }]]]
    }

    proc Defects {card} {
        set rows {}
        foreach capability [concat {*}[lc::pluck capabilities [dict get $card groups]]] {
            foreach cell [dict get $capability cells] {
                foreach defect [dict get $cell defects] {
                    set key [list `[dict get $capability name]` \
                        {*}[lmap field {fault cause title} {Text [dict get $defect $field]}]]
                    dict lappend rows $key [dict get $cell column]
                }
            }
        }
        if {![dict size $rows]} {
            return
        }
        return [list "## Defects" [Table {capability "at fault" cause "what is wrong" columns} \
            [lmap {key columns} $rows {list {*}$key [join $columns ", "]}]]]
    }

    # docs/conformance.md.
    proc catalogue {} {
        set parts [list "# Conformance" "A conforming debugger does all of the following. Every check of the suite\
            belongs to one of these [llength [lc::capabilities::all]] capabilities."]
        lappend parts "The \[scorecard\](scorecard.md) has a row for each, and their names are stable.\
            `lanecheck suite --capability NAME` runs one capability, or one group."
        lappend parts "This page is made from \[`testsuite/capabilities.txt`\](../testsuite/capabilities.txt),\
            which also lists each capability's scripts."
        foreach group [lc::capabilities::groups] {
            lappend parts "## [dict get $group title]" "The group's name is `[dict get $group name]`." \
                [Table {capability "what the debugger does"} [lmap capability [dict get $group capabilities] {
                    list `[dict get $capability name]` [dict get $capability says]
                }]]
        }
        return [join $parts \n\n]
    }
}
