# `require`: skips the rest of a script, or of a `debug` block, and says why.

namespace eval lc::condition {
    # A condition returns 1, 0, or 0 and a reason.
    proc lanes {} {
        return [list [dict get $::lc::current lanes] "the debugger has no lanes"]
    }

    # The program runs, as it does not in a core or a code object.
    proc live {} {
        return [list [expr {[dict get $::lc::current runner] eq "lc::live"}] "needs a running program"]
    }

    proc board {args} {
        return [list [expr {[dict get $::lc::current name] in $args}] \
            "only for board [join $args { or }]"]
    }

    proc adapter {args} {
        return [list [expr {[dict get $::lc::current adapter] in $args}] \
            "only for [join $args { or }]"]
    }

    # Inside `debug` only.
    proc compiler {args} {
        return [list [expr {[lc::session::get toolchain name] in $args}] \
            "only for [join $args { or }]"]
    }

    # Inside `debug` only.
    proc unoptimized {} {
        return [list [expr {![lc::judge::is_optimized]}] "needs unoptimized code"]
    }

    proc holds {condition} {
        set negated [regexp {^!(.*)} $condition - condition]
        set namespace [expr {
            [info commands [namespace current]::[lindex $condition 0]] ne ""
            ? [namespace current] : "::"
        }]
        lassign [namespace eval $namespace $condition] answer reason
        if {$negated} {
            return [list [expr {!$answer}] "not with $condition"]
        }
        return [list [expr {!!$answer}] [expr {$reason eq "" ? "needs $condition" : $reason}]]
    }
}

proc require {args} {
    foreach condition $args {
        lassign [lc::condition::holds $condition] answer reason
        if {!$answer} {
            lc::report::unchecked UNSUPPORTED "require $condition" $reason
            return -code return
        }
    }
}

# Whether a condition of `require` holds.
proc holds {condition} {
    return [lindex [lc::condition::holds $condition] 0]
}
