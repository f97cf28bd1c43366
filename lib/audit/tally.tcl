# Sums up an audit's outcomes by kernel, by function and by line, for results.json.

namespace eval lc::audit::tally {
    variable unavailable {"optimized out" "no such symbol"}

    # OUTCOMES come from judge/audit/exact.tcl, with each suspect changed to its final outcome.  Returns the `files`,
    # `lines` and `functions`, and `left_out`, which counts the reads that were not compared, by reason.  The sites in
    # IDLE are known not to have run.
    proc of {sites visits outcomes idle} {
        variable unavailable
        lassign {} lines functions left_out
        dict for {number site} $sites {
            set name [list [dict get $site file] [dict get $site function]]
            set function [lc::get $functions $name [dict create file [lindex $name 0] function [lindex $name 1] \
                sites 0 sampled 0 right 0 wrong 0 unavailable 0 variables {}]]
            set own {right 0 wrong 0 unavailable 0}
            lassign {} remarks right_variables
            dict for {variable counts} [lc::get $outcomes $number] {
                if {[dict exists $counts right] && [loss $counts] eq "" && ![string match (*) $variable]} {
                    lappend right_variables $variable
                }
                dict for {outcome count} $counts {
                    set class [expr {$outcome in $unavailable ? "unavailable" : $outcome}]
                    if {![dict exists $own $class]} {
                        dict incr left_out $outcome $count
                        continue
                    }
                    dict incr own $class $count
                    dict incr function $class $count
                    if {$class ne "right"} {
                        lappend remarks "$variable: $outcome"
                    }
                    if {$class eq "unavailable" && $variable ni [dict get $function variables]} {
                        dict lappend function variables $variable
                    }
                }
            }
            dict for {reason count} [expr {[dict exists $visits $number] ? [dict get $site left_out] : {}}] {
                dict incr left_out $reason [expr {$count * [llength [dict get $visits $number]]}]
            }
            set classes [lc::filter class {wrong unavailable right} {[dict get $own $class]}]
            set mark [lindex [lappend classes [expr {[dict exists $idle $number] ? "not run" : "not sampled"}]] 0]
            lappend lines [dict create file [dict get $site file] line [dict get $site line] mark $mark \
                message [join $remarks {, }] right_variables $right_variables {*}$own]
            dict incr function sites
            dict incr function sampled [dict exists $own $mark]
            dict set functions $name $function
        }
        set files [lmap file [lsort -unique [lc::pluck file $lines]] {list file $file text [lc::text::read_file $file]}]
        return [dict create files $files lines $lines functions [dict values $functions] left_out $left_out]
    }

    # The way in which a variable with COUNTS of outcomes was unavailable, if it ever was.
    proc loss {counts} {
        variable unavailable
        return [lindex [dict keys [dict filter $counts key {*}$unavailable]] 0]
    }

    # How many lines have been `executed` and `compared` in each kernel or region that has run.  If none has, the same
    # for each function.  Returns these rows as `coverage`, and whether they are `of_device` code.
    #
    # FUNCTIONS come from the recording.  RAN has the sides on which each of the SITES has run.  Device code
    # counts if it has run on a side that matches the pattern SIDE.  A row also counts its executed lines that are
    # STOPLESS: they had a breakpoint, and the debugger did not stop there.
    proc coverage {functions sites outcomes ran side stopless} {
        set stopless [concat {*}[lmap number $stopless {list $number 1}]]
        dict for {number site} $sites {
            set numbers([list [dict get $site file] [dict get $site line]]) $number
        }
        lassign {} of_device of_host
        foreach function [lc::filter function $functions {[dict get $function is_chosen]}] {
            set own {}
            foreach line [lc::pluck line [dict get $function sites]] {
                if {[info exists numbers([set spot [list [dict get $function file] $line]])]} {
                    dict set own $numbers($spot) $line
                }
            }
            set place [dict filter $function key file name line]
            lappend of_host [Row $place $own $outcomes $ran * $stopless]
            foreach kernel [dict get $function kernels] {
                dict with kernel {}
                set inside [dict filter $own script {- at} {expr {$at >= $line && $at <= $last_line}}]
                set own [dict remove $own {*}[dict keys $inside]]
                set row [Row [dict replace $place line $line] $inside $outcomes $ran $side $stopless]
                # For a region with no site, it is only known that the function around it has run.
                set entered [dict keys [dict get $function entered] [expr {$is_whole ? $side : "*"}]]
                if {[dict get $row executed] || ([llength $entered] && ($is_whole || ![dict size $inside]))} {
                    lappend of_device $row
                }
            }
            # OpenMP runs a function on the device with no word in its source.
            set is_called [expr {1 in [lmap number [dict keys $own] {dict get $sites $number device}]}]
            set row [Row $place $own $outcomes $ran [expr {$is_called ? $side : "gpu"}] $stopless]
            if {[dict get $row executed]} {
                lappend of_device $row
            }
        }
        return [dict create of_device [expr {[llength $of_device] > 0}] coverage [expr {
            [llength $of_device] ? $of_device : [lc::filter row $of_host {[dict get $row executed]}]
        }]]
    }

    proc Row {place sites outcomes ran side stopless} {
        set executed [lc::filter number [dict keys $sites] {[llength [dict keys [lc::get $ran $number] $side]]}]
        set compared [lc::filter number $executed {
            [llength [dict keys [dict filter [concat {*}[dict values [lc::get $outcomes $number]]] key right wrong]]]
        }]
        return [dict replace $place executed [llength $executed] compared [llength $compared] \
            stopless [llength [lc::filter number $executed {[dict exists $stopless $number]}]]]
    }

    # The checks that pass: one for each variable with no wrong read.  By check name, it returns the number of right
    # reads and the variable's first site.
    proc passes {sites outcomes} {
        lassign {} passes wrong
        dict for {number variables} $outcomes {
            dict for {variable counts} $variables {
                set what [expr {[string match (*) $variable] ? [string trim $variable ()] : "value $variable"}]
                set name "[dict get $sites $number function]: $what"
                if {[dict exists $counts wrong]} {
                    lappend wrong $name
                } elseif {[dict exists $counts right]} {
                    lassign [lc::get $passes $name [list 0 $number]] reads first
                    dict set passes $name [list [expr {$reads + [dict get $counts right]}] $first]
                }
            }
        }
        return [dict remove $passes {*}$wrong]
    }
}
