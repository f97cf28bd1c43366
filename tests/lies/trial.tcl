# Runs scripts under one lie, and finds out where it was told and whether it was caught there.

package require json
source -encoding utf-8 [file join [file dirname [info script]] lies.tcl]

namespace eval trial {
    variable proxy [file join $::lc::root tests lies proxy]
    # A session that merely broke down has not seen through anything.
    variable breakdowns {crash garbage hang}
    # By lie, the scripts in which it leaves nothing that a check could see; docs/lies.md says why.
    variable traceless {
        missed-stop {gdb.simt/process-attach.exp gdb.simt/process-interrupt.exp gdb.defects/capture-line.exp}
        stale-value gdb.defects/else-arm.exp
        dropped-frame gdb.cuda/api-failures.exp
        cut-to-32-bits gdb.defects/half-dead-value.exp
    }

    # Runs `suite check` on BOARD into the folder OUT.  Returns the status, output, results, and
    # under "scripts" the outcome for each script in which the lie was told.
    proc run {lie board out arguments} {
        variable proxy
        lc::probe::require $board
        file mkdir $out
        set log [file join $out lies.log]
        lc::text::write_file $log ""
        set real [dict get [lc::probe::board $board] debugger command]
        # The debugger's server lies beside the real one, and not beside the proxy.
        set path [file dirname [lindex $real 0]]:$::env(PATH)
        set run [lc::process::run [list env LIE_LOG=$log PATH=$path $::lc::root/lib/suite check \
            --target_board=$board OUT=$out JSON=1 GDB=[lc::text::shell_line [list $proxy $lie {*}$real]] \
            {*}$arguments] -ms 7200000]
        set results [json::json2dict [lc::text::read_file [file join $out results.json]]]
        return [dict replace $run out $out results $results scripts [outcomes [lc::text::read_file $log] $results]]
    }

    # By script, a verdict (caught, missed or broken), the kinds of failure, and a remark.
    # A script has caught the lie only if each session that heard it has failed a check.
    proc outcomes {log results} {
        variable breakdowns
        lassign {} told trouble kinds outcomes
        foreach entry [split [string trim $log] \n] {
            lassign $entry event folder detail
            regexp {.*/lanecheck-runs/[^/]+/(.*)/sessions/(\d+)} $folder - script session
            if {$event eq "crashed"} {
                dict set trouble $script "the proxy crashed: $detail"
            }
            if {![dict exists $told $script $session]} {
                dict set told $script $session $detail
            }
        }
        foreach check [dict get $results checks] {
            set script [dict get $check script]
            set kind [lc::get $check kind]
            if {[dict get $check status] eq "FAIL" && $kind ni $breakdowns} {
                # As in the log, a rerun counts with the session that it repeats.
                dict lappend kinds [list $script [lindex [split [file tail [lc::get $check session]] -] 0]] $kind
            }
        }
        # A Tcl error is a problem of the run, which does not always say in which script.
        set problems [lmap problem [dict get $results problems] {dict get $problem message}]
        dict for {script sessions} $told {
            set outcome {verdict caught kinds {} remark ""}
            dict for {session detail} $sessions {
                set own [lc::get $kinds [list $script $session]]
                dict set outcome kinds [lsort -unique [concat [dict get $outcome kinds] $own]]
                if {![llength $own]} {
                    set outcome [dict replace $outcome verdict missed remark "session $session: $detail"]
                }
            }
            if {[dict exists $trouble $script] || [llength $problems]} {
                dict set outcome verdict broken
                dict set outcome remark [lc::get $trouble $script [lindex $problems 0]]
            }
            dict set outcomes $script $outcome
        }
        return $outcomes
    }

    # The scripts of the honest RUN that give LIE an occasion.
    proc occasions {lie run} {
        variable traceless
        set scripts {}
        foreach session [dict get $run results sessions] {
            set script [dict get $session script]
            # Optimized code is allowed to lose any value.
            if {($lie eq "optimized-out" && [dict get $session level] ne "") || $script in [lc::get $traceless $lie]} {
                continue
            }
            set transcript [file join [dict get $run out] [dict get $session transcript]]
            if {[regexp [dict get $::lies::table $lie occasion] [lc::text::read_file $transcript]]} {
                lappend scripts $script
            }
        }
        return [lsort -unique $scripts]
    }
}
