# The sources of a bug report, which need nothing of the kit: no directive, and none of its headers.

namespace eval lc::bundle::plain {
    # The rows of FILE, which belongs to the source MAIN, without directives.  reduce/one-file.tcl describes rows.
    proc rows {main file} {
        set lines [lc::reduce::one_file::without_comments $main {\mlc-|NOLINT|lanecheck} $file]
        set rows [lmap text $lines before [split [lc::text::read_file $file] \n] {
            incr number
            expr {$text eq "" && ![string is space $before] ? [continue] : [list $file $number $text]}
        }]
        return [lrange $rows [lsearch -index 2 -regexp $rows {\S}] \
            [lindex [lsearch -all -index 2 -regexp $rows {\S}] end]]
    }

    # The rows of SOURCE with what it uses of its HEADERS.  CALL is the build.  If IS_SHORT, the witness records
    # nothing, and the kit's names lose their prefixes.
    proc merged_rows {call source headers is_short} {
        if {$is_short} {
            set folder [file join $::lc::root lib bundle plain]
            dict set call options [linsert [dict get $call options] 0 [list -I $folder]]
            lappend headers $folder/lanecheck/witness.h
        }
        set rows [lc::reduce::one_file::rows $call $source $headers [list [namespace current]::Lines $source]]
        set rows [lc::filter row $rows {![string is space [lindex $row 2]]}]
        if {$is_short} {
            set rows [Shortened $rows [expr {[lc::flags::family $call] eq "hipcc" ? "hip" : "cuda"}]]
        }
        set gone [lc::reduce::cuts::pruning [lmap row $rows {lindex $row 2}] $source]
        set index -1
        return [lmap row $rows {
            set is_repeated [expr {[regexp {^#include} [lindex $row 2]] && [incr included([lindex $row 2])] > 1}]
            expr {
                ([dict exists $gone [incr index]] || $is_repeated) && [lindex $row 0] ne $source
                ? [continue] : [Renamed $row $is_short]
            }
        }]
    }

    proc Lines {source file} {
        return [lc::reduce::one_file::without_comments $source \
            [expr {$file eq $source ? {\mlc-|NOLINT|lanecheck} : "."}] $file]
    }

    # ROWS without the kit's namespace, and with the calls of the run-time library that start with PREFIX spelled out.
    proc Shortened {rows prefix} {
        set lines [lmap row $rows {lindex $row 2}]
        foreach unit [lsearch -all -inline -index 5 -glob [lc::reduce::units::of $lines x.cpp] "namespace lanecheck*"] {
            lset rows [expr {
                [lindex [dict get $unit arms] 0 0] eq ""
                ? [dict get $unit first] : [lindex [dict get $unit arms] 0 0] - 1
            }] 2 ""
            lset rows [dict get $unit last] 2 ""
        }
        lmap row [lc::filter row $rows {![regexp {^$|^#define LC_(?:API|WITNESS)\M} [lindex $row 2]]}] {
            lreplace $row 2 2 [regsub -all {LC_API\((\w+)\)} \
                [regsub -all {(?:::)?lanecheck::} [string map {LC_WITNESS use} [lindex $row 2]] ""] $prefix\\1]
        }
    }

    proc Renamed {row is_short} {
        return [lreplace $row 2 2 [string map [list lanecheck helper lc- "" LANECHECK_ "" LC_ \
            [expr {$is_short ? "" : "HELPER_"}]] [lindex $row 2]]]
    }
}
