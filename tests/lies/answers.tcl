# Puts the lie into the debugger's answers: the parts that MI and the command line share, and the
# command line's text, which also passes through MI.

namespace eval answers {
    variable where {expression "" frame 0 warp "" thread "" stop 0}
    variable hits 0

    variable write {^set var(?:iable)? |^`expression -- }
    variable switch {^cuda (?:kernel|block|thread|lane|warp|sm) [\d(]}

    # Returns SAID, and notes it if it is not the TRUTH.
    proc say {truth said} {
        if {$said ne $truth} {
            proxy::note told "$truth -> $said"
        }
        return $said
    }

    proc value {expression text} {
        variable where
        return [say $text [liar value $text [dict replace $where expression $expression]]]
    }

    proc line {before number} {
        return $before[say $number [liar line $number]]
    }

    proc stack_line {before number} {
        return $before[say $number [liar stack_line $number]]
    }

    # A warp's active and divergent masks and its first active thread's x, which agree with one
    # another.  A warp with no active lane would give the lie away, so that is never said.
    proc warp {active divergent x} {
        set all [expr {$active | $divergent}]
        set said [expr {$active ? [liar mask $active $all] : 0}]
        if {$said == 0 || $said == $active} {
            return [list $active $divergent $x]
        }
        return [list [say $active [format 0x%08x $said]] [format 0x%08x [expr {$all & ~$said}]] \
            [expr {$x + [FirstLane $said] - [FirstLane $active]}]]
    }

    proc FirstLane {mask} {
        return [string first 1 [string reverse [format %llb $mask]]]
    }

    # TABLE with the lanes' states changed.  ROW's groups are a lane, a gap, its state, a gap and its PC.
    proc lanes {row table} {
        set masks {active 0 divergent 0}
        set pcs {}
        foreach {- lane - state - pc} [regexp -all -inline -line $row $table] {
            dict incr masks $state [expr {1 << $lane}]
            dict set pcs $state $pc
        }
        lassign [warp [dict get $masks active] [dict get $masks divergent] 0] active
        return [lies::replace_each $row $table [list answers::Lane $active $pcs]]
    }

    proc Lane {active pcs lane before state after pc} {
        set said [expr {$active >> $lane & 1 ? "active" : "divergent"}]
        if {$said ne $state} {
            set pc [lc::get $pcs $said $pc]
        }
        return $lane$before$said$after$pc
    }

    # The FRAMES that are shown, numbered anew.  LEVEL matches what precedes a frame's number.
    proc stack {level frames} {
        set shown {}
        set dropped 0
        foreach frame $frames {
            if {![regexp "^${level}(\\d+)" $frame - number]} {
                lappend shown $frame
            } elseif {[liar shows_frame $number]} {
                lappend shown [regsub "^($level)\\d+" $frame "\\1[expr {$number - $dropped}]"]
            } else {
                say $frame ""
                incr dropped
            }
        }
        return $shown
    }

    # How often to report the stop that TEXT announces.
    proc reports_of_stop {text} {
        variable where
        variable hits
        dict incr where stop
        dict set where frame 0
        # Until a kernel is loaded its breakpoints slide into host code, where no script counts hits.
        set counts [expr {!$::proxy::has_gpu || [regexp {CudaFocus|CUDA (?:thread|kernel)} $text]}]
        if {!$counts || ![regexp $::lies::stops $text] || [incr hits] > 1} {
            return 1
        }
        return [liar first_hit_reports]
    }

    # Follows the focus through TEXT, in either syntax.
    proc follow_focus {text} {
        variable where
        if {[regexp {sm[ ="]+(\d+)[", ]+warp[ ="]+(\d+)[", ]+lane[ ="]+(\d+)} $text - sm warp lane]} {
            set where [dict replace $where warp [list $sm $warp] thread [list $sm $warp $lane] frame 0]
        } elseif {[regexp {thread-id="(\d+)"} $text - thread]} {
            set where [dict replace $where warp $thread thread $thread]
        }
    }

    proc is_ignored {command} {
        variable write
        variable switch
        return [expr {
            ([regexp $write $command] && ![liar obeys write]) || ([regexp $switch $command] && ![liar obeys focus])
        }]
    }

    # TEXT, the answer to the command-line COMMAND, with plain newlines.
    proc console {command text} {
        follow_focus $text
        switch -regexp -matchvar words -- $command {
            {^output (.*)} {
                return [value [lindex $words 1] $text]
            }
            {^(?:print|p)(?:/\w+)? (.*)} {
                return [lies::replace_each {^(\$\d+ = )(.*)$} $text [list answers::Printed [lindex $words 1]]]
            }
            {^info cuda warps} {
                return [lies::replace_each {(0x\w{8})( +)(0x\w{8})( .* \()(\d+)(?=,\d+,\d+\) *$)} $text answers::Warp]
            }
            {^info cuda lanes} {
                return [lanes {(\d+)( +)(active|divergent)( +)(0x\w+)} $text]
            }
            {^(?:backtrace|bt|where)\M} {
                set text [join [stack # [split $text \n]] \n]
            }
        }
        return [lies::replace_each {(\) at \S+:)(\d+)$} $text answers::line]
    }

    proc Printed {expression history text} {
        return $history[value $expression $text]
    }

    # The row's groups are the active mask, a gap, the divergent mask, a gap and the first thread's x.
    proc Warp {active gap divergent rest x} {
        lassign [warp $active $divergent $x] active divergent x
        return $active$gap$divergent$rest$x
    }
}
