# Runs the unchanged program under the debugger, and reads the variables at as many sites as the time allows.
#
# To compare a stop with the record, its pass number must be known.  So passes are counted from the start of a window,
# and a site's breakpoint stays set from then until the site has used its share of the time.  The first window starts
# with the program.  Another starts at passes 0, 1, 2, 4, 8 and 16 of each statement that launches a kernel.  The second
# build starts its windows at the same points.
#
# Enough time is held back to give every site a first stop.  The rest goes to more lanes, warps, passes and windows.
# If there is not enough, one warp is stepped from site to site: see sampler-steps.tcl.

oo::class create lc::audit::Sampler {
    # By site, `armed` has the breakpoint's number, and `followed` has the warps whose passes are counted.  `owners` has
    # the site of each breakpoint.  A site is `crowded` once a warp that is not followed has stopped there, and
    # `dropped` once one of its stops was not read.  `gathered` lists the sites where warps stand now.  `unseen` has the
    # sites that still wait for a stop, and `costs` the milliseconds of the latest stops, were only two lanes read.
    # `pace` is the time that it took to get to the present stop, and `here` is the frame in focus, if on a GPU.
    variable session sites deadline budget armed owners followed crowded passes spent addresses \
        window launches visits dropped by_line timer gathered arrivals unseen costs extra is_nudged \
        last_stop resting last_news stop_counts host_stops may_step pace here

    constructor {own_session own_sites seconds own_may_step} {
        set may_step $own_may_step
        set session $own_session
        set sites $own_sites
        set budget [expr {entier($seconds * 1000)}]
        set window 0
        lassign {} armed owners followed crowded passes spent addresses launches visits dropped by_line timer
        lassign {} arrivals unseen costs resting gathered here
        set last_news 0
        set is_nudged 0
        dict for {number site} $sites {
            dict lappend by_line [dict get $site line] $number
        }
    }

    destructor {
        after cancel $timer
    }

    # Returns the `visits` (see judge/audit/exact.tcl), the `arrivals`, which also have the lanes that were not read,
    # and the last `stop`.  `launches` has the passes that were counted at each launch, and `unseen` has the other sites
    # without a visit.  `whole` lists those at which no stop was missed, and `stopless` those that can have none.
    method run {} {
        # The breakpoints are set once the libraries are loaded, because each load makes the debugger resolve them all
        # again.
        set early [$session debugger insert_breakpoint {function __libc_start_main} 0]
        set stop [$session proceed]
        $session debugger delete_breakpoints $early
        set deadline [expr {[clock milliseconds] + $budget}]
        if {[dict get $stop reason] eq "breakpoint"} {
            my ArmAll
            set stop [my AwaitFirstStop]
        }
        set last [clock milliseconds]
        while {[dict get $stop reason] ni {exit signal}} {
            if {[dict get $stop reason] eq "breakpoint" && [dict get $stop breakpoint] eq ""} {
                my Wake
            } elseif {[dict get $stop reason] eq "breakpoint" || [dict exists $stop is_on_gpu]} {
                my Note $stop $last
            }
            set is_news [expr {$last_news >= $last}]
            set last [clock milliseconds]
            set is_idle [expr {![dict size $armed] && ![llength $resting]}]
            if {$is_idle || $last >= [my End] || [incr stops] >= [lc::setting MAX_STOPS]} {
                break
            }
            lc::audit::progress "stopping at [dict size $visits] of [dict size $sites] lines" \
                [expr {1 - double($deadline - $last) / $budget}]
            if {![dict size $visits] && [llength $resting]} {
                set stop [my AwaitFirstStop]
                set last [clock milliseconds]
            } elseif {[my ShouldStep $stop $is_news]} {
                set stop [my Step]
            } else {
                set stop [my Proceed [expr {[my End] - $last}]]
            }
        }
        set whole [lc::filter number [dict keys $visits] {
            [dict get $stop reason] eq "exit" && ![dict exists $dropped $number]
        }]
        set last_stop $stop
        return [dict create visits $visits arrivals $arrivals launches $launches whole $whole stop $stop \
            stopless [lc::filter number [dict keys $sites] {
                ![dict exists $visits $number] && ([lc::get $dropped $number] eq "astray"
                    || ([dict get $stop reason] eq "exit" && [dict exists $armed $number]))
            }] \
            unseen [dict filter $sites script {number site} {
                expr {![dict get $site launches] && ![dict exists $visits $number]}
            }]]
    }

    # The time up to the first stop in a kernel does not count, because a program may take longer to set up than all the
    # stops do.
    method AwaitFirstStop {} {
        set began [clock milliseconds]
        set stop [my Proceed [expr {$budget + [lc::patience_ms] / 2}]]
        incr deadline [expr {[clock milliseconds] - $began}]
        return $stop
    }

    # A stop on a GPU that is full of warps takes most of a second.  So there the sample goes on for up to as long
    # again, while stops come at new sites.
    method End {} {
        set overtime [expr {[$session board lanes] ? min($last_news + 5 * [my StopCost], $deadline + $budget) : 0}]
        return [expr {max($deadline, $overtime)}]
    }

    # Lets the program run to its end with no breakpoints, for at most MILLISECONDS.  Returns the last `stop` and the
    # `signals` on the way, or else why the end is `unknown`.
    method finish {milliseconds} {
        set stop $last_stop
        set end [expr {[clock milliseconds] + $milliseconds}]
        set signals {}
        if {[$session running]} {
            $session debugger stop_at_kernels 0
            my Disarm [dict keys $armed]
        }
        while {1} {
            set signal [lc::get $stop signal]
            if {$signal ne "" && !($is_nudged && [$session running] && $signal in {SIGINT SIGSTOP 0})} {
                lappend signals $signal
            }
            if {![$session running]} {
                return [dict create stop $stop signals $signals]
            } elseif {[string match CUDA_EXCEPTION* $signal]} {
                # With no debugger, such a fault is only an error code.
                return [list unknown "the debugger stopped it at $signal"]
            } elseif {[clock milliseconds] >= $end} {
                return [list unknown "it takes too long under the debugger"]
            }
            lc::audit::progress "letting the program end" 1
            set stop [my Proceed [expr {$end - [clock milliseconds]}]]
        }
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
        set is_nudged 1
        set timer [after 1000 [list [namespace which my] Nudge]]
        $session debugger ask_to_stop
    }

    # The indices of the WARPS to read at this stop.  Each site follows up to two warps.  The choice rotates with the
    # site and the window, so that many blocks are covered.
    method Choose {warps} {
        set most_warps [expr {[my Share] > [my StopCost] ? 2 : 1}]
        set chosen {}
        set by_site {}
        set index -1
        foreach warp $warps {
            incr index
            if {[dict get $warp block] eq "host"} {
                lappend chosen $index
                continue
            }
            foreach breakpoint [dict get $warp breakpoints] {
                if {[dict exists $owners $breakpoint]} {
                    dict lappend by_site [dict get $owners $breakpoint] $index
                }
            }
        }
        dict for {number indices} $by_site {
            set turn [expr {($number + $window) * 7 % [llength $indices]}]
            set is_open [expr {![dict exists $crowded $number]}]
            foreach index [concat [lrange $indices $turn end] [lrange $indices 0 $turn-1]] {
                set name [list [dict get [lindex $warps $index] block] [dict get [lindex $warps $index] first]]
                if {[lc::get [lindex $warps $index] is_child 0]} {
                    # Its threads cannot be told from those of its parent and siblings.
                    dict set dropped $number 1
                } elseif {$name in [lc::get $followed $number]} {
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

    # Reads the chosen threads at STOP, and charges the time since START to their sites.
    method Note {stop start} {
        set groups [$session debugger chosen_arrivals $stop [list [namespace which my] Choose]]
        set pace [expr {min([clock milliseconds] - $start, [my StopCost])}]
        set here [expr {[dict exists $stop is_on_gpu] ? [dict get $stop frame] : ""}]
        set ended {}
        set extra 0
        set present $gathered
        foreach group $groups {
            if {![dict exists $group frame]} {
                dict set group frame [lindex [lc::observe::frames $session $group frame] 0]
            }
            set here [expr {[dict get $group gpu] ? [dict get $group frame] : ""}]
            set number [my SiteAt [dict get $group frame]]
            foreach breakpoint [dict get $group breakpoints] {
                set owner [lc::get $owners $breakpoint $number]
                if {$owner ne $number && [my GivesUp $owner $group]} {
                    lappend ended $owner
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
            set cost [expr {max(1, ([clock milliseconds] - $start - $extra) / [llength $present])}]
            dict incr spent $number $cost
            set left [expr {[dict get $sites $number launches] ? [my Spare] : [my Share] - [dict get $spent $number]}]
            if {$left < [my StopCost]} {
                lappend ended $number
            }
        }
        # Deleting a breakpoint makes the debugger forget the other warps that stand at theirs.  Their counts would be
        # wrong, so their sites end too.
        if {[llength $ended] && [llength $groups] > 1} {
            lappend ended {*}$present
        }
        set ended [lc::filter number [lsort -unique $ended] {[dict exists $armed $number]}]
        foreach number $ended {
            dict set dropped $number [lc::get $dropped $number 1]
        }
        my Disarm $ended
        if {![dict exists $stop only_block]} {
            set costs [lrange [lappend costs [expr {[clock milliseconds] - $start - $extra}]] end-14 end]
        }
    }

    # The median, because the first stop loads symbols and the program may work long between two others.
    method StopCost {} {
        return [expr {[llength $costs] ? [lindex [lsort -integer $costs] [expr {([llength $costs] - 1) / 2}]] : 0}]
    }

    # The milliseconds that are left once each site has had its first stop, with a margin.
    method Spare {} {
        return [expr {$deadline - [clock milliseconds] - [dict size $unseen] * [my StopCost] * 2}]
    }

    # The milliseconds that one site may use in this window.  Some time is held back, and more if the program launches
    # kernels, which start new windows.
    method Share {} {
        return [expr {[my Spare] / max(1, [dict size $armed]) / ([dict size $launches] ? 3 : 2)}]
    }

    method SiteAt {frame} {
        foreach number [lc::get $by_line [dict get $frame line]] {
            if {[lc::spot::is_at $frame [my Spot $number]]} {
                return $number
            }
        }
    }

    # Reads GROUP at the site NUMBER.  Returns whether the site needs more stops in this window.
    method Arrive {number group} {
        set site [dict get $sites $number]
        set warp [lc::warp_of $group]
        if {[dict get $warp first] eq ""} {
            lc::skip "the adapter does not number the host's threads"
        }
        if {[dict get $site launches] && ![dict get $group gpu]} {
            return [expr {[dict get $warp first] != 0 || [my Launch $number [dict get $group frame]]}]
        }
        if {[my IsOnGpu $site] && ![dict get $group gpu]} {
            my Rest $number
            return 0
        }
        set name [dict values [dict filter $warp key block first]]
        if {[dict get $group gpu] && $name ni [lc::get $followed $number]} {
            return 1
        }
        # If a line has code at several addresses of one function, one pass may stop twice, so counting ends.
        set place [list $number [dict get $group frame function]]
        set is_elsewhere [expr {[lc::get $addresses $place [dict get $group frame pc]] ne [dict get $group frame pc]}]
        if {$is_elsewhere && [dict get $site is_exact]} {
            return 0
        }
        dict set addresses $place [dict get $group frame pc]
        set highest 0
        set answers [my Answers $number $group]
        if {[dict exists $unseen $number]} {
            set last_news [clock milliseconds]
        }
        dict unset unseen $number
        foreach thread [dict get $group threads] {
            set index [lc::get [dict get $thread names] tid [dict get $warp first]]
            set key [list $number [dict get $warp block] $index]
            set pass [lc::get $passes $key 0]
            dict incr passes $key
            set highest [expr {max($highest, $pass)}]
            set visit [dict create {*}[dict filter $warp key block first width] thread $index window $window \
                pass $pass stop [expr {[incr stop_counts($key)] - 1}] function [dict get $group frame function]]
            dict lappend arrivals $number $visit
            if {[dict exists $answers $thread]} {
                dict lappend visits $number [dict replace $visit answers [dict get $answers $thread]]
            }
        }
        # Passes are paired in their order, so a lane that has missed one cannot be read at the next.
        set has_all [expr {[dict size $answers] == [llength [dict get $group threads]]}]
        return [expr {$has_all && $highest + 1 < [lc::judge::audit::most_passes]}]
    }

    # The answers at the site NUMBER by thread.  Two lanes of GROUP are read, and then as many as there is time for.
    method Answers {number group} {
        set rank $number
        set threads [lc::pluck thread [lsort -real -index 1 [lmap thread [dict get $group threads] {
            list rank [my SpreadEvenly [incr rank]] thread $thread
        }]]]
        set began [clock milliseconds]
        set answers [my Read $number $group [lrange $threads 0 1]]
        set between [clock milliseconds]
        # Next to a slow stop, more lanes cost little.
        set allowed [expr {max(2 * [my Share] - [lc::get $spent $number 0], $pace / 8)}]
        set count [expr {2 * $allowed / max(1, $between - $began)}]
        set answers [dict merge $answers [my Read $number $group [lrange $threads 2 [expr {1 + max(0, $count)}]]]]
        dict incr spent $number [expr {[clock milliseconds] - $between}]
        incr extra [expr {[clock milliseconds] - $between}]
        return $answers
    }

    method Read {number group threads} {
        if {![llength $threads]} {
            return
        }
        set reads [lmap value [dict get $sites $number values] {list value [dict get $value expression] 0}]
        set answers [$session debugger read [$session language] \
            [concat {*}[lmap thread $threads {list $thread [dict get $group frame] $reads}]]]
        return [concat {*}[lmap thread $threads own $answers {list $thread $own}]]
    }

    # Counts a kernel launch, and starts a new window at the same passes as src/audit/recorder/recorder.cpp.  Returns
    # whether later launches at this site can start more.
    method Launch {number frame} {
        set last_pass 16
        set pass [lc::get $launches $number 0]
        dict incr launches $number
        # A breakpoint on this line would also stop inside the lambda that starts there, so it moves to this address.
        if {$pass == 0 && [dict get $sites $number lambda]} {
            my Disarm $number
            my Arm $number [list address [dict get $frame pc]]
        }
        if {($pass & ($pass - 1)) == 0} {
            set window [expr {1 + ($last_pass + 1) * $number + $pass}]
            lassign {} followed crowded passes spent addresses
            # A site that has had a stop comes again only if there is time to spare for that, and a quarter in all.
            set spare [expr {[my Spare] - $budget / 4}]
            dict for {again why} $dropped {
                if {![dict exists $armed $again] && $why ne "astray" && ![dict get $sites $again launches]
                    && (![dict exists $visits $again] || [incr spare [expr {-2 * [my StopCost]}]] > 0)} {
                    my Arm $again [list line [my Spot $again]]
                }
            }
        }
        return [expr {$pass < $last_pass}]
    }
}
