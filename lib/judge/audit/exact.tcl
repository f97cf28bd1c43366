# Compares what a debugger has shown of a program with the records of its second build.  A value is left out only if
# the records themselves disagree on it, or lack it.  Every other difference is a suspect, which the audit confirms.
#
# SITES is by number; audit/survey.tcl describes a site.  A visit is one thread's stop at a site: block,
# thread, window, pass, function, and answers, one for each of the site's values.  VISITS is by site.
# RECORDS has a record for each run, as truth/audit-record.tcl gives it.

namespace eval lc::judge::audit {
    # How many of a thread's passes over a site are read in one window.
    proc most_passes {} {
        return 40
    }

    # A dictionary of outcomes and suspects.  `outcomes` is by site, variable and outcome, and counts reads:
    # right, suspect, the kind of an unavailable answer, or the reason for leaving them out.  A suspect has a
    # site, slot, variable, block, thread, hit, kind, seen, and expected: the values up to that hit.  Its `read` names
    # the same read in another sample, and its `doubt` is described at Doubt.
    proc values {sites visits records} {
        lassign {} counts suspects
        if {[IsUnordered $records]} {
            set records [lmap record $records {WithBorrowedPasses $sites $visits $record}]
        }
        dict for {who own} [ByThread $visits] {
            set number [lindex $who 0]
            set site [dict get $sites $number]
            set before ""
            foreach visit $own pass [Paired $site $who $own $records] {
                set slot -1
                set key [list {*}$who $pass]
                foreach outcome [Outcomes $site $visit $key $records] value [dict get $site values] {
                    incr slot
                    dict incr counts [list $number [dict get $value variable] [lindex $outcome 0]]
                    if {[lindex $outcome 0] eq "suspect"} {
                        lappend suspects [Suspect $key $before $slot $value $outcome $visit [lindex $records 0]]
                    }
                }
                set before $key
            }
        }
        set outcomes {}
        dict for {path count} $counts {
            dict set outcomes {*}$path $count
        }
        set history [expr {[llength $suspects] ? [History $sites $records] : {}}]
        return [dict create outcomes $outcomes suspects [lmap suspect $suspects {
            dict replace $suspect doubt [Doubt $sites $suspect $history [lindex $records 0]]
        }]]
    }

    proc IsUnordered {records} {
        return [expr {1 in [lmap record $records {lc::get $record is_unordered}]}]
    }

    # The visits in their order, by site, block, thread and window.
    proc ByThread {visits} {
        set by_thread {}
        dict for {number own} $visits {
            foreach visit $own {
                dict lappend by_thread [list $number {*}[lmap field {block thread window} {dict get $visit $field}]] \
                    $visit
            }
        }
        return $by_thread
    }

    # A host thread with no fixed number has no passes of its own.  So in RECORD, each of its VISITS gets the pass that
    # fits best, among those of all threads.  It gets none if the record may lack some.
    proc WithBorrowedPasses {sites visits record} {
        set passes [dict get $record passes]
        dict for {who own} [ByThread $visits] {
            lassign $who number block thread window
            if {$block ne "host" || $thread == 0} {
                continue
            }
            set keys [dict keys $passes "$number host * $window *"]
            dict set record passes [dict remove [dict get $record passes] {*}[dict keys $passes "$who *"]]
            foreach visit [expr {[llength $keys] && [lsearch -index 4 $keys [most_passes]] < 0 ? $own : {}}] {
                set fits [lmap key $keys {
                    set outcomes [Outcomes [dict get $sites $number] $visit $key [list [list passes $passes]]]
                    list [llength [lsearch -all -index 0 $outcomes suspect]] [dict get $passes $key values]
                }]
                dict set record passes [list {*}$who [dict get $visit pass]] [dict create hit [dict get $visit pass] \
                    is_alone 0 instance 0 is_borrowed 1 values [lindex [lsort -dictionary $fits] 0 1]]
            }
        }
        return $record
    }

    # The recorded pass of each of the VISITS of the thread WHO, or nothing for one that has none.
    #
    # Usually stops and passes are the same, one for one.  But a line may have no code in one instance of a template,
    # and a region's first line may also have code outside the region.  So where several functions or instances share
    # the line, each function is paired with the instance that fits it best.  Nothing shifts within an instance.
    proc Paired {site who visits records} {
        lassign {} functions instances
        set in_order [lc::pluck pass $visits]
        foreach visit $visits {
            dict lappend functions [dict get $visit function] $visit
        }
        set passes [dict get [lindex $records 0] passes]
        for {set pass 0} {[dict exists $passes [list {*}$who $pass]]} {incr pass} {
            dict lappend instances [dict get $passes [list {*}$who $pass] instance] $pass
        }
        if {[dict size $functions] < 2 && [dict size $instances] < 2} {
            return $in_order
        }
        set fits {}
        dict for {function own} $functions {
            dict for {instance numbers} $instances {
                lassign [Fit $site $who $own $numbers $records] right wrong
                lappend fits [list [expr {$wrong - $right}] $function $instance]
            }
        }
        set chosen {}
        foreach fit [lsort -integer -index 0 $fits] {
            lassign $fit - function instance
            if {![dict exists $chosen $function] && $instance ni [dict values $chosen]} {
                dict set chosen $function $instance
            }
        }
        set by_instance [lmap function [lc::pluck function $visits] {
            lindex [lc::get $instances [lc::get $chosen $function none]] [incr stops($function)]-1
        }]
        lassign [lmap pairing [list $in_order $by_instance] {lindex [Fit $site $who $visits $pairing $records] 1}] \
            wrong_in_order wrong_by_instance
        return [expr {$wrong_by_instance < $wrong_in_order ? $by_instance : $in_order}]
    }

