# Judges what was observed at one line.  Like all of this layer, it is a function of its arguments.
#
# A case is one dictionary of all that a judge may know:
#   from the plan       spot, label (for checks' names), facts (for their records), side, launch, checks,
#                       and perhaps waiting_checks, for which there are then waiting_visits
#   from observing      visits, strays (other places at which the line's breakpoint stopped), has_code,
#                       and extent: a whole "run", the "warps" in focus, one "moment", or "code" alone
#                       For a line with no stop, causes: sentences on what is known of why
#   from the program    record, its own account of what happened, and whether it has faulted
#   from the session    optimized, allow, expects_device, evidence, language, route (the actions that
#                       led there), and is_users: the test is not the suite's, so it may have mistakes
#
# A visit is one thread's stop at the line: thread, group, hit (its earlier passes), stop (the line's
# earlier stops), and answers and storage, by check name.  With `times`, it stands for so many of its thread's visits,
# all of which were right.  On a line with loop indices, the case's `unlisted` has the number of right visits that are
# not in its list, by tuple of indices.  A visit's `unlisted_passes` says how many of its own tuple's came before it.
#
# A failure has a kind, expected and seen, and where they apply its block, thread, pass and counts, and a route that
# leads to it.  Its message is for people, and no code reads it.  A result is a name and a status, with the subject
# that was checked, the facts and any failure.  docs/results.md describes these fields.

namespace eval lc::judge {
    proc result {name failure {facts {}}} {
        return [dict merge $facts $failure [dict create name $name status [expr {$failure eq "" ? "PASS" : "FAIL"}]]]
    }

    proc unchecked {status name reason {facts {}}} {
        return [dict replace $facts name $name status $status message $reason]
    }

    proc failure {kind expected seen args} {
        return [dict create kind $kind expected $expected seen $seen message "expected $expected, saw $seen" {*}$args]
    }

    # The results of CASE.
    proc line {case} {
        if {[dict exists $case waiting_checks]} {
            set active [dict remove $case waiting_checks waiting_visits]
            return [concat [line $active] [Waiting $active [dict get $case waiting_checks] \
                [lc::get $case waiting_visits]]]
        }
        set visits [dict get $case visits]
        if {[has_cached_answers $visits]} {
            return [with_cached_answers $case]
        }
        dict set case facts [dict merge [dict get $case facts] [evidence $case [lc::pluck group $visits]]]
        switch -- [dict get $case extent] {
            run {return [Stops $case]}
            moment {return [Moment $case]}
            code {return [Code $case]}
            warps {return [lmap check [dict values [dict get $case checks]] {OneCheck $check $case}]}
        }
    }

    # The results of CHECKS, which speak of the lanes that wait while those of CASE stop.  These have the VISITS.
    proc Waiting {case checks visits} {
        set first [lindex [dict get $case visits] 0]
        set case [dict replace $case checks $checks visits $visits extent warps]
        dict lappend case route [list reach [dict get $case spot] [lc::get $first thread] 0]
        if {[llength $visits]} {
            return [line $case]
        }
        set failure [failure "wrong lanes" "lanes that wait" none {*}[expr {$first eq "" ? {follows 1} : {}}]]
        lmap name [dict keys $checks] {Result $case $name $failure}
    }

    proc Stops {case} {
        set checks [dict values [dict get $case checks]]
        if {[set forbidding [forbidding $case]] ne ""} {
            return [list [OneCheck $forbidding $case]]
        }
        set reached [Reached $case]
        set is_empty [expr {![llength [dict get $case visits]]}]
        if {[is_moot $case]} {
            return [list [Unchecked UNTESTED $case reached "the program never passed this witness"]]
        }
        set case [enriched $case]
        if {[set reason [unpaired $case $reached]] ne ""} {
            return [list [Unchecked UNTESTED $case reached $reason]]
        }
        # To reach a line is only the first step of its checks, so that alone does not make a run pass.
        set result [Result $case reached [with_route $reached $case ""]]
        set results [lmap check $checks {
            expr {
                $is_empty ? [Result $case [dict get $check name] [dict replace $reached follows 1]]
                : [OneCheck $check $case]
            }
        }]
        return [list [dict replace $result routine [expr {[llength $checks] > 0}]] \
            {*}[with_consequences $results $case]]
    }

