# `require`: skips the rest of a script, or of a `debug` block, and says why.

namespace eval lc::condition {
    # A condition returns 1, 0, or 0 and a reason.  After those, the word "lacking" lays it to the debugger.
    proc lanes {} {
        return [list [board_fact lanes] "the debugger has no lanes"]
    }

    # The program runs, as it does not in a core or a code object.
    proc live {} {
        return [list [expr {[board_fact runner] eq "live"}] "needs a running program"]
    }

    proc board {args} {
        return [list [expr {[board_fact name] in $args}] \
            "only for board [join $args { or }]"]
    }

    proc adapter {args} {
        return [list [expr {[board_fact adapter] in $args}] \
            "only for [join $args { or }]"]
    }

    # `vendor` has an answer to this question.
    proc vendor_knows {args} {
        try {
            ::vendor {*}$args
            return 1
        } trap {LANECHECK SKIP} {reason} {
            return [list 0 $reason]
        }
    }

    # The debugger and the device have this one of lc::features.
    proc feature {name} {
        lc::require_one_of feature [list $name] $::lc::features
        set source [expr {$::lc::api::session eq "" ? "::vendor" : "::debugger"}]
        set reason [lc::get [$source missing_features] $name]
        return [list [expr {$reason eq ""}] $reason lacking]
    }

    # The next four are known only inside `debug`.
    proc compiler {args} {
        return [list [expr {[lc::api::session toolchain name] in $args}] \
            "only for [join $args { or }]"]
    }

    proc unoptimized {} {
        return [list [expr {[lc::api::session spec level] eq ""}] "needs unoptimized code"]
    }

    proc device_memory {} {
        return [list [lc::api::session expects_device] "offloaded code shares the host's memory"]
    }

    proc thread_is_warp {} {
        return [lc::api::session thread_is_warp]
    }

    proc holds {condition} {
        set negated [regexp {^!(.*)} $condition - condition]
        set namespace [expr {
            [info commands [namespace current]::[lindex $condition 0]] ne ""
            ? [namespace current] : "::"
        }]
        lassign [namespace eval $namespace $condition] answer reason blame
        if {$negated} {
            return [list [expr {!$answer}] "not with $condition"]
        }
        return [list [expr {!!$answer}] [expr {$reason eq "" ? "needs $condition" : $reason}] $blame]
    }
}

proc require {args} {
    foreach condition $args {
        lassign [lc::condition::holds $condition] answer reason blame
        if {!$answer} {
            skip_check "require $condition" $reason -lacking [expr {$blame eq "lacking"}]
            return -code return
        }
    }
}

# A fact about the open debug block, such as `toolchain name`.
proc session_fact {field args} {
    lc::require_one_of session_fact [list $field] {toolchain spec options build via}
    return [lc::api::session $field {*}$args]
}

# Whether a condition of `require` holds.
proc holds {condition} {
    return [lindex [lc::condition::holds $condition] 0]
}
