# Asks the debugger what the checks of a line want to know about a group of threads.

namespace eval lc::observe {
    # A visit, as judge/line.tcl describes it, for each thread of GROUP.  HITS has each thread's earlier
    # passes, and STOP counts the line's earlier stops.  If IS_LAST, the program is resumed next.
    proc visits {session group hits stop checks {is_last 0}} {
        set checks [dict filter $checks script {- check} {expr {![lc::judge::is_beyond $group $check]}}]
        set facts [dict remove $group threads focus breakpoints frame]
        dict set facts device [is_on_device $session $group]
        set facts [Shared $facts]
        set echoes [expr {[dict get $group gpu] && [$session thread_is_warp]}]
        set reads [Reads $checks [lc::get $group library_frames 0]]
        set is_witness [expr {1 in [lmap name [dict keys $reads] {dict exists $checks $name site}]}]
        set conditional [dict filter $checks script {- check} {expr {[dict get $check when] ne ""}}]
        set located [dict keys [dict filter $checks script {- check} {dict exists $check needs_location}]]
        lassign {} visits requests
        foreach thread [dict get $group threads] hit $hits {
            dict set thread echo [expr {$echoes && [dict get $thread names lane] > 0}]
            set wanted [Wanted $reads $checks $conditional $thread $hit]
            lappend visits [dict create thread [Shared $thread] group $facts hit $hit stop $stop answers $wanted]
            lappend requests [dict replace $thread may_list $is_witness] [dict get $group frame] [dict values $wanted]
        }
        if {$is_last && [llength $visits] == 1 && ![llength $located] && ![dict size $conditional]} {
            lset requests 0 [dict replace [lindex $requests 0] is_resumed_next 1]
        }
        set language [$session language [dict get $group frame]]
        lmap visit $visits answers [$session debugger read $language $requests] {
            set named {}
            foreach name [dict keys [dict get $visit answers]] answer $answers {
                dict set named $name $answer
            }
            dict set visit answers $named
            foreach name $located {
                if {[lindex [lc::get $named $name] 0] eq "ok"} {
                    dict set visit storage $name [$session debugger storage [dict get $visit thread] \
                        [dict get $group frame] {*}[lrange [dict get $reads $name] 1 2]]
                }
            }
            set visit
        }
    }

    # By name, the reads of CHECKS, counted from the frame above the innermost SKIPPED ones.
    proc Reads {checks skipped} {
        dict map {- check} $checks {
            if {![dict exists $check read]} {
                continue
            }
            set read [dict get $check read]
            if {$skipped && [lindex $read 0] ne "command"} {
                lset read end [expr {[lindex $read end] + $skipped}]
            }
            set read
        }
    }

    # Those of READS that speak of THREAD, where some of the CHECKS are CONDITIONAL.  A condition on a loop index
    # is left for the judge, since the index has yet to be read; on such a line, hit counts by index too.
    proc Wanted {reads checks conditional thread hit} {
        if {[dict get $thread echo]} {
            return
        }
        set names [dict get $thread names]
        dict for {name check} $conditional {
            set when [dict get $check when]
            if {[lc::kind::names 0 [dict values $checks]] eq "hit"} {
                dict set names hit $hit
            }
            set unknown [lc::filter used [dict get $when names] {![dict exists $names $used]}]
            if {![llength $unknown] && ![lc::formula::holds $when $names]} {
                dict unset reads $name
            }
        }
        return $reads
    }

    # The one copy of VALUE, so that a thread's many visits do not each hold their own.
    proc Shared {value} {
        variable shared
        if {![info exists shared($value)]} {
            set shared($value) $value
        }
        return $shared($value)
    }

    proc is_on_device {session group} {
        return [expr {
            [dict get $group gpu] || ([$session toolchain device_code] eq "image" && [$session expects_device]
                && [$session debugger in_offload_image [dict get $group frame pc]])
        }]
    }

    # The frames that READ gives for the first thread of GROUP.  The session cannot go on without them.
    proc frames {session group read} {
        set answer [lindex [$session debugger read [$session language] \
            [list [lindex [dict get $group threads] 0] {} [list $read]]] 0 0]
        set answer [lc::judge::refreshed $answer]
        if {[lindex $answer 0] ne "ok"} {
            lc::abort refused "the debugger has no [lindex $read 0] for a thread that it lists: [lindex $answer 1]"
        }
        return [lindex $answer 2 1]
    }

    proc keys {group} {
        return [lc::pluck key [dict get $group threads]]
    }
}