    # How many answers are right and how many wrong, if VISITS are the PASSES of the thread WHO.
    proc Fit {site who visits passes records} {
        set outcomes [concat {*}[lmap visit $visits pass [lrange $passes 0 [llength $visits]-1] {
            Outcomes $site $visit [list {*}$who $pass] $records
        }]]
        lmap outcome {right suspect} {llength [lsearch -all -exact -index 0 $outcomes $outcome]}
    }

    # The outcome for each of VISIT's answers, held against the pass KEY.
    proc Outcomes {site visit key records} {
        set passes [lmap record $records {lc::get [dict get $record passes] $key}]
        set reason [Unpaired $passes]
        set runs [lsort -unique [lmap pass $passes {lc::get $pass values}]]
        set slot -1
        lmap value [dict get $site values] answer [dict get $visit answers] {
            incr slot
            set recorded [lsort -unique [lmap values $runs {lc::get $values $slot}]]
            if {[is_unavailable $answer]} {
                list [lindex $answer 2 1]
            } elseif {$reason ne ""} {
                list $reason
            } elseif {[llength $recorded] > 1} {
                list varies
            } elseif {[lindex $recorded 0] eq ""} {
                list type
            } elseif {[set kind [lc::judge::difference [lindex $recorded 0] [lindex $answer 2]]] eq ""} {
                list right
            } else {
                list suspect $kind
            }
        }
    }

    # Why a stop has no sure counterpart, given the PASSES that the runs have for it.
    proc Unpaired {passes} {
        if {1 in [lmap pass $passes {lc::get $pass is_ambiguous}]} {
            return unpaired
        }
        set hits [lsort -unique [lmap pass $passes {lc::get $pass hit}]]
        return [expr {[llength $hits] > 1 ? "schedule" : [lindex $hits 0] eq "" ? "unpaired" : ""}]
    }

    # A read error is the debugger's fault, and no more a lack than a wrong value is.
    proc is_unavailable {answer} {
        return [expr {[lindex $answer 2 0] eq "missing" && [lindex $answer 2 1] ne "unreadable"}]
    }

    # The pass BEFORE is kept too, for a debugger that goes on showing an old value.
    proc Suspect {key before slot value outcome visit record} {
        set pass [dict get $record passes $key]
        set expected [list [dict get $pass values $slot]]
        if {[dict exists $record passes $before values $slot]} {
            set expected [linsert $expected 0 [dict get $record passes $before values $slot]]
        }
        set answer [lindex [dict get $visit answers] $slot]
        set read [list {*}[lrange $key 0 end-1] [dict get $visit pass] $slot]
        if {[dict exists $pass is_borrowed]} {
            set read [list [lindex $key 0] $slot [lindex $answer 2]]
        }
        return [dict create site [lindex $key 0] slot $slot variable [dict get $value variable] \
            block [dict get $visit block] thread [dict get $visit thread] key $key \
            is_borrowed [dict exists $pass is_borrowed] \
            hit [expr {[dict get $pass hit] + [dict get $visit pass] - [lindex $key end]}] \
            read $read \
            kind [lindex $outcome 1] expected $expected shown [lindex $answer 2] \
            seen [lindex [lc::judge::value_mismatch [lindex $expected end] $answer] 2]]
    }

    # What RECORDS say of each expression beyond a single pass.  `held` has all its values by function, and `drawn` by
    # site and slot those of the passes on which the runs disagree.
    proc History {sites records} {
        set history {held {} drawn {}}
        set first [dict get [lindex $records 0] passes]
        foreach record $records {
            dict for {key pass} [dict get $record passes] {
                set number [lindex $key 0]
                dict for {slot value} [dict get $pass values] {
                    dict set history held [Name $sites $number $slot] $value 1
                    if {[dict exists $first $key values $slot] && $value ne [dict get $first $key values $slot]} {
                        dict set history drawn [list $number $slot] $value 1
                        dict set history drawn [list $number $slot] [dict get $first $key values $slot] 1
                    }
                }
            }
        }
        return $history
    }

