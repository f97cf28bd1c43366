# Faults and hangs whose place is known by construction.  These checks hold in optimized code too.

namespace eval lc::api {
    # The truth, as judge/ending/faults.tcl describes it, of a thread at the line WHERE that has come there by CALLS.
    proc truth_of {where calls functions} {
        set spots [lmap place [list $where {*}$calls] {spot $place}]
        if {[llength $functions] ni [list 0 [llength $spots]]} {
            lc::bad_input "-functions names the function of the line, and that of each of -calls"
        }
        return [dict create spots $spots labels [lmap spot $spots {label $spot}] \
            {*}[expr {[llength $functions] ? [list functions $functions] : {}}]]
    }

    # Those of FRAMES that lie in the test's own files, each with its `label` and `spot`.
    proc own_frames {frames} {
        set own {}
        set files [dict keys [session sources files]]
        foreach frame $frames {
            foreach file [lrange [lc::filter file $files {[lc::spot::is_in_file $frame $file]}] 0 0] {
                set spot [list $file [dict get $frame line]]
                lappend own [dict replace $frame label [label $spot] spot $spot]
            }
        }
        if {[llength $own] && [dict exists [lindex $frames end] has_lost_callers]} {
            lset own end [dict replace [lindex $own end] has_lost_callers 1]
        }
        return $own
    }

    # FRAMES, which should start at SPOT.  If they do not, the first has a clue from the line table.
    proc with_line_clue {frames spot} {
        set first [lindex $frames 0]
        if {[lc::get $first pc] eq "" || [lc::spot::is_at $first $spot]} {
            return $frames
        }
        set line [lc::get [debugger line_entry [dict get $first pc]] line]
        set clue [lc::clues::of_table_line $line [dict get $first line] [lindex $spot 1]]
        return [lset frames 0 [dict replace $first clues [list $clue]]]
    }

    # FRAMES of a warp that has run on past its fault, cut where they may be those of another call of the same function.
    proc SureFrames {frames spots} {
        foreach frame $frames spot $spots {
            if {$frame eq "" || $spot eq "" || ![lc::spot::is_at $frame $spot]} {
                break
            }
            incr last
            set callee $frame
        }
        if {
            $frame ne "" && [info exists last] && $last < [llength $spots] && ![dict exists $callee has_no_level]
            && [dict get $frame spot] ni $spots
            && [MayCall [dict get $frame spot] [[session language] function_name [dict get $callee function]]]
        } {
            return [lreplace $frames $last-1 end [dict replace $callee has_lost_callers 1]]
        }
        return $frames
    }

    # Whether the line at SPOT calls FUNCTION, or has a call that may, as the source takes the function's address.
    proc MayCall {spot function} {
        set code [session sources files [lindex $spot 0] scanned code]
        set name [regsub -all {\W} [regsub {.*::} $function ""] .]
        set called [expr {[regexp "\\m$name\\M(?!\\s*\[(<\])" [join $code]] ? {\w} : "\\m$name\\M.*"}]
        return [regexp "$called\\(" [lindex $code [lindex $spot 1]-1]]
    }

    # FRAMES with what a diagnosis needs, if they are not at SPOTS: whether each one's line `is_inlined` into another
    # function, and whether its address `follows_no_call`.
    proc WithStackClues {frames spots} {
        if {
            ![lc::setting DIAGNOSE] || ![holds live] || [llength $spots] < 2
            || [lrange [lc::pluck spot $frames] 0 [llength $spots]-1] eq $spots
        } {
            return $frames
        }
        lmap frame $frames {
            set spot [dict get $frame spot]
            set case [dict replace [lc::libclang::facts [session] $spot] spot $spot]
            set function [[session language] function_name [dict get $frame function]]
            set is_caller [expr {[dict get $frame pc] ne [dict get [lindex $frames 0] pc]}]
            dict replace $frame follows_no_call [expr {$is_caller && [debugger follows_no_call [dict get $frame pc]]}] \
                is_inlined [lc::clues::is_foreign_to $case $function]
        }
    }

    # Over DAP, a GPU's debugger tells neither the kind of a fault in a core, nor where any fault was triggered.
    proc require_fault_details {} {
        if {[session via] eq "dap" && [session board lanes]} {
            lc::lack "DAP does not tell where a GPU's fault was triggered"
        }
    }