    # CASE with what its checks add to the visits for one another.
    proc enriched {case} {
        foreach check [possible_checks $case] {
            set case [[lc::kind::of $check] enrich $check $case]
        }
        return $case
    }

    # Whether no thread has stopped, and the program's own record says that none came to the line.
    proc is_moot {case} {
        set checks [dict values [dict get $case checks]]
        return [expr {
            ![llength [dict get $case visits]] && [llength $checks]
            && 0 ni [lmap check $checks {[lc::kind::of $check] is_moot $check $case}]
        }]
    }

    # A core shows where threads stand now, and nothing of how they came there.
    proc Moment {case} {
        if {![llength [dict get $case visits]] && ![dict exists $case elsewhere]} {
            return [list [Unchecked UNTESTED $case reached "no thread stands at this line in the core"]]
        }
        set results {}
        dict for {name check} [dict get $case checks] {
            if {[llength [dict get $case visits]] && [[lc::kind::of $check] needs_history $check]} {
                lappend results [Unchecked UNTESTED $case $name "a core does not show earlier passes"]
                dict unset case checks $name
            }
        }
        return [concat $results [Stops $case]]
    }

    # Where nothing runs, all that can be seen is whether the line has code.
    proc Code {case} {
        set spot [dict get $case spot]
        set forbidden [expr {[forbidding $case] ne ""}]
        if {[dict get $case has_code]} {
            lappend results [Result $case "has code" {}]
        } elseif {[dict get $case optimized] || $forbidden} {
            lappend results [Unchecked UNTESTED $case "has code" "the compiler may leave this line no code"]
        } else {
            lappend results [Result $case "has code" [failure "wrong line" "code for line [lindex $spot 1]" \
                "no code" message "the line table has no code for this line" route [list [list line $spot]]]]
        }
        if {[dict size [dict get $case checks]] > $forbidden} {
            lappend results [Unchecked UNSUPPORTED $case checks "needs a running program"]
        }
        return $results
    }

    # The check of CASE that no thread stops, if it has one.
    proc forbidding {case} {
        return [lindex [lc::filter check [dict values [dict get $case checks]] {
            [[lc::kind::of $check] forbids_stops]
        }] 0]
    }

    proc Result {case name failure} {
        return [result "[dict get $case label]: $name" $failure [Facts $case $name]]
    }

    # Those results of a line that are of no check say whether a breakpoint works there.
    proc Facts {case name} {
        set check [lc::get [dict get $case checks] $name]
        return [dict replace [dict get $case facts] check $name \
            subject [expr {$check eq "" ? "breakpoint" : [[lc::kind::of $check] subject]}] \
            {*}[expr {[dict exists $check site] ? {witnessed 1} : {}}]]
    }

    proc Unchecked {status case name reason} {
        return [unchecked $status "[dict get $case label]: $name" $reason [Facts $case $name]]
    }

    # Whether CHECK needs lanes, which the debugger does not tell apart in GROUP.
    proc is_beyond {group check} {
        return [expr {[dict exists $group laneless] && [[lc::kind::of $check] needs_lanes $check]}]
    }

    proc possible_checks {case} {
        set group [lc::get [lindex [dict get $case visits] 0] group]
        return [lc::filter check [dict values [dict get $case checks]] {![is_beyond $group $check]}]
    }

