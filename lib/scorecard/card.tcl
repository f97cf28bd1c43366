# `scorecard FOLDER NAME FILE...`, for `lanecheck report`: scores runs, each of which has a name and a results.json.
#
# It writes scorecard.json and scorecard.md into FOLDER.  docs/scorecard.md describes them.

namespace eval lc::scorecard {
    variable types {
        scorecard_format number columns objects groups objects capabilities objects cells objects checks objects
        defects objects speeds objects trends objects changes objects totals numbers
        compilers strings complaints strings excesses strings has_details boolean is_worse boolean
        column number run_number number index number passed number failed number unchecked number
        samples number median number ratio number against number
    }

    # FLAGS are speed limits.
    proc main {flags folder args} {
        variable types
        set card [Card [with_trends [columns $args]] [lmap flag $flags {regsub {^--limit=} $flag ""}]]
        lc::text::write_file $folder/scorecard.json [lc::text::json $types $card]\n
        lc::text::write_file $folder/scorecard.md [markdown::page $card]\n
        return 0
    }

    proc Card {all limits} {
        set columns [lc::filter column $all {[is_scored $column]}]
        if {![llength [concat {*}[lc::pluck checks $columns]]]} {
            set columns {}
        }
        set number 0
        set last {}
        foreach column $columns {
            incr number
            dict lappend last [dict get $column facts run_number] $number
            foreach check [dict get $column checks] {
                lappend checks($number,[dict get $check capability]) $check
            }
        }
        set groups [lmap group [lc::capabilities::groups] {
            dict replace $group capabilities [lmap capability [dict get $group capabilities] {
                set name [dict get $capability name]
                set number 0
                dict replace [dict remove $capability rules] cells [lmap column $columns {
                    set cell [cell $column $name [lappend checks([incr number],$name)]]
                    lappend states($number) [dict get $cell state]
                    dict merge [list column $number] $cell
                }]
            }]
        }]
        set speeds [speed::limited [speed::rows $columns] $limits [lindex $last end]]
        set number 0
        return [dict create scorecard_format 1 kit_version $::lc::version \
            columns [lmap column $columns {Heading [incr number] $column $states($number)}] groups $groups \
            trends [lmap column [lc::filter column $all {[dict exists $column earlier]}] {trend $column}] \
            speeds $speeds excesses [speed::excesses $speeds]]
    }

    # The facts of COLUMN, with the totals of the states that its cells HAVE.
    proc Heading {number column have} {
        variable states
        set totals [concat {*}[lmap state $states {list $state [llength [lsearch -all -exact $have $state]]}]]
        return [dict create column $number {*}[dict get $column facts] totals $totals \
            summary [join [lmap {state count} $totals {string cat $state ": " $count}] ", "]]
    }
}
