# Tries cuts on a draft, several at a time, and keeps the smallest draft that is good.

oo::class create lc::reduce::Search {
    # `lines` is the draft that is being cut.  `best` is the last one that a debugger has confirmed.  `refused` has the
    # cuts that have failed alone, by their text.  `full_ms` is how long a debugger has last taken to confirm a draft.
    variable state_file folder lines best deadline width refused keeper full_ms

    # The command KEEPER is given each new best draft.
    constructor {own_state_file own_lines own_width own_keeper} {
        lassign [list $own_state_file $own_lines $own_width $own_keeper] state_file lines width keeper
        lassign {Inf 0} deadline full_ms
        lassign [list [file dirname $state_file] $lines] folder best refused
    }

    method lines {} {
        return $lines
    }

    method end_at {milliseconds} {
        set deadline $milliseconds
    }

    # Cuts that have failed get another try.
    method forget {} {
        set refused {}
    }

    # Makes DRAFT the best one if it is good.  Returns nothing, or why it is not.
    method offer {draft} {
        set began [clock milliseconds]
        lassign [lindex [my Verdicts [list $draft] full] 0] is_good said
        set full_ms [expr {$is_good ? [clock milliseconds] - $began : $full_ms}]
        if {$is_good} {
            my Keep $draft $said
        }
        return [expr {$is_good ? "" : $said}]
    }

    # The same even when the time is over, for a draft whose many cuts would otherwise be lost.
    method offer_late {draft} {
        set usual $deadline
        set deadline Inf
        try {
            return [my offer $draft]
        } finally {
            set deadline $usual
        }
    }

    # Makes the first good one of DRAFTS the best.  Returns whether there is one.
    method choose {drafts} {
        foreach draft $drafts verdict [my Verdicts $drafts full] {
            if {[lindex $verdict 0]} {
                my Keep $draft [lindex $verdict 1]
                return 1
            }
        }
        return 0
    }

    # Goes on with DRAFT if it is good without a debugger.  A later draft or `hopefully` has it confirmed.
    method assume {draft} {
        if {[lindex [my Verdicts [list $draft] quick] 0 0]} {
            set lines $draft
        }
    }

    # Runs BODY, whose cuts it judges without a debugger.  If the result then does not fail, it runs BODY again with
    # one.  BODY has the depth in the variable NAME.
    method hopefully {name body} {
        upvar 1 $name depth
        set before $refused
        set depth quick
        try {
            uplevel 1 $body
        } trap {LANECHECK OVER} {message options} {
            # The time that was held back is for this.
            if {$lines ne $best && [my offer_late $lines] ne ""} {
                set lines $best
            }
            return -options $options $message
        }
        if {$lines ne $best && [my offer $lines] ne ""} {
            lassign [list $best $before full] lines refused depth
            uplevel 1 $body
        }
    }

    # Makes as many of CUTS as it can, the later ones first, as code depends on what comes before it.  They are tried
    # in groups of SIZE.  A group that fails is split, and groups that have passed apart are next tried as one.
    method cut {cuts depth {size 1000000}} {
        set base $lines
        set cuts [lreverse [lc::filter cut $cuts {[dict size $cut] && ![dict exists $refused [my Text $base $cut]]}]]
        set groups [my Groups $cuts $size]
        lassign {{} 0} made is_lucky
        while {[llength $groups]} {
            # After a success, each draft has the cuts of those before it too.
            set tried [lrange $groups 0 $width-1]
            set groups [lrange $groups $width end]
            set earlier {}
            set drafts [lmap group $tried {
                set earlier [concat [expr {$is_lucky ? $earlier : {}}] $group]
                lc::reduce::cuts::applied $base [concat $earlier $made]
            }]
            set verdicts [my Verdicts $drafts $depth]
            set good [lindex [lsearch -all -index 0 $verdicts 1] [expr {$is_lucky ? "end" : 0}]]
            lassign {{} {} -1} passed again index
            foreach group $tried verdict $verdicts {
                if {[incr index] eq $good || ($is_lucky && $good ne "" && $index < $good)} {
                    lappend made {*}$group
                } elseif {[lindex $verdict 0]} {
                    lappend passed {*}$group
                } elseif {$is_lucky && $index != ($good eq "" ? 0 : $good + 1)} {
                    lappend again $group
                } elseif {[llength $group] > 1} {
                    set parts [expr {max(2, $width / [llength [lsearch -all -index 0 $verdicts 0]])}]
                    lappend again {*}[my Groups $group [expr {([llength $group] + $parts - 1) / $parts}]]
                } else {
                    dict set refused [my Text $base [lindex $group 0]] 1
                }
            }
            set groups [concat [my Groups $passed [llength $passed]] $again $groups]
            set is_lucky [expr {0 ni [lmap verdict $verdicts {lindex $verdict 0}]}]
            if {$good ne "" && $depth eq "full"} {
                my Keep [lindex $drafts $good] [lindex $verdicts $good 1]
            } elseif {$good ne ""} {
                set lines [lindex $drafts $good]
            }
        }
    }

    method Groups {cuts size} {
        for {set groups {}} {[llength $cuts]} {set cuts [lrange $cuts $size end]} {
            lappend groups [lrange $cuts 0 $size-1]
        }
        return $groups
    }

    method Text {base cut} {
        return [lmap {index text} $cut {list [lindex $base $index] $text}]
    }

    method Keep {draft checked} {
        set best [set lines $draft]
        {*}$keeper $checked
    }

    # The milliseconds that are left.  If there are none, the search ends.
    method time_left {} {
        if {[clock milliseconds] >= $deadline - $full_ms} {
            throw {LANECHECK OVER} "the time is over"
        }
        return [expr {min(2000000000, $deadline - [clock milliseconds])}]
    }

    # For each of DRAFTS whether it is good, and then its lines as the judge has left them or else why it is not.
    method Verdicts {drafts depth} {
        set paths [lmap draft $drafts {
            set path [file join $folder draft-[incr count]]
            lc::text::write_file $path [join $draft \n]\n
            set path
        }]
        set jobs [lmap path $paths {
            list [list [file join $::lc::root lib suite] judge -- $state_file $path $depth] -ms [my time_left]
        }]
        lmap answer [lc::process::run_all $jobs list $width] path $paths {
            if {[dict get $answer status] eq "0"} {
                list 1 [split [lc::text::read_file $path.good] \n]
            } else {
                list 0 [regsub {^$} [string trim [dict get $answer output]] "the time is over"]
            }
        }
    }
}
