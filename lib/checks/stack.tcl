# check_stack FUNCTIONS: the innermost frames are in these functions, where "..." stands for any
# number of frames.  With -called-at, the second frame stands at that mark, which tells it from a
# wrapper with a similar name.

lc::kind::define stack {procedure check_stack directive stack takes_repeats 1 yields_to_optimizer 1} {
    method parse {text} {
        set options [lc::kind::take_when text]
        if {[regexp {^(.*\S)\s+called\s+at\s+(\w+)\s*$} $text - text mark]} {
            lappend options -called-at $mark
        }
        # A name may have template arguments, whose commas separate nothing.
        set functions {}
        set name ""
        foreach piece [split $text ,] {
            set name [expr {$name eq "" ? $piece : "$name,$piece"}]
            if {[regexp -all < $name] <= [regexp -all > $name] || [string match *operator* $name]} {
                lappend functions [string trim $name][set name ""]
            }
        }
        if {$name ne ""} {
            lc::bad_input "lc-stack has a \"<\" that is not closed"
        }
        if {"" in $functions} {
            lc::bad_input "lc-stack takes function names with commas between them"
        }
        return [list $functions {*}$options]
    }

    method make {scope functions args} {
        set options [lc::options {-when "" -called-at ""} $args]
        set check [my Check $scope stack read {stack 0} functions $functions when [dict get $options -when]]
        if {[dict get $options -called-at] ne ""} {
            dict set check call [lc::sources::spot [dict get $scope sources] [dict get $options -called-at]]
        }
        return [list $check]
    }

    method judge {check case} {
        return [lc::judge::each_answer $check $case [list my Compare $check $case]]
    }

    method Compare {check case visit answer} {
        set language [dict get $case language]
        set expected [dict get $check functions]
        if {[lindex $answer 0] ne "ok"} {
            return [list "wrong stack" [join $expected ", "] [lindex $answer 1]]
        }
        set frames [lindex $answer 2 1]
        set seen [lmap frame $frames {$language function_name [dict get $frame function]}]
        set names [lmap name $expected {$language function_name $name}]
        if {![my Matches $names $seen]} {
            # The answer's text says why the stack may end early.  The frames that it has must still be right.
            set known [lrange $names 0 [expr {min([llength $seen] - 1, [lsearch -exact [concat $names ...] ...])}]]
            if {[lindex $answer 1] ne "" && [my Matches $known $seen]} {
                return [list unsupported [lindex $answer 1]]
            }
            set looks_deep [expr {"..." in $expected || [llength $expected] > 256}]
            if {[llength $frames] >= 256 && $looks_deep && [dict get $case is_users]} {
                lc::bad_input "the stack is deeper than the 256 frames that the kit reads"
            }
            return [list "wrong stack" [join $expected ", "] [join $seen ", "]]
        }
        set caller [lindex $frames 1]
        if {[dict exists $check call] && $caller eq "" && [lindex $answer 1] ne ""} {
            return [list unsupported [lindex $answer 1]]
        }
        if {[dict exists $check call] && ($caller eq "" || ![lc::spot::is_at $caller [dict get $check call]])} {
            return [list "wrong stack" "a call at line [lindex [dict get $check call] 1]" \
                [expr {$caller eq "" ? "no caller" : "a call at [lc::spot::show_frame $caller]"}]]
        }
    }

    # It follows all the positions in SEEN that the EXPECTED names so far can lead to.
    method Matches {expected seen} {
        set positions 0
        foreach name $expected {
            set next {}
            if {$name eq "..."} {
                for {set at [lindex $positions 0]} {$at <= [llength $seen]} {incr at} {
                    lappend next $at
                }
            } else {
                foreach at $positions {
                    if {$at < [llength $seen] && [lc::text::matches_any [list $name *::$name] [lindex $seen $at]]} {
                        lappend next [expr {$at + 1}]
                    }
                }
            }
            if {![llength [set positions $next]]} {
                return 0
            }
        }
        return 1
    }
}
