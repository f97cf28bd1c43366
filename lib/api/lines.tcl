# `at`, and the check_ procedures of the kinds in checks/.
#
# Inside `at`, a check speaks of every thread that will stop at the line, and waits for run_through.
# After `run_to` or a step, it is judged at once on the lanes that stand with the focus.

namespace eval lc::api {
    # The spot of the `at` block that is open, and the directive that is being carried out, if any.
    variable open_spot ""
    variable origin {}
    # Whether a `waiting` block is open.
    variable is_waiting 0

    # Carries out a call of the procedure of KIND.
    proc add_checks {kind args} {
        variable open_spot
        variable origin
        if {$open_spot eq "" && ![$kind works_in_focus]} {
            lc::bad_input "[$kind procedure] belongs inside an at block"
        }
        foreach check [$kind make [scope] {*}$args] {
            # A command, an assignment and a call may all change the program.
            lassign [lc::get $check read] sort text
            if {$sort eq "command" || ($sort eq "value" && [regexp {[^=!<>]=[^=]|\+\+|--|\w\(} $text])} {
                session set is_steered 1
            }
            if {$open_spot eq ""} {
                JudgeInFocus $check
                continue
            }
            if {$::lc::api::is_waiting} {
                dict set check name [set name "waiting lanes: [dict get $check name]"]
                session set lines $open_spot waiting_checks $name $check
                continue
            }
            if {[session lines $open_spot sample] ne "" && ([$kind counts_stops] || [dict exists $check defines])} {
                lc::bad_input "a line with a sample cannot have a check that counts stops" $origin
            }
            set taken [session lines $open_spot checks]
            set name [dict get $check name]
            set forbidding [lmap other [list $check {*}[dict values $taken]] {[lc::kind::of $other] forbids_stops}]
            if {0 in $forbidding && 1 in $forbidding} {
                lc::bad_input "[label $open_spot] must never be reached, so it can have no other check"
            }
            if {[dict exists $taken $name] && [dict exists $check once]} {
                continue
            }
            # A directive cannot be given a name of its own, so a second like it is numbered.
            for {set again 2} {$origin ne "" && [dict exists $taken $name]} {incr again} {
                set name "[dict get $check name] #$again"
            }
            if {[dict exists $taken $name]} {
                lc::bad_input "duplicate check name: [label $open_spot]: $name"
            }
            session set lines $open_spot checks $name \
                [WithLocation [label $open_spot] [dict replace $check name $name origin $origin]]
        }
    }

    # CHECK, at the place called LABEL, and if a defect record asks for it, the wish for its value's location.
    proc WithLocation {label check} {
        if {
            [lindex [lc::get $check read] 0] eq "value"
            && [lc::report::needs_location "$label: [dict get $check name]"]
        } {
            dict set check needs_location 1
        }
        return $check
    }

    # What a check may refer to here; see judge/kind.tcl.
    proc scope {} {
        variable open_spot
        set checks [expr {$open_spot eq "" ? {} : [dict values [session lines $open_spot checks]]}]
        return [dict create lanes [board lanes] names [lc::kind::names [board lanes] $checks] \
            sources [session sources] spot $open_spot]
    }

    proc formula {text} {
        return [expr {$text eq "" ? "" : [lc::formula::parse $text [dict get [scope] names]]}]
    }

    proc new_line {spot} {
        return [dict create spot $spot checks {} sample {} launch [session options -launch] \
            side [expr {[session is_user_file] ? "any" : "device"}]]
    }

    # The case, as judge/line.tcl describes it, of LINE and what was OBSERVED there.
    proc case_of {line observed} {
        set spot [dict get $line spot]
        return [dict merge [session rules_at $spot] $line [list label [label $spot] facts [facts $spot]] $observed]
    }

    proc JudgeInFocus {check} {
        need_position "a check needs an at block around it, or run_to before it"
        set checks [dict create [dict get $check name] [WithLocation [session position] $check]]
        report [lc::judge::line [dict replace [case_of [new_line [session spot]] \
            [lc::observe::in_focus [session] $checks]] checks $checks label [session position]]]
    }

    # After a fault that never came, which has failed already, there is no program left to check.
    proc need_program {} {
        if {[session position] eq "missed fault"} {
            throw {LANECHECK LOST} fault
        }
    }

    proc need_position {complaint} {
        need_program
        if {[session position] eq ""} {
            lc::bad_input $complaint
        }
    }

    dict for {procedure kind} [lc::kind::by procedure] {
        interp alias {} ::$procedure {} ::lc::api::add_checks $kind
    }
    unset procedure kind
}

# at WHERE ?-side device|host|any? ?-launch {BLOCKS THREADS}? ?-sample TEXT? BODY
proc at {where args} {
    set spot [lc::api::spot $where]
    set line [lc::get [lc::api::session lines] $spot [lc::api::new_line $spot]]
    set options [lc::options [list -side [dict get $line side] -launch [dict get $line launch] -sample ""] \
        [lrange $args 0 end-1]]
    lassign [dict values $options] side launch sample
    if {$sample ne ""} {
        if {[dict size [dict get $line checks]]} {
            lc::bad_input "-sample belongs to a line's first at block"
        }
        dict set line sample [lc::sample::parse $sample]
    }
    lc::require_one_of -side [list $side] {device host any}
    if {[lc::api::session options -mode] eq "cli"} {
        lc::bad_input "at needs a session over MI, and this one has -mode cli"
    }
    lc::api::session set lines $spot [dict replace $line side $side launch $launch]
    set ::lc::api::open_spot $spot
    try {
        uplevel 1 [lindex $args end]
    } finally {
        set ::lc::api::open_spot ""
    }
}

# Inside `at`, the checks of BODY speak of the lanes that wait while the others of their warp stop at the line.
proc waiting {body} {
    if {$::lc::api::open_spot eq ""} {
        lc::bad_input "waiting belongs inside an at block"
    }
    set ::lc::api::is_waiting 1
    try {
        uplevel 1 $body
    } finally {
        set ::lc::api::is_waiting 0
    }
}

proc never {where} {
    at $where check_never
}

# Holds the debugger against the program's own record at every LC_WITNESS.  The options are at's.
proc check_witness {args} {
    dict for {file parsed} [lc::api::session sources files] {
        foreach site [dict get $parsed witnesses] {
            at [list $file [dict get $site line]] {*}$args {lc::api::add_checks ::lc::kinds::witnessed_stops $site}
        }
    }
    if {![info exists site]} {
        lc::bad_input "check_witness: the program has no LC_WITNESS"
    }
}

# check_lanes for a parallel region, with a FORMULA over OpenMP's "team" and "thread".  Where a
# thread is a whole warp, all its lanes must be there.  A board with no lanes has nothing to check.
proc check_threads {formula} {
    if {[holds lanes]} {
        set formula [regsub -all {\mteam\M} $formula bid]
        check_lanes [regsub -all {\mthread\M} $formula [expr {[holds thread_is_warp] ? "(tid / width)" : "tid"}]]
    }
}

# The debugger reads the initialized global EXPRESSION as FORMULA's value, with no thread in focus.
proc check_constant {expression formula} {
    set read [list value $expression 0]
    set answer [lindex [debugger read [lc::api::session language] [list {select {}} {} [list $read]]] 0 0]
    set mismatch [lc::judge::value_mismatch [lc::formula::value [lc::formula::parse $formula {}] {}] $answer]
    lc::api::check "constant $expression" \
        [expr {$mismatch eq "" ? {} : [lc::judge::failure {*}$mismatch expression $expression route [list $read]]}] \
        [dict create subject value file [lc::api::session spec source]]
}
