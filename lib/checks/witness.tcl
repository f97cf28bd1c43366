# The checks that hold the debugger against the program's own record at an LC_WITNESS: who stops, the
# active masks, the values, and the callers.  A site is one use of the macro, as a language finds it.

oo::class create lc::WitnessedKind {
    method needs_lanes {check} {
        return 1
    }

    method needs_history {check} {
        return 1
    }

    method takes_repeats {check} {
        return 1
    }

    # An empty record may mean that the program never got going, unless the test is lenient anyway.
    method is_moot {check case} {
        set is_trusted [expr {[dict size [dict get $case record]] || [llength [dict get $case allow]]}]
        return [expr {$is_trusted && ![dict size [my recorded $check $case]]}]
    }

    # By thread key, the passes that the program recorded at the site of CHECK.
    method recorded {check case} {
        foreach spot [lc::witness::spots [dict get $case spot] [dict get $check site]] {
            if {[dict exists $case record $spot]} {
                return [dict get $case record $spot]
            }
        }
    }

    # The pass among RECORDED that belongs to VISIT.  A stop that has none is for "witnessed stops" to report.
    method Pass {recorded visit} {
        set key [dict get $visit thread key]
        if {[dict exists $recorded $key]} {
            return [lindex [dict get $recorded $key] [dict get $visit hit]]
        }
    }
}

lc::kind::define witnessed_stops {subject stops counts_stops 1} {
    mixin lc::WitnessedKind

    # All the checks of SITE.  If several sites speak for one line, the first has its stops and masks.
    method make {scope site} {
        set checks [list [my Check $scope "witnessed stops" site $site once 1]]
        if {[dict get $scope lanes]} {
            lappend checks [dict replace [lindex $checks 0] kind witnessed_masks name "witnessed masks"]
        }
        set column -1
        return [concat $checks [lmap expression [dict get $site expressions] {
            dict replace [my Check $scope "witnessed $expression" site $site column [incr column] \
                read [list value $expression 0]] kind witnessed_value
        }]]
    }

    method judge {check case} {
        set expected [dict map {key passes} [my recorded $check $case] {llength $passes}]
        set seen [lc::judge::tally [lc::judge::own_visits $case]]
        # A fault in one thread may come between another thread's record and its stop.
        if {[lc::get $case faulted 0]} {
            set expected [dict map {key count} $expected {
                set stops [lc::get $seen $key 0]
                expr {$stops != $count - 1 ? $count : $stops ? $stops : [continue]}
            }]
        }
        return [lc::judge::compare_tallies $expected $seen $case]
    }
}

lc::kind::define witnessed_masks {subject masks yields_to_optimizer 1} {
    mixin lc::WitnessedKind

    method judge {check case} {
        set recorded [my recorded $check $case]
        set visits [lc::filter visit [lc::judge::own_visits $case] {
            [dict get $visit group gpu] && [dict size [my Pass $recorded $visit]]
        }]
        if {![llength $visits]} {
            return [lc::judge::failure "not reached" "a recorded stop on the device" none \
                message "the program recorded no mask for any of the stops"]
        }
        foreach visit $visits {
            set mask [dict get [my Pass $recorded $visit] mask]
            if {$mask != [dict get $visit group mask]} {
                lassign [lmap bits [list $mask [dict get $visit group mask]] {format 0x%llx $bits}] expected seen
                set who [lc::judge::who [list $visit] 1]
                return [lc::judge::with_route [lc::judge::failure "wrong lanes" $expected $seen who $who \
                    lanes [lc::judge::mask_picture $visit $mask] {*}[lc::judge::place_of $visit] \
                    message "the hardware's mask was $expected and the debugger's is $seen, in $who"] \
                    $case $visit lanes]
            }
        }
    }
}

lc::kind::define witnessed_value {subject value} {
    mixin lc::WitnessedKind

    method judge {check case} {
        set recorded [my recorded $check $case]
        dict set case visits [lc::filter visit [dict get $case visits] {[dict size [my Pass $recorded $visit]]}]
        return [lc::judge::each_answer $check $case [list my Compare $recorded $check]]
    }

    method compared {check case} {
        set recorded [my recorded $check $case]
        set name [dict get $check name]
        set column [dict get $check column]
        lmap visit [dict get $case visits] {
            if {
                ![dict exists $visit answers $name] || [lindex [dict get $visit answers $name] 2 0] eq "missing"
                || ![dict size [set pass [my Pass $recorded $visit]]]
            } {
                continue
            }
            lindex [dict get $pass values] $column
        }
    }

    method Compare {recorded check visit answer} {
        set values [dict get [my Pass $recorded $visit] values]
        if {[llength $values] != [llength [dict get $check site expressions]]} {
            lc::bad_input "LC_WITNESS recorded [lc::text::count [llength $values] value] here, and its commas\
                suggest otherwise: put each expression that has one in parentheses, and name the members of a\
                derived type"
        }
        return [lc::judge::value_mismatch [lindex $values [dict get $check column]] $answer]
    }
}

# check_callers TRAIL: the frames stand at the lines that the program recorded in TRAIL, an argument of
# this line's LC_WITNESS.  See include/lanecheck/trail.h.
lc::kind::define witnessed_callers {procedure check_callers directive callers subject callers works_in_focus 0} {
    mixin lc::WitnessedKind

    method make {scope trail} {
        lassign [dict get $scope spot] file line
        foreach site [dict get $scope sources files $file witnesses] {
            set column [lsearch -exact [dict get $site expressions] $trail]
            if {[dict get $site line] == $line && $column >= 0} {
                return [list [my Check $scope "witnessed callers" read {stack 0} site $site column $column]]
            }
        }
        lc::bad_input "no LC_WITNESS before this line names \"$trail\""
    }

    method judge {check case} {
        return [lc::judge::each_answer $check $case \
            [list my Compare [my recorded $check $case] [dict get $check column] [lindex [dict get $case spot] 1]]]
    }

    method Compare {recorded column line visit answer} {
        if {![dict size [set pass [my Pass $recorded $visit]]]} {
            return
        }
        set expected $line
        for {set trail [lindex [dict get $pass values] $column 1]} {$trail > 0} {set trail [expr {$trail >> 16}]} {
            lappend expected [expr {$trail & 0xffff}]
        }
        set seen [lrange $answer 1 1]
        if {[lindex $answer 0] eq "ok"} {
            # The program has recorded its calls' lines as `#line` marks number them.
            set callers [lassign [lrange [lindex $answer 2 1] 0 [llength $expected]-1] innermost]
            set seen [list [lc::get $innermost line] \
                {*}[lmap frame $callers {lc::get $frame shown_line [dict get $frame line]}]]
        }
        set is_same [expr {[llength $seen] == [llength $expected]}]
        foreach one $seen other $expected {
            # A trail has 16 bits for a line.
            set is_same [expr {$is_same && [string is digit -strict $one] && ($one - $other) % 0xffff == 0}]
        }
        if {!$is_same} {
            return [list "wrong stack" "lines [join $expected {, }]" "lines [join $seen {, }]"]
        }
    }
}