    proc OneCheck {check case} {
        set name [dict get $check name]
        set first [lindex [dict get $case visits] 0]
        if {[is_beyond [lc::get $first group] $check]} {
            return [dict replace [Unchecked UNSUPPORTED $case $name [dict get $first group laneless]] lacking 1]
        }
        set outcome [forgiven $check $case [lc::located [lc::get $check origin] {Outcome $check $case}]]
        dict set case facts [dict merge [dict get $case facts] [dict filter $outcome key reads unavailable]]
        if {[dict exists $outcome reads] && [dict exists $case fresh $name]} {
            dict set case facts fresh [dict get $case fresh $name]
        }
        dict for {status reason} [dict filter $outcome key untested unsupported] {
            return [dict replace [Unchecked [string toupper $status] $case $name $reason] \
                {*}[expr {$status eq "unsupported" ? {lacking 1} : {}}]]
        }
        return [Result $case $name [dict remove $outcome reads unavailable]]
    }

    # A formula such as {30, 40}[hit] need not work for a stop that should never have come.
    proc Outcome {check case} {
        try {
            return [[lc::kind::of $check] judge $check $case]
        } trap {LANECHECK BAD_INPUT} {message options} {
            if {[catch {miscount $case} failure] || $failure eq ""} {
                return -options $options $message
            }
            return [dict replace $failure follows 1]
        }
    }

    proc Reached {case} {
        set line [lindex [dict get $case spot] 1]
        if {[set strays [join [dict get $case strays] ", "]] ne ""} {
            return [failure "wrong line" "line $line" $strays message [expr {
                [dict get $case has_code] ? "this line's breakpoint stopped at $strays"
                : "the debugger finds no code for this line, and moved its breakpoint to $strays"
            }]]
        }
        if {[dict exists $case elsewhere]} {
            return [failure "not reached" "threads at line $line" [dict get $case elsewhere] \
                message "the threads stand at [dict get $case elsewhere]"]
        }
        if {![llength [dict get $case visits]]} {
            return [failure "not reached" "a stop" "no stop" \
                message [join [list "no thread stopped at this line" {*}[lc::get $case causes]] "; "]]
        }
        set sides [lc::pluck device [lc::pluck group [dict get $case visits]]]
        if {[dict get $case side] eq "device" && 0 in $sides && [dict get $case expects_device]} {
            return [host_fallback]
        }
        if {[dict get $case side] eq "host" && 1 in $sides} {
            return [failure "wrong side" "a stop on the host" "a stop on the device" \
                message "this line ran on the device"]
        }
    }

    proc host_fallback {} {
        return [failure "host fallback" "a stop on the device" "a stop on the host" \
            message "the code ran on the host, not on the device"]
    }

    # Stops of GROUPS that are all on the host are no GPU result, whatever the board.
    proc evidence {case groups} {
        if {[dict get $case evidence] in {live emulated} && [llength $groups] && 1 ni [lc::pluck gpu $groups]} {
            return {evidence host}
        }
    }

    # FAILURE with the actions that lead to VISIT, or to the line if that is empty, and then do ACTIONS.
    proc with_route {failure case visit args} {
        if {$failure eq ""} {
            return
        }
        set route [dict get $case route]
        set is_on_host [expr {1 ni [lmap own [dict get $case visits] {dict get $own group gpu}]}]
        if {[dict get $case extent] eq "run" && $is_on_host && [dict get $failure kind] eq "wrong count"} {
            return [dict replace $failure route [list {*}$route [list count [dict get $case spot]]]]
        } elseif {[dict get $case extent] eq "run" && $args eq "lanes" && [dict exists $failure counts own]} {
            return [dict replace $failure route [list {*}$route [list tally [dict get $case spot] \
                [dict get $visit thread] [list [dict get $failure block] [dict get $failure thread]]]]]
        } elseif {[dict get $case extent] eq "run"} {
            lappend route [list reach [dict get $case spot] [lc::get $visit thread] [lc::get $visit hit 0]]
        } elseif {$visit ne "" && [dict get $visit group gpu]} {
            lappend route [list focus [dict get $visit thread]] \
                [list up [lc::get [dict get $visit group] library_frames 0]]
        }
        return [dict replace $failure route [concat $route $args]]
    }
}