    # Judges STOP by TRUTH.  The thread comes first, because a wrong one may have no stack to ask for.
    proc judge_fault {truth stop is_precise} {
        set spot [lindex [dict get $truth spots] 0]
        set sight [dict create stop $stop frames {} stack {}]
        set is_stopped [expr {[dict get $stop reason] eq "signal" && ![dict get $stop ended]}]
        set groups [expr {$is_stopped ? [list [set group [debugger focused_group]]] : {}}]
        if {$is_stopped && [dict get $group gpu]} {
            set sight [dict replace $sight names [dict get $group focus names] kernel [debugger kernel_in_focus]]
        }
        set facts [dict replace [facts $spot {*}$groups] subject fault]
        set imprecise [debugger imprecise_parts $stop $is_precise]
        set aspects [lc::judge::fault::of_stop $truth $sight [session language]]
        CheckAspects $aspects $imprecise $facts
        session set spot $spot
        session set position [expr {$is_stopped ? "fault" : "missed fault"}]
        if {$is_stopped} {
            try {
                set stack [lc::observe::frames [session] [list threads [list [dict get $group focus]]] {stack 0}]
            } trap {LANECHECK ABORT refused} {message options} {
                if {"[lc::get $aspects block][lc::get $aspects warp]" eq ""} {
                    return -options $options $message
                }
                return [unchecked UNTESTED "fault: line" "the fault is given to a thread that does not exist" $facts]
            }
            set frames [own_frames [set all [debugger fault_stack $stop]]]
            if {"frame" in $imprecise && [lc::get [lindex $all 0] pc] != [lc::get [lindex $stack 0] pc]} {
                set frames [SureFrames $frames [dict get $truth spots]]
            }
            dict set sight starts_in_library [expr {[llength $all] && ![llength [own_frames [lrange $all 0 0]]]}]
            dict set sight frames [with_line_clue [WithStackClues $frames [dict get $truth spots]] $spot]
            dict set sight stack [with_line_clue [own_frames $stack] $spot]
        }
        if {[dict get $stop reason] eq "signal"} {
            CheckAspects [lc::judge::fault::of_place $truth $sight [session language]] $imprecise $facts
        }
    }

    # Those of ASPECTS that are IMPRECISE are only measured.
    proc CheckAspects {aspects imprecise facts} {
        dict for {aspect failure} $aspects {
            if {$aspect in $imprecise} {
                Measure $aspect $failure
                continue
            }
            check [expr {$aspect eq "is reported" ? "fault $aspect" : "fault: $aspect"}] \
                [expr {$failure eq "" ? {} : [dict replace $failure route [list {*}[session route] stack]]}] $facts
        }
    }

    proc Measure {aspect failure} {
        lc::journal::add [dict create type session_additions measures [list [dict create aspect $aspect \
            name [lc::report::full_name "fault: $aspect"] is_exact [expr {$failure eq ""}] \
            {*}[dict filter $failure key expected seen]]]]
    }

    # Judges STOP, at which a run should have met the fault that TRUTH describes.
    proc judge_run {truth stop is_precise} {
        set facts [facts [lindex [dict get $truth spots] 0]]
        if {[dict get $stop reason] eq "exit"} {
            require_start {}
            set alone [dict get [session run_alone] status]
            if {$alone eq "0" && [dict get $stop status] == 0} {
                return [unchecked UNTESTED "fault is reported" "with no debugger, the fault has no effect either" \
                    $facts]
            }
            set failure [lc::judge::changed_outcome $stop $alone]
            check "ends as it does alone" \
                [expr {$failure eq "" ? {} : [dict replace $failure clues [lc::judge::fault::loss_clues $truth]]}] \
                [dict replace $facts subject ending]
        }
        judge_fault $truth $stop $is_precise
    }

    # Has the program commit the LC_FAULT on each of LINES in turn.  See include/lanecheck/planted.h.
    proc check_planted_faults {lines} {
        require_fault_details
        set environment [session options -env]
        foreach line $lines {
            session restart
            if {[llength $lines] > 1} {
                session set options -env [list {*}$environment LANECHECK_FAULT=$line]
                session load_program
            }
            session set route run
            set stop [session proceed]
            with_test_prefix [label [spot $line]] {
                if {[set truth [Announced $line]] ne ""} {
                    judge_run $truth $stop 0
                } elseif {[lc::get $stop status] eq "0"} {
                    unchecked UNTESTED "fault is reported" "no thread passes this line" [facts [spot $line]]
                } else {
                    check_exit $stop 0
                }
            }
        }
    }

