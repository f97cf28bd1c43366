# Checks a user's own core, which shows one moment: the directives of the lines at which threads
# stand are checked for those threads, and the others cannot be.

namespace eval lc::snapshot {
    namespace path ::lc::session

    proc visit {core} {
        try {
            lc::replay::Open $core
        } trap {LANECHECK ABORT refused} {message} {
            lc::bad_input "not a GPU core that this debugger can open: $message" [dict create file $core]
        }
        dict for {spot place} [get places] {
            put places $spot only_these_warps 1
            put places $spot replay [debugger replay_core [file tail $core]]
        }
        set groups [lmap group [debugger all_groups] {InOwnFrame $group}]
        set standing [dict filter [get places] script {spot -} {
            expr {[llength [GroupsAt $groups $spot]] > 0}
        }]
        if {![dict size $standing]} {
            # Each line then fails as not reached, and this says where the threads are instead.
            set seen [lsort -unique [lmap group $groups {lc::marks::show_frame [dict get $group frame]}]]
            dict for {spot -} [get places] {
                put places $spot had_code 0
                put places $spot elsewhere [lc::text::some $seen]
            }
            return
        }
        dict for {spot place} [get places] {
            if {![dict exists $standing $spot]} {
                Untested $spot reached "no thread stands at this line in the core"
                continue
            }
            dict for {name check} [dict get $place checks] {
                if {[CountsPasses $check]} {
                    Untested $spot $name "a core does not show earlier passes"
                    dict unset standing $spot checks $name
                }
            }
            dict set standing $spot witnessed 0
            dict set standing $spot indices {}
        }
        put places $standing
        foreach group $groups {
            lc::trace::visit $group {}
        }
    }

    proc GroupsAt {groups spot} {
        lmap group $groups {expr {[lc::marks::is_at [dict get $group frame] $spot] ? $group : [continue]}}
    }

    # GROUP with its innermost frame in the user's files; a trap or an assert stops in a library.
    proc InOwnFrame {group} {
        set frames [lc::reading::need $group stack]
        set own [lmap parsed [get files] {file tail [dict get $parsed path]}]
        set level 0
        foreach frame $frames {
            if {[file tail [dict get $frame file]] in $own} {
                return [dict replace $group frame $frame library_frames $level]
            }
            incr level
        }
        return [dict replace $group frame [lindex $frames 0]]
    }

    proc CountsPasses {check} {
        set names {}
        foreach key {formula when tolerance} {
            lappend names {*}[lc::get [lc::get $check $key] names]
        }
        set others [lsearch -all -inline -not -regexp $names {^(?:tid|bid|lane|width)$}]
        set counts [expr {[dict get $check type] in {hits each}}]
        return [expr {$counts || [dict exists $check site] || [llength $others]}]
    }

    proc Untested {spot name reason} {
        lc::report::unchecked UNTESTED "[lc::marks::label $spot]: $name" $reason [lc::marks::facts $spot]
    }
}
