# How many of the values that the source has a debugger can show.  Each variable counts once for each executed line
# at which it has a value, so the total does not depend on the compiler.

namespace eval lc::audit::availability {
    # Whether the site NUMBER has run in the copy, while the debugger of SAMPLE was ready for it and never stopped.
    proc is_passed_by {number sample ran} {
        return [expr {[dict exists $ran $number] && $number in [dict get $sample stopless]}]
    }

    # FUNCTIONS, the rows of a tally.  Those with optimized SITES also get how many values are `due` and `available`.
    proc added_to {functions sites outcomes sample ran} {
        dict for {number site} $sites {
            set is_known [expr {[dict exists $sample visits $number] || [is_passed_by $number $sample $ran]}]
            if {!$is_known || [dict get $site is_exact]} {
                continue
            }
            set name [list [dict get $site file] [dict get $site function]]
            foreach variable [lsort -unique [lc::pluck variable [dict get $site values]]] {
                set counts [lc::get [lc::get $outcomes $number] $variable]
                incr due($name)
                incr available($name) [expr {[is_shown $counts] && ![dict exists $counts wrong]}]
            }
        }
        lmap row $functions {
            set name [list [dict get $row file] [dict get $row function]]
            expr {[info exists due($name)] ? [dict replace $row due $due($name) available $available($name)] : $row}
        }
    }

    # Whether a variable with COUNTS of outcomes had a value at any stop.
    proc is_shown {counts} {
        return [expr {[dict size [dict remove $counts {*}$::lc::audit::tally::unavailable]] > 0}]
    }
}
