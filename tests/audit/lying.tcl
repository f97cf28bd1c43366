# Tells an audit one lie at a time about values that it has read.  bench/audit-lies and lies.test use this.

namespace eval lying {
    variable liar [file join [file dirname [file normalize [info script]]] one-lie]
    variable kinds {"off by one" sign zero last-digit stale ahead neighbour garbage error}
    # In optimized code, only a value that the variable never has counts as a lie.
    variable optimized_kinds {"far above" "far below" garbage error}

    # Audits with the WORDS of a call, under a gdb that tells LIE.  Returns its status, output, reads and failures.
    proc audit {lanecheck words {lie {}}} {
        variable liar
        set folder [lc::process::temporary_folder]
        lc::text::write_file $folder/log ""
        set run [lc::process::run [list $lanecheck audit -o $folder/out --board host \
            --debugger [lc::text::shell_line [list $liar $folder/log {*}$lie --]] {*}$words] -ms 600000]
        set reads [lrange [split [lc::text::read_file $folder/log] \n] 0 end-1]
        set checks [lc::get [json::json2dict [lc::text::read_file $folder/out/results.json]] checks]
        lc::process::release $folder
        return [dict create status [dict get $run status] output [dict get $run output] reads $reads \
            failures [lc::filter check $checks {[dict get $check status] eq "FAIL"}]]
    }

    # The numbers that an honest audit reads, and the `alarms` that it raises.  An unset variable has no true value to
    # lie about.  It is told by a second build, in which the compiler fills such variables, and not by the audit.
    proc honest {lanecheck words {level {}}} {
        set runs [lmap more {{} -ftrivial-auto-var-init=pattern} {
            audit $lanecheck [list {*}$words -s COMPILER_FLAGS=[concat $level $more]]
        }]
        foreach read [dict get [lindex $runs 1] reads] {
            set is_set($read) 1
        }
        return [dict create alarms [lc::pluck output [lc::filter run $runs {[dict get $run status] ne "0"}]] \
            reads [lc::filter read [dict get [lindex $runs 0] reads] {
            [info exists is_set($read)] && [regexp {^-?\d[\d.e+-]*$} [lindex $read 2]]
        }]]
    }

    # A lie of KIND about one of READS, chosen at random, or nothing if none allows it.
    proc choose {kind reads} {
        for {set attempt 0} {$attempt < 200} {incr attempt} {
            set index [expr {int(rand() * [llength $reads])}]
            lassign [lindex $reads $index] line expression truth
            set lie [Lie $kind $reads $index]
            if {$lie ne "" && $lie != $truth} {
                return [list $line $expression $truth $lie]
            }
        }
    }

    proc Lie {kind reads index} {
        lassign [lindex $reads $index] line expression truth
        set passes [lmap at [lsearch -all -exact -index 0 $reads $line] {
            expr {[lindex $reads $at 1] eq $expression ? $at : [continue]}
        }]
        set pass [lsearch -exact $passes $index]
        set is_small [expr {abs($truth) < 1e6}]
        switch -- $kind {
            "off by one" {expr {$is_small || [string is entier $truth] ? $truth + 1 : ""}}
            "far above" {expr {$is_small ? $truth + 7654321 : ""}}
            "far below" {expr {$is_small ? $truth - 7654321 : ""}}
            sign {expr {-$truth}}
            zero {expr {0}}
            last-digit {expr {[string is entier $truth] ? $truth ^ 1 : $truth * (1 + 2.0 ** -21)}}
            stale {expr {$pass > 0 ? [lindex $reads [lindex $passes $pass-1] 2] : ""}}
            ahead {expr {$pass + 1 < [llength $passes] ? [lindex $reads [lindex $passes $pass+1] 2] : ""}}
            neighbour {lindex $reads $index+1 2}
            default {set kind}
        }
    }

    # What becomes of LIE: caught, missed, or untold if this sample has not come to it.
    proc outcome {lanecheck words lie} {
        set run [audit $lanecheck $words $lie]
        if {![llength [dict get $run reads]]} {
            return untold
        }
        set lines [lmap failure [dict get $run failures] {lc::get $failure line}]
        return [expr {[dict get $run status] eq "1" && [lindex $lie 0] in $lines ? "caught" : "missed"}]
    }
}
