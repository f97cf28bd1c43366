# The last part of an audit: it compares the sample with the records, and reports the outcome.  A difference that has
# not been confirmed yet is called a suspect.

lc::need audit/audit.tcl

oo::define lc::audit::Audit {
    # Compares values and active lanes with RECORDS.  The lanes are counted as a variable called (lanes), and the stops
    # in optimized code as one called (stops).
    method Judged {sample records} {
        set judged [lc::judge::audit::values $sites [lc::audit::visits_of $survey $sample visits 1] $records]
        set recorded [$recording sites]
        set visits [dict filter [lc::audit::visits_of $survey $sample visits 0] script {number -} {
            dict exists $recorded $number
        }]
        dict for {field part} [lc::judge::audit::optimized $sites $visits $records] {
            dict lappend judged $field {*}$part
        }
        set lanes [lc::judge::audit::lanes [lc::audit::visits_of $survey $sample arrivals 1] [dict get $sample whole] \
            $records]
        dict for {number counts} [dict get $lanes outcomes] {
            dict set judged outcomes $number (lanes) $counts
        }
        foreach suspect [dict get $lanes suspects] {
            dict lappend judged suspects [dict replace $suspect variable (lanes)]
        }
        return $judged
    }

    method Conclude {} {
        set judged [my Judged $sample $records]
        # A nondeterministic value, such as a bool, can be equal in three runs by chance, so more runs are made.
        if {[llength [dict get $judged suspects]]} {
            set deadline [expr {[clock seconds] + [dict get $request seconds] / 2}]
            while {[llength $records] < 5 || ([llength $records] < 16 && [clock seconds] < $deadline)} {
                my RecordOnce 0
            }
            set judged [my Judged $sample $records]
        }
        set outcomes [dict get $judged outcomes]
        set verdicts [my Confirm [lc::audit::findings::grouped $sites [dict get $judged suspects]]]
        foreach suspect [dict get $judged suspects] {
            set path [list [dict get $suspect site] [dict get $suspect variable]]
            set counts [dict remove [dict get $outcomes {*}$path] suspect]
            dict set outcomes {*}$path [dict incr counts [dict get $verdicts [dict get $suspect read]]]
        }
        set passes [lc::audit::tally::passes $sites $outcomes]
        set losses [my Losses $outcomes]
        dict for {name pass} [dict remove $passes {*}[dict keys $losses]] {
            lassign $pass reads number
            lc::api::check $name {} [dict replace [my Facts $number] reads $reads]
        }
        lc::api::report [dict values $losses]
        set tally [my Tally $outcomes]
        lc::journal::add [dict create type session_additions audit $tally]
        if {![dict size $losses] && !$ends_otherwise} {
            my RequireComparison $tally
        }
    }

    method Facts {number} {
        set blocks [lc::pluck block [lc::get [dict get $sample visits] $number]]
        set is_on_gpu [expr {[llength $blocks] ? [lindex $blocks 0] ne "host" : [dict exists [my Ran] $number gpu]}]
        return [dict merge [dict filter [dict get $sites $number] key file line] \
            [lc::judge::evidence [$session rules] [list [list gpu $is_on_gpu]]]]
    }

    method Ran {} {
        return [dict get [lindex $records 0] ran]
    }

    # A failure, by its name, for each variable that is unavailable at a line where the baseline has read it right.
    method Losses {outcomes} {
        set losses {}
        dict for {number site} $sites {
            set before [lc::get [lc::get [dict get $request right_before] [file tail [dict get $site file]]] \
                [dict get $site line]]
            foreach variable [lrange $before 1 end] {
                set name "[dict get $site function]: value $variable"
                set kind [my Loss $number $variable [lc::get [lc::get $outcomes $number] $variable]]
                if {$kind ne "" && ![dict exists $losses $name] && [lindex $before 0] eq [my TextAt $site]} {
                    set what [expr {$kind eq "not reached" ? "there is no stop" : "$variable is unavailable"}]
                    dict set losses $name [lc::judge::result $name [lc::judge::failure $kind "a value" $kind \
                        message "$what at this line, where the baseline has read [expr {
                            $kind eq "not reached" ? $variable : "it"
                        }] right"] \
                        [dict replace [my Facts $number] subject value]]
                }
            }
        }
        return $losses
    }

    # The way in which VARIABLE, with COUNTS of outcomes, is lost at the site NUMBER, if it is.  An optimized line has
    # several addresses, and the baseline may have stopped at only one, so there one value is enough.
    method Loss {number variable counts} {
        if {[dict get $sites $number is_exact]} {
            return [lc::audit::tally::loss $counts]
        }
        if {[lc::audit::availability::is_passed_by $number $sample [my Ran]]} {
            return "not reached"
        }
        return [expr {[lc::audit::availability::is_shown $counts] ? "" : [lc::audit::tally::loss $counts]}]
    }

    method TextAt {site} {
        return [lindex [split [lc::text::read_file [dict get $site file]] \n] [dict get $site line]-1]
    }

    method Tally {outcomes} {
        set shown [dict filter $sites script {- site} {
            expr {[dict get $site is_chosen] && ![dict get $site launches]}
        }]
        set ran [my Ran]
        set idle [dict remove [$recording sites] {*}[dict keys $ran] {*}[dict keys [dict get $sample visits]]]
        dict for {number visits} [dict get $sample visits] {
            foreach block [lsort -unique [lc::pluck block $visits]] {
                dict set ran $number [expr {$block eq "host" ? "host" : "gpu"}] 1
            }
        }
        set tally [lc::audit::tally::of $shown [dict get $sample visits] $outcomes $idle]
        dict set tally functions [lc::audit::availability::added_to [dict get $tally functions] $shown $outcomes \
            $sample $ran]
        return [dict merge $tally \
            [lc::audit::tally::coverage [$recording functions $ran] $shown $outcomes $ran \
                [expr {[my IsForGpu] ? "gpu" : "*"}] [dict get $sample stopless]]]
    }

    method IsForGpu {} {
        return [expr {[$session board lanes] && [$session expects_device]}]
    }

    # Host code does not make up for device code.  A GPU's kernels may have left no trace, if libclang could not read
    # their file or their compiler cannot record.
    method RequireComparison {tally} {
        set rows [lc::filter row [dict get $tally coverage] {[dict get $row compared]}]
        set is_narrowed [llength [concat [dict get $request functions] [dict get $request only_files]]]
        if {![dict size [dict get $sample visits]]} {
            my RefuseUnstopped
        } elseif {[dict get $tally of_device] ? ![llength $rows] : [my IsForGpu] && !$is_narrowed} {
            lc::bad_input "nothing was compared in any kernel or offloaded region"
        } elseif {![llength $rows]} {
            lc::bad_input "nothing was compared, as every value at the lines that ran was left out or unavailable"
        }
    }
}
