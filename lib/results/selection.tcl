# Which checks a run is limited to: those that ONLY names, those of a CAPABILITY, and those that failed in the run
# FAILED.

namespace eval lc::selection {
    lc::settings::define ONLY ""
    lc::settings::define FAILED ""
    lc::settings::define CAPABILITY ""

    # By board, what FAILED selects: the full names of checks, and of sessions that broke down.
    variable failed {}

    proc limit_to {own_failed} {
        variable failed $own_failed
    }

    proc is_limited {} {
        return [expr {[lc::setting ONLY] ne "" || [lc::setting FAILED] ne "" || [lc::setting CAPABILITY] ne ""}]
    }

    # Whether CAPABILITY allows a check that belongs to one of the capabilities NAMES.
    proc allows {names} {
        if {[lc::setting CAPABILITY] eq ""} {
            return 1
        }
        set wanted [lc::capabilities::named [regexp -all -inline {[^\s,]+} [string tolower [lc::setting CAPABILITY]]]]
        return [expr {1 in [lmap name $names {expr {$name in $wanted}}]}]
    }

    # Which checks a run has must not depend on how they fail.
    proc allows_check {check} {
        return [allows [lc::capabilities::of [dict remove $check kind]]]
    }

    # Whether SCRIPT may have such a check.  Only OPTIMIZE gives most scripts checks of optimized code.
    proc allows_script {script} {
        if {[lc::setting CAPABILITY] eq ""} {
            return 1
        }
        set is_optimized [expr {[lc::setting OPTIMIZE] ne "" || [string match gdb.defects/* $script]}]
        return [allows [lc::pluck capability [lc::filter rule [lc::capabilities::rules_of $script] {
            ![dict exists $rule conditions --kind] && ($is_optimized || ![dict exists $rule conditions --optimized])
        }]]]
    }

    # Whether the check NAME of SCRIPT is to run on BOARD.
    proc wants {board script name} {
        return [Selects $board $script $name 0]
    }

    # Whether any check whose name starts with PREFIX and a colon may be wanted.
    proc may_want {board script prefix} {
        return [Selects $board $script $prefix 1]
    }

    proc Selects {board script name is_prefix} {
        variable failed
        if {[lc::setting FAILED] ne ""} {
            set found [lc::filter own [lc::get $failed $board] {
                [begins $name $own] || ($is_prefix && [begins $own $name])
            }]
            if {![llength $found]} {
                return 0
            }
        }
        set pattern [string trim [lc::setting ONLY] ": "]
        set expression [regsub -all {\\\*} [regsub -all {\W} $pattern {\\&}] .*]
        if {[begins $pattern $script]} {
            # With a star, the pattern may still part from the prefix later on.
            set fixed [lindex [split $pattern *] 0]
            return [expr {
                [regexp "^${expression}(?:: |\$)" $name]
                || ($is_prefix && ([begins $fixed $name]
                        || ($fixed ne $pattern && [string first $fixed $name:\ ] == 0)))
            }]
        }
        if {$is_prefix} {
            # A pattern that starts with another script's name cannot match here.
            set first [lindex [split $pattern :] 0]
            return [expr {![regexp {^[^\s*]+\.exp$} $first] || [string match *$first $script]}]
        }
        # A word of the pattern is a whole word of the name.
        return [regexp -- [regsub {\w$} [regsub {^\w} $expression {\\m&}] {&\\M}] $name]
    }

    # Whether NAME is START, or goes on from it after a colon.
    proc begins {name start} {
        return [expr {[string first "$start: " "$name: "] == 0}]
    }
}
