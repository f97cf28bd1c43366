# Notes every thread that stops at each of a session's lines, in whatever order they come.

oo::class create lc::Tracer {
    # `by_number` has the spots by line number.  `spots` is by breakpoint number, `passes` by spot
    # and thread, and the other arrays by spot.  `witnessed` counts the stops at all lines that have a witness.
    variable session lines by_number has_samples spots passes stops logs waiting strays has_code resolved gpu_came
    # `unlogged` has each spot and its visits, for the stops that have been read and not yet judged.
    variable needs_record witnessed backlog unlogged

    # LINES is a dictionary of the session's lines, by spot.
    constructor {own_session own_lines} {
        set session $own_session
        set lines $own_lines
        lassign {} by_number backlog unlogged
        set has_samples [expr {[lsearch -not -exact [lc::pluck sample [dict values $lines]] ""] >= 0}]
        dict for {spot line} $lines {
            dict lappend by_number [lindex $spot 1] $spot
            lassign {0 0 0 0} stops($spot) has_code($spot) resolved($spot) gpu_came($spot) strays($spot) waiting($spot)
            set case [my CaseOf $line]
            set needs_record($spot) [expr {$case ne "" && [llength [lc::backlog::witnesses $case]]}]
            set logs($spot) [lc::VisitLog create log[array size logs] [expr {$needs_record($spot) ? "" : $case}]]
        }
    }

    destructor {
        if {[$session adapter] ne ""} {
            $session debugger while_running {}
        }
    }

    # What is needed to judge LINE's stops as they come.  A sample is small anyway.
    method CaseOf {line} {
        if {[dict get $line sample] eq ""} {
            return [dict merge [$session rules_at [dict get $line spot]] $line {extent run}]
        }
    }

    method set_breakpoints {} {
        set spots {}
        $session debugger while_running [list [namespace which my] CatchUp]
        if {$has_samples || [dict size $lines] > 200} {
            $session debugger expect_large_program
        }
        dict for {spot -} $lines {
            dict set spots [$session debugger insert_breakpoint [list line $spot] 0] $spot
        }
    }

    method clear_breakpoints {} {
        my Clear $spots
    }

    # Notes which of the lines in SOME have had a breakpoint of their own, and deletes their breakpoints.
    method Clear {some} {
        dict for {number spot} $some {
            set placed [$session debugger lines_of $number]
            incr resolved($spot) [llength $placed]
            if {[lindex $spot 1] in $placed} {
                set has_code($spot) 1
            }
        }
        $session debugger delete_breakpoints [dict keys $some]
        set spots [dict remove $spots {*}[dict keys $some]]
    }

    # The groups that have newly stopped at STOP, without those that no line has a use for.
    method arrivals {stop} {
        if {!$has_samples} {
            return [$session debugger arrivals $stop]
        }
        return [$session debugger chosen_arrivals $stop [list [namespace which my] Wanted]]
    }

    # On the host, a debugger names only one of the breakpoints at an address, so every thread is looked at.
    method Wanted {warps} {
        set index -1
        lmap warp $warps {
            incr index
            set samples [lmap number [dict get $warp breakpoints] {
                expr {[dict exists $spots $number] ? [dict get $lines [dict get $spots $number] sample] : ""}
            }]
            set is_wanted [expr {[dict get $warp block] eq "host"}]
            foreach number [dict get $warp breakpoints] {
                if {!$is_wanted && [dict exists $spots $number]} {
                    set gpu_came([dict get $spots $number]) 1
                }
            }
            foreach sample $samples {
                set is_wanted [expr {$is_wanted || $sample eq "" || [lc::sample::is_in $sample $warp]}]
            }
            expr {$is_wanted ? $index : [continue]}
        }
    }

    # Whether every line has a sample, and has had all of it.
    method is_complete {} {
        return [expr {$has_samples && 0 ni [lmap spot [dict keys $lines] {my HasSample $spot}]}]
    }

    method HasSample {spot} {
        return [expr {[llength [$logs($spot) visits]] eq [lc::get [dict get $lines $spot sample] passes]}]
    }

    # Deletes the breakpoints of the lines that have had their samples.
    method release_sampled {} {
        foreach {number spot} [expr {$has_samples ? $spots : {}}] {
            if {[my HasSample $spot]} {
                my Clear [dict create $number $spot]
            }
        }
    }

    # IS_RESUMED_NEXT promises that nothing else is asked at this stop, unless the lines have samples.
    method note {groups {is_resumed_next 0}} {
        my CatchUp
        foreach group $groups {
            my Visit $group [expr {$is_resumed_next && !$has_samples && [llength $groups] == 1}]
        }
    }

    # Notes GROUP at the line on which it stands.  That need not be the line of its breakpoint, because
    # a debugger names only one of the breakpoints at an address.  If IS_LAST, the program is resumed next.
    method Visit {group is_last} {
        if {![dict exists $group frame]} {
            dict set group frame [lindex [lc::observe::frames $session $group frame] 0]
        }
        set frame [dict get $group frame]
        set stopped_for [lmap number [lc::get $group breakpoints] {
            expr {[dict exists $spots $number] ? [dict get $spots $number] : [continue]}
        }]
        set near [lmap line [lc::spot::lines $frame] {lc::get $by_number $line}]
        set candidates [lsort -unique [concat {*}$near $stopped_for]]
        set is_last [expr {$is_last && [llength $candidates] == 1}]
        foreach spot $candidates {
            if {[lc::spot::is_at $frame $spot]} {
                my Arrive $spot $group $is_last
            } elseif {$spot in $stopped_for && ![lc::observe::has_slid $session $group [dict get $lines $spot side]]} {
                dict set strays($spot) [lc::spot::show_frame $frame] 1
                if {[dict get $frame line] eq ""} {
                    my Arrive $spot $group $is_last
                }
            }
        }
    }

    method Arrive {spot group is_last} {
        set gpu_came($spot) [expr {$gpu_came($spot) || [dict get $group gpu]}]
        if {[set sample [dict get $lines $spot sample]] ne ""} {
            dict set group threads [lc::sample::threads $sample [lc::warp_of $group] [dict get $group threads]]
            if {![llength [dict get $group threads]] || [my HasSample $spot]} {
                return
            }
        }
        set hits [lmap key [lc::observe::keys $group] {expr {[incr passes([list $spot $key])] - 1}}]
        set number [expr {[incr stops($spot)] - 1}]
        set has_waiting [dict exists $lines $spot waiting_checks]
        lappend unlogged $spot [lc::observe::visits $session $group $hits $number [dict get $lines $spot checks] \
            [expr {$is_last && !$has_waiting}]]
        # What is read next depends on how much of a sample is there.
        if {$has_samples} {
            my CatchUp
        }
        if {$has_waiting} {
            set others [$session debugger waiting_threads [lindex [dict get $group threads] 0]]
            lappend waiting($spot) {*}[lc::observe::visits $session [dict replace $group threads $others] \
                [lrepeat [llength $others] 0] $number [dict get $lines $spot waiting_checks]]
        }
    }

    # Judging needs no debugger, so it is left until the program runs again.
    method CatchUp {} {
        foreach {spot visits} $unlogged[set unlogged {}] {
            my Log $spot $visits
        }
    }

    method Log {spot visits} {
        set most_in_memory 500
        if {!$needs_record($spot) || [incr witnessed] <= $most_in_memory} {
            $logs($spot) add $visits
            return
        }
        if {$backlog eq ""} {
            set backlog [lc::backlog::new [$session folder]]
        }
        lc::backlog::add $backlog $spot $visits
    }

    # By spot, what was observed there, with the fields in MORE.
    method observations {{more {}}} {
        my CatchUp
        dict map {spot -} $lines {
            dict create extent run visits [$logs($spot) visits] waiting_visits $waiting($spot) \
                strays [dict keys $strays($spot)] has_code $has_code($spot) is_resolved [expr {$resolved($spot) > 0}] \
                gpu_came $gpu_came($spot) stops $stops($spot) backlog $backlog unlisted [$logs($spot) unlisted] {*}$more
        }
    }
}

# Until a kernel is loaded, a debugger may put its breakpoints into host code.  A stop of GROUP there is
# no fault, unless the line is on the host SIDE.
proc lc::observe::has_slid {session group side} {
    return [expr {$side ne "host" && ![dict get $group gpu] && [$session board lanes]}]
}
