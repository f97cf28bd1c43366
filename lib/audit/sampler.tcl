# Lets the untouched program run, and notes what the debugger shows at as many sites as the time allows.
#
# A stop can be paired with the record only if its pass is known.  So a site's breakpoint stays from the start
# of a window until the site has had its share of the time, and passes are counted from that start.  A window
# opens at some passes of each statement that launches a kernel, where the second build opens it too.

oo::class create lc::audit::Sampler {
    # `armed` has the breakpoint's number by site, and `owners` the reverse.  `followed` has, by site, the warps
    # whose passes are being counted.  A site is `crowded` once it has had a warp that is not followed.
    # `gathered` has the sites at which any warp stands now, and `dropped` those that have missed a stop.
    variable session sites deadline budget armed owners followed crowded passes spent addresses \
        window launches visits dropped by_line timer gathered

    constructor {own_session own_sites seconds} {
        set session $own_session
        set sites $own_sites
        set budget [expr {entier($seconds * 1000)}]
        set window 0
        lassign {} armed owners followed crowded passes spent addresses launches visits dropped by_line timer
        dict for {number site} $sites {
            dict lappend by_line [dict get $site line] $number
        }
    }

    destructor {
        after cancel $timer
    }

    # Returns a dictionary of visits (see judge/audit.tcl), launches (the sites that have opened windows), whole
    # (those at which no stop was missed), and stop, the last one.
    method run {} {
        # A debugger looks for every breakpoint's line again whenever a library is loaded.
        set early [$session debugger insert_breakpoint {function __libc_start_main} 0]
        set stop [$session proceed]
        $session debugger delete_breakpoints $early
        set deadline [expr {[clock milliseconds] + $budget}]
        if {[dict get $stop reason] eq "breakpoint"} {
            my ArmAll
            # To come to the first line may take longer than all the stops, where a GPU must be set up.
            set began [clock milliseconds]
            set stop [my Proceed [expr {$budget + [lc::patience_ms] / 2}]]
            incr deadline [expr {[clock milliseconds] - $began}]
        }
        set last [clock milliseconds]
        while {[dict get $stop reason] ni {exit signal}} {
            if {[dict get $stop reason] eq "breakpoint"} {
                my Note [$session debugger chosen_arrivals $stop [list [namespace which my] Choose]] $last
            }
            set last [clock milliseconds]
            if {$last >= $deadline || [incr stops] >= [lc::setting MAX_STOPS] || ![dict size $armed]} {
                break
            }
            lc::audit::progress "stopping at [dict size $visits] of [dict size $sites] lines" \
                [expr {1 - double($deadline - $last) / $budget}]
            set stop [my Proceed [expr {$deadline - $last}]]
        }
        set whole [lc::filter number [dict keys $visits] {
            [dict get $stop reason] eq "exit" && ![dict exists $dropped $number]
        }]
        return [dict create visits $visits launches [dict keys $launches] whole $whole stop $stop]
    }

    method Proceed {milliseconds} {
        set timer [after $milliseconds [list [namespace which my] Nudge]]
        try {
            return [$session proceed]
        } finally {
            after cancel $timer
        }
    }

    method Nudge {} {
        set timer [after 1000 [list [namespace which my] Nudge]]
        $session debugger ask_to_stop
    }

    # If there is not time for all, those that get a breakpoint are spread over the program.
    method ArmAll {} {
        set most_breakpoints [expr {[$session board lanes] ? 500 : 5000}]
        $session debugger expect_large_program
        set ranked [lmap {number site} $sites {
            list $number [expr {[dict get $site launches] ? -2 : fmod($number * 0.618034, 1) - [my IsOnGpu $site]}]
        }]
        foreach entry [lrange [lsort -real -index 1 $ranked] 0 $most_breakpoints-1] {
            my Arm [lindex $entry 0] [list line [my Spot [lindex $entry 0]]]
            if {$deadline - [clock milliseconds] < $budget / 2 && [dict size $armed] >= 50} {
                break
            }
        }
    }

    method IsOnGpu {site} {
        return [expr {[dict get $site device] && [$session board lanes]}]
    }

    method Spot {number} {
        return [list [dict get $sites $number file] [dict get $sites $number line]]
    }

    method Arm {number target} {
        set breakpoint [$session debugger insert_breakpoint $target 0]
        dict set armed $number $breakpoint
        dict set owners $breakpoint $number
    }

    method Disarm {numbers} {
        $session debugger delete_breakpoints [lmap number $numbers {dict get $armed $number}]
        set armed [dict remove $armed {*}$numbers]
    }

    # Of the WARPS at a stop, those that are followed, or can be from now on.  Sites and windows differ in which
    # they take, so that many blocks get their turn.
    method Choose {warps} {
        set most_warps 2
        set chosen {}
        set by_site {}
        set index -1
        foreach warp $warps {
            incr index
            if {[dict get $warp block] eq "host"} {
                lappend chosen $index
                continue
            }
            foreach breakpoint [dict keys [dict filter $owners key {*}[dict get $warp breakpoints]]] {
                dict lappend by_site [dict get $owners $breakpoint] $index
            }
        }
        dict for {number indices} $by_site {
            set turn [expr {($number + $window) * 7 % [llength $indices]}]
            set is_open [expr {![dict exists $crowded $number]}]
            foreach index [concat [lrange $indices $turn end] [lrange $indices 0 $turn-1]] {
                set name [dict values [dict filter [lindex $warps $index] key block first]]
                if {$name in [lc::get $followed $number]} {
                    lappend chosen $index
                } elseif {$is_open && [llength [lc::get $followed $number]] < $most_warps} {
                    dict lappend followed $number $name
                    lappend chosen $index
                } else {
                    dict set crowded $number 1
                    dict set dropped $number 1
                }
            }
        }
        set gathered [dict keys $by_site]
        return [lsort -integer -unique $chosen]
    }

    # Notes GROUPS, which have cost the time since START.
    method Note {groups start} {
        set ended {}
        set present $gathered
        foreach group $groups {
            if {![dict exists $group frame]} {
                dict set group frame [lindex [lc::observe::frames $session $group frame] 0]
            }
            set number [my SiteAt [dict get $group frame]]
            # A breakpoint that stops on another line says nothing of its own line's passes.
            foreach breakpoint [dict get $group breakpoints] {
                set owner [lc::get $owners $breakpoint $number]
                if {$owner ne $number && !([my IsOnGpu [dict get $sites $owner]] && ![dict get $group gpu])} {
                    lappend ended $owner
                    dict set dropped $owner astray
                }
            }
            if {[dict exists $armed $number]} {
                lappend present $number
                if {![my Arrive $number $group]} {
                    lappend ended $number
                }
            }
        }
        foreach number [set present [lsort -unique $present]] {
            dict incr spent $number [expr {max(1, ([clock milliseconds] - $start) / [llength $present])}]
            if {![dict get $sites $number launches] && [dict get $spent $number] >= [my Share]} {
                lappend ended $number
            }
        }
        # To delete a breakpoint makes a debugger forget which other warps stand at theirs.
        if {[llength $ended] && [llength $groups] > 1} {
            lappend ended {*}$present
        }
        set ended [lc::filter number [lsort -unique $ended] {[dict exists $armed $number]}]
        foreach number $ended {
            dict set dropped $number [lc::get $dropped $number 1]
        }
        my Disarm $ended
    }

    # What one site may take in one window.  Half of the time is kept for later windows, if there can be any.
    method Share {} {
        return [expr {
            ($deadline - [clock milliseconds]) / max(1, [dict size $armed]) / ([dict size $launches] ? 3 : 2)
        }]
    }

    method SiteAt {frame} {
        foreach number [lc::get $by_line [dict get $frame line]] {
            if {[lc::spot::is_at $frame [my Spot $number]]} {
                return $number
            }
        }
    }

    # Returns whether the site has a use for more stops in this window.
    method Arrive {number group} {
        set most_passes 40
        set site [dict get $sites $number]
        set warp [lc::warp_of $group]
        if {[dict get $warp first] eq ""} {
            lc::skip "the adapter does not number the host's threads"
        }
        if {[dict get $site launches] && ![dict get $group gpu]} {
            return [expr {[dict get $warp first] != 0 || [my Launch $number [dict get $group frame]]}]
        }
        # The host may call a kernel's functions too.  Those wait for the next launch.
        if {[my IsOnGpu $site] && ![dict get $group gpu]} {
            return 0
        }
        set name [dict values [dict filter $warp key block first]]
        if {[dict get $group gpu] && $name ni [lc::get $followed $number]} {
            return 1
        }
        # A line may have code at several addresses of one function, and a pass may then stop more than once.
        set place [list $number [dict get $group frame function]]
        if {[lc::get $addresses $place [dict get $group frame pc]] ne [dict get $group frame pc]} {
            return 0
        }
        dict set addresses $place [dict get $group frame pc]
        set highest 0
        foreach thread [dict get $group threads] answers [my Answers $site $group] {
            set index [lc::get [dict get $thread names] tid [dict get $warp first]]
            set key [list $number [dict get $warp block] $index]
            set pass [lc::get $passes $key 0]
            dict incr passes $key
            set highest [expr {max($highest, $pass)}]
            dict lappend visits $number [dict create {*}[dict filter $warp key block first width] thread $index \
                window $window pass $pass answers $answers]
        }
        return [expr {$highest + 1 < $most_passes}]
    }

    method Answers {site group} {
        set reads [lmap value [dict get $site values] {list value [dict get $value expression] 0}]
        return [$session debugger read [$session language] [concat {*}[lmap thread [dict get $group threads] {
            list $thread [dict get $group frame] $reads
        }]]]
    }

    # src/audit/recorder/recorder.cpp opens the same windows.  Returns whether the site opens more.
    method Launch {number frame} {
        set last_pass 16
        set pass [lc::get $launches $number 0]
        dict incr launches $number
        # The line's breakpoint would also stop in the lambda that begins on it.
        if {$pass == 0 && [dict get $sites $number lambda]} {
            my Disarm $number
            my Arm $number [list address [dict get $frame pc]]
        }
        if {($pass & ($pass - 1)) == 0} {
            set window [expr {1 + ($last_pass + 1) * $number + $pass}]
            lassign {} followed crowded passes spent addresses
            # The last quarter of the time is for the sites that have had no stop yet.
            set is_late [expr {$deadline - [clock milliseconds] < $budget / 4}]
            dict for {again why} $dropped {
                if {![dict exists $armed $again] && $why ne "astray" && !($is_late && [dict exists $visits $again])
                    && ![dict get $sites $again launches]} {
                    my Arm $again [list line [my Spot $again]]
                }
            }
        }
        return [expr {$pass < $last_pass}]
    }
}
