# Reads the record of an audit's second build, which include/lanecheck/audit-recorder.h describes.

namespace eval lc::audit_record {
    # A dictionary of passes, threads and ran.  `passes` is by site, block, thread, window and pass, and has the hit,
    # is_alone, instance, and the values by slot.  `threads` has each site, block and thread that has any pass.
    # `ran` has the marks that were passed, by number and then by `host` or `gpu`.  `born` lists the host's
    # threads but the first.  If one of them has created another, a debugger may number them in any order, and the
    # record `is_unordered`.
    #
    # SUBJECTS has the subject of each probe.  `seen` is by subject, block and thread.  It has the `values`, with their
    # calls, by their bits; the `first` ones; a `trace` that is the same in runs with the same values; and perhaps
    # `is_full`.
    proc parse {text {subjects {}}} {
        lassign {} passes threads ran parents seen
        foreach {- kind site block thread rest} [regexp -all -inline -line \
            {lc-witness 1 0 ([a-z]+) (\d+) (-?\d+) (-?\d+) ([-\w ]+)$} $text] {
            set who [list $site [expr {$block < 0 ? "host" : $block}] $thread]
            if {$kind eq "pass"} {
                lassign $rest window pass hit is_alone instance
                set key [set latest($who) [list {*}$who $window $pass]]
                dict set threads $who 1
                # Each file has its own copy of a header's kernel, and counts for itself.
                set is_twice [expr {$window >= 0 && [incr hits([list $who $hit])] > 1}]
                dict set passes $key [dict create hit $hit is_alone $is_alone instance $instance values {} \
                    is_ambiguous [expr {$is_twice || [dict exists $passes $key]}]]
            } elseif {$kind eq "born"} {
                dict set parents $thread [lindex $rest 0]
            } elseif {$kind eq "ran"} {
                dict set ran $site [expr {$block < 0 ? "host" : "gpu"}] 1
            } elseif {[dict exists $subjects $site]} {
                set key [lreplace $who 0 0 [dict get $subjects $site]]
                dict update seen $key own {Note own $site $kind {*}$rest}
            } elseif {[info exists latest($who)]} {
                lassign $rest slot bits
                dict set passes $latest($who) values $slot [Value $kind [scan $bits %llx]]
            }
        }
        return [dict create passes $passes threads $threads ran $ran seen $seen born [dict keys $parents] \
            is_unordered [expr {[lsearch -not -exact [dict values $parents] 0] >= 0}]]
    }

    proc Note {seen_name probe kind call bits} {
        upvar 1 $seen_name seen
        if {$kind eq "full"} {
            dict set seen is_full 1
        } elseif {$kind eq "digest"} {
            dict lappend seen trace [list $probe $call $bits]
        } else {
            set value [Value $kind [set bits [scan $bits %llx]]]
            dict lappend seen trace [list $probe $bits]
            dict set seen first [lc::get $seen first [list $value]]
            dict set seen values $bits $value [list {*}[lc::get [lc::get [lc::get $seen values] $bits] $value] $call]
        }
    }

    # The bits that a record has for SHOWN, a value as a language gives it, if that is an integer, a float or a double.
    proc readings {shown} {
        lassign $shown form text
        if {$form eq "both"} {
            return [readings $text]
        }
        if {$form ni {number pointer enumerator}} {
            return
        }
        if {[string match -nocase *nan* $text]} {
            return [expr {0x7ff8 << 48}]
        }
        set readings [expr {[string is entier -strict $text] ? $text & (1 << 64) - 1 : {}}]
        if {[string is double -strict $text]} {
            foreach number [list [set real [scan $text %f]] [lc::formula::to_float $real]] {
                binary scan [binary format q $number] wu bits
                lappend readings $bits
            }
        }
        return [lsort -unique $readings]
    }

    proc Value {kind bits} {
        if {$kind in {signed unsigned}} {
            return [list long [expr {$kind eq "signed" ? wide($bits) : $bits}] $kind]
        }
        binary scan [binary format w $bits] q number
        return [list $kind [regsub {^-?NaN.*} $number NaN] $kind]
    }

    # VALUE as a formula.
    proc literal {value} {
        lassign $value type number
        if {$type eq "long"} {
            return [expr {
                $number >= 1 << 63 ? "${number}ULL" : $number == -(1 << 63) ? "(-9223372036854775807 - 1)" : $number
            }]
        }
        if {[regexp {^(-?)(Inf|NaN)} $number - sign name]} {
            return $sign[dict get {Inf INFINITY NaN NAN} $name]
        }
        if {$type eq "double"} {
            return $number
        }
        return [regsub {^-?\d+$} [format %.9g $number] {&.0}]f
    }
}
