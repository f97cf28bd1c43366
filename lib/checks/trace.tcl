# `run_through`: notes every thread that stops at each `at` line, and judges them all at the end.
# So a check assumes no order of branches, warps or threads.

namespace eval lc::trace {
    namespace path ::lc::session
    # By spot: the arrivals so far, and each thread's number of passes.
    variable arrivals
    variable passes

    proc new_place {spot} {
        return [dict create spot $spot checks {} indices {} never 0 witnessed 0 had_code 1 \
            side [expr {$::lc::session::for_user_file ? "any" : "device"}] \
            launch [get options -launch] strays {} stops 0]
    }

    proc keys {group} {
        lmap thread [dict get $group threads] {dict get $thread key}
    }

    # Reads what the checks at SPOTS need from the threads of GROUP.  The group's own line counts
    # too, because a debugger names only one of the breakpoints at an address.
    proc visit {group spots} {
        if {![dict exists $group frame]} {
            dict set group frame [lc::reading::need $group frame]
        }
        set frame [dict get $group frame]
        dict for {spot place} [get places] {
            if {[lc::marks::is_at $frame $spot]} {
                Arrive $place $group
            } elseif {
                $spot in $spots && !([dict get $::lc::current lanes] && ![dict get $group gpu]
                    && [dict get $place side] ne "host")
            } {
                # Until a kernel is loaded, its breakpoints slide into host code, which is no fault.
                put places $spot strays [lc::marks::show_frame $frame] 1
                if {[dict get $frame line] eq ""} {
                    Arrive $place $group
                }
            }
        }
    }

    proc Arrive {place group} {
        variable arrivals
        variable passes
        set spot [dict get $place spot]
        set number [dict get $place stops]
        put places $spot stops [expr {$number + 1}]
        set fresh {}
        foreach thread [dict get $group threads] {
            set key [list $spot [dict get $thread key]]
            dict set thread names hit [expr {[incr passes($key)] - 1}]
            lappend fresh $thread
        }
        set observed [observe [dict replace $group threads $fresh number $number] \
            [dict get $place checks] [dict keys [dict get $place indices]]]
        # A line's first stop stays whole, since the report of a failure may lead back to it.
        if {$number == 0} {
            put places $spot settles [lc::judge::can_settle $place]
        } elseif {[dict get $place settles]} {
            set observed [lmap arrival $observed {lc::judge::settled $place $arrival}]
        }
        lappend arrivals($spot) {*}$observed
    }

    # An arrival for each thread of GROUP: the thread, the group's facts, and the answers for CHECKS.
    proc observe {group checks indices} {
        set facts [dict remove $group threads focus breakpoints]
        dict set facts device [IsOnDevice $group]
        set whole_warp [expr {[get spec model] in [get toolchain thread_is_warp] && [dict get $group gpu]}]
        set asked {}
        set wanted {}
        set threads [lmap thread [dict get $group threads] {
            # Where a warp acts as one thread, its other lanes only echo the first.
            dict set thread echo [expr {$whole_warp && [dict get $thread names lane] > 0}]
            set own [dict filter $checks script {- check} {
                IsWanted $check $thread $indices
            }]
            lappend asked [dict keys $own]
            lappend wanted $thread [lmap check [dict values $own] {
                InOwnFrame [dict get $check read] [lc::get $group library_frames 0]
            }]
            set thread
        }]
        lmap thread $threads names $asked answers [lc::reading::gather $wanted] {
            set arrival [dict merge $facts $thread {answers {}}]
            foreach name $names answer $answers {
                dict set arrival answers $name $answer
            }
            set arrival
        }
    }

    # READ, counted from the frame above the innermost SKIPPED ones.
    proc InOwnFrame {read skipped} {
        if {!$skipped} {
            return $read
        }
        switch -- [lindex $read 0] {
            value {return [lreplace $read 2 2 [expr {[lindex $read 2] + $skipped}]]}
            stack {return [list stack $skipped]}
        }
        return $read
    }

    # A condition on an index can be decided only once the index has been read.
    proc IsWanted {check thread indices} {
        if {[dict get $thread echo] || ![dict exists $check read]} {
            return 0
        }
        set when [dict get $check when]
        if {$when eq ""} {
            return 1
        }
        foreach name [dict get $when names] {
            if {![dict exists $thread names $name] || ($name eq "hit" && [llength $indices])} {
                return 1
            }
        }
        return [lc::formula::holds $when [dict get $thread names]]
    }

    proc IsOnDevice {group} {
        if {[dict get $group gpu]} {
            return 1
        }
        return [expr {
            [expects_device] && [get toolchain device_code] eq "image"
            && [debugger in_offload_image [dict get $group frame pc]]
        }]
    }

    # Whether the program has code that runs apart from the host's.
    proc expects_device {} {
        switch -- [get toolchain device_code] {
            gpu - any {return [expr {[dict get $::lc::current lanes] && [get spec model] ne "plain"}]}
            image {return [expr {[get spec model] eq "offload"}]}
        }
        return 0
    }

    proc run {options} {
        variable arrivals
        variable passes
        array unset arrivals
        array unset passes
        lc::judge::forget_settled
        set runner [dict get $::lc::current runner]
        put position ""
        try {
            set stop [$runner visit_places]
            set places [get places]
        } trap {LANECHECK ABORT} {message failure} {
            foreach spot [dict keys [get places]] {
                lc::report::unchecked UNRESOLVED "[lc::marks::label $spot]: reached" \
                    "the session ended early" [lc::marks::facts $spot]
            }
            return -options $failure $message
        } finally {
            put places {}
        }
        set witness {}
        if {[lsearch -exact [lmap place [dict values $places] {dict get $place witnessed}] 1] >= 0} {
            set witness [lc::witness::parse [lc::live::output]]
        }
        set all {}
        dict for {spot place} $places {
            set own [expr {[info exists arrivals($spot)] ? $arrivals($spot) : {}}]
            if {[dict get $place side] ne "host"} {
                lappend all {*}$own
            }
            lc::judge::place [dict replace $place witness $witness] $own
        }
        array unset arrivals
        lc::judge::offload $all
        if {$stop ne ""} {
            lc::judge::ending $stop $options
        } elseif {[dict get $options -fault] ne ""} {
            lc::report::unchecked UNTESTED "fault [dict get $options -fault]" "needs a running program"
        }
    }
}

# Runs the program to its end, and judges the `at` blocks so far and how it ends.  A debug block
# that still has `at` blocks at its end does this by itself.
proc run_through {args} {
    lc::trace::run [lc::options {-exit 0 -fault "" -at ""} $args]
}
