# The paths by which the kit can ask a debugger; docs/ide-paths.md describes them.

lc::need base/settings.tcl

namespace eval lc::via {
    variable default expression
    lc::settings::define VIA $default {[\s,]*(?:expression|varobj|dap)(?:[\s,]+(?:expression|varobj|dap))*[\s,]*} \
        "expression, varobj or dap, or several of them"

    # Those that VIA names, each once.
    proc chosen {} {
        return [dict keys [concat {*}[lmap path [regexp -all -inline {\w+} [lc::setting VIA]] {list $path 1}]]]
    }

    # The part of a check's name that tells PATH.  The default path has none.
    proc label {path} {
        variable default
        return [expr {$path eq $default ? "" : "via $path"}]
    }

    # The path of a result that belongs to no session.
    proc first {} {
        variable default
        return [expr {$default in [chosen] ? $default : [lindex [chosen] 0]}]
    }

    # Whether one of PATTERNS matches the check NAME, which was asked by PATH.  A pattern that names no path holds for
    # them all.
    proc is_named {patterns name path} {
        return [expr {
            [lc::text::matches_any $patterns $name]
            || [lc::text::matches_any $patterns [string map [list ": via $path: " ": "] $name]]
        }]
    }

    # The path or its protocol has no way to do something.  Only the walk or the check that needs it is skipped.
    proc cannot {reason} {
        throw {LANECHECK SKIP LACK PATH} $reason
    }
}