    # The truth of the fault at LINE, if the program has announced that.
    proc Announced {line} {
        if {
            ![regexp -line "^lc-fault $line (\\d+) (\\d+) (\\w+) (\\w+)" [session printed] - block thread trail \
                kernel]
        } {
            return
        }
        set calls {}
        for {set trail [scan $trail %llx]} {$trail} {set trail [expr {$trail >> 16}]} {
            lappend calls [expr {$trail & 0xffff}]
        }
        set on_gpu [expr {[session spec model] eq "simt" ? [list kernel $kernel block $block thread $thread] : {}}]
        set code [lindex [session sources files [lindex [spot $line] 0] scanned code] $line-1]
        return [dict replace [truth_of $line $calls {}] fault illegal-address {*}$on_gpu \
            is_store [regexp {LC_FAULT\s*\(\s*store} $code]]
    }

    # The same from the core that the driver writes, which has the EXTENT whole or lightweight.
    proc open_fault_core {truth extent} {
        set facts [dict replace [facts [lindex [dict get $truth spots] 0]] subject fault]
        lassign [runner fault_core [session] $extent] core failure
        if {[holds live]} {
            check "core is written" $failure [dict replace $facts routine 1]
        }
        if {$failure eq ""} {
            session open_core $core
            session set route [list [list core [file tail $core]]]
            judge_fault $truth [debugger fault_in_core] 0
        }
    }
}

# check_fault FAULT -at WHERE ?OPTION VALUE ...?: docs/release-builds.md has the options.
proc check_fault {fault args} {
    set options [lc::options {-at "" -calls {} -functions {} -kernel "" -thread {} -core "" -precise 0} $args]
    dict with options {}
    lc::require_one_of -core ${-core} {whole lightweight}
    if {${-at} eq "" || ![regexp {^(?:\d+ \d+)?$} ${-thread}]} {
        lc::bad_input "check_fault needs -at WHERE, and its -thread takes a block and a thread"
    }
    lc::api::require_fault_details
    set truth [dict replace [lc::api::truth_of ${-at} ${-calls} ${-functions}] fault $fault]
    foreach key {kernel block thread} value [list ${-kernel} {*}${-thread}] {
        expr {$value eq "" ? "" : [dict set truth $key $value]}
    }
    if {${-core} ne ""} {
        return [lc::api::open_fault_core $truth ${-core}]
    }
    foreach command [expr {${-precise} ? [debugger precise_fault_commands [lc::api::spot ${-at}]] : {}}] {
        debugger_command $command
    }
    lc::api::session add_to_route [expr {[lc::api::session running] ? "continue" : "run"}]
    lc::api::judge_run $truth [proceed] ${-precise}
}

# Each warp with a thread for which FORMULA holds stands at WHERE.  The options are check_fault's -calls and -functions.
proc check_waiting {where formula args} {
    set options [lc::options {-calls {} -functions {}} $args]
    set truth [lc::api::truth_of $where {*}[dict values $options]]
    set formula [lc::api::formula $formula]
    set groups [lc::filter group [debugger all_groups] {
        1 in [lmap thread [dict get $group threads] {lc::formula::holds $formula [dict get $thread names]}]
    }]
    set failure [expr {
        [llength $groups] ? {} : [lc::judge::failure "wrong lanes" [dict get $formula text] \
            "no such warp"]
    }]
    set sightings {}
    foreach group $groups {
        set frames [lc::api::own_frames [lc::observe::frames [lc::api::session] $group {stack 0}]]
        set frames [lc::api::with_line_clue $frames [lindex [dict get $truth spots] 0]]
        if {[set own [lc::judge::fault::waiting $truth $frames [lc::api::session language]]] ne ""} {
            lappend sightings [dict filter $own key kind expected seen]
            set route [list {*}[lc::api::session route] [list focus [lindex [dict get $group threads] 0]] stack]
            set failure [dict replace $own sightings $sightings route $route]
        }
    }
    set spot [lindex [dict get $truth spots] 0]
    lc::api::check "warps wait at [lc::api::label $spot]" $failure \
        [dict replace [lc::api::facts $spot {*}$groups] subject fault]
}