    proc Name {sites number slot} {
        set site [dict get $sites $number]
        return [list [dict get $site function] [dict get [lindex [dict get $site values] $slot] expression]]
    }

    # Why the program itself may have had the value that the debugger shows for SUSPECT, though all runs agree:
    #   varies   at other passes the runs disagree, and some of them have this very value
    #   race     another thread can write the variable, and the runs have seen it change
    # A doubt excuses nothing by itself.  It makes the confirmation look at the variable's bytes.
    proc Doubt {sites suspect history record} {
        dict with suspect {}
        foreach drawn [dict keys [lc::get [dict get $history drawn] [list $site $slot]]] {
            if {[lc::judge::difference $drawn $shown] eq ""} {
                return varies
            }
        }
        set writers [dict get [lindex [dict get $sites $site values] $slot] shared_with]
        set may_race [expr {
            $block ne "host" ? $writers eq "any thread" : $writers ne "" && ![dict get $record passes $key is_alone]
        }]
        set has_changed [expr {[dict size [dict get $history held [Name $sites $site $slot]]] > 1}]
        return [expr {$may_race && $has_changed && $kind eq "wrong value" ? "race" : ""}]
    }

    # The same two fields for the lanes that arrive on a GPU, with outcomes by site and outcome.  A warp may
    # split and join differently in the two builds, so only whether a lane ever comes to a line is compared.
    # At the sites in WHOLE, the debugger has shown every stop of the run.
    proc lanes {visits whole records} {
        lassign {} outcomes suspects warps
        dict for {number own} $visits {
            foreach visit [lc::filter visit $own {[dict get $visit block] ne "host"}] {
                set warp [list $number [dict get $visit block] [dict get $visit first] [dict get $visit width]]
                dict set warps $warp [dict get $visit thread] 1
            }
        }
        dict for {warp shown} $warps {
            lassign $warp number block first width
            set runs [lsort -unique [lmap record $records {Arrived $record $number $block $first $width}]]
            set came [lindex $runs 0]
            set extra [lc::filter thread [dict keys $shown] {$thread ni $came}]
            set missing [lc::filter thread $came {$number in $whole && ![dict exists $shown $thread]}]
            set outcome [expr {
                [llength $runs] > 1 ? "schedule" : ![llength $came] ? "unpaired"
                : [llength $extra] + [llength $missing] ? "suspect" : "right"
            }]
            dict set outcomes $number $outcome [expr {[lc::get [lc::get $outcomes $number] $outcome 0] + 1}]
            foreach threads [list $extra $missing] kind {reached "not reached"} {
                if {$outcome eq "suspect" && [llength $threads]} {
                    lappend suspects [dict create site $number block $block thread [lindex $threads 0] hit 0 \
                        kind $kind read [list $number $block [lindex $threads 0]] doubt ""]
                }
            }
        }
        return [dict create outcomes $outcomes suspects $suspects]
    }

    proc Arrived {record number block first width} {
        set threads {}
        for {set thread $first} {$thread < $first + $width} {incr thread} {
            if {[dict exists $record threads [list $number $block $thread]]} {
                lappend threads $thread
            }
        }
        return $threads
    }

    # Nothing if the two builds print the same; else a line that only one of them prints.  Each list has the
    # outputs of one build's runs.  Threads may print in any order.  Numbers do not count in a line that speaks
    # of time, or that one build prints differently from run to run.
    proc output_difference {untouched recording} {
        set unsteady {}
        lassign [lmap outputs [list $untouched $recording] {lmap output $outputs {Lines $output}}] one other
        foreach runs [list $one $other] {
            foreach line [Unshared [lindex $runs 0] [lindex $runs end]] {
                dict set unsteady [Shape $line] 1
            }
        }
        return [lindex [lc::filter line [Unshared [lindex $one 0] [lindex $other 0]] {
            ![dict exists $unsteady [Shape $line]]
        }] 0]
    }

    proc Lines {output} {
        set timing {time|elapsed|took|second|speed|bandwidth|throughput|perf|flop|cycle|/s|\d\s*[mun]?s(?:ec)?\M}
        set lines {}
        foreach line [split [regsub -all {0x[[:xdigit:]]{6,}} $output 0x] \n] {
            dict incr lines [expr {[regexp -nocase $timing $line] ? [Shape $line] : $line}]
        }
        return $lines
    }

    proc Shape {line} {
        return [regsub -all {\s*(?:-?\d(?:[\d.]|,\d{3})*(?:e[-+]?\d+)?|\minf\M|-?\mnan\M)\s*} $line #]
    }

    # The lines that ONE and OTHER do not have equally often.
    proc Unshared {one other} {
        return [lc::filter line [dict keys [dict merge $one $other]] {
            $line ne "" && [lc::get $one $line] ne [lc::get $other $line]
        }]
    }
}
