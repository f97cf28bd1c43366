# check_position FIRST LAST: the thread stands between these two marks, and on none of the marks of -except.  It is for
# a thread whose exact place the language leaves open, such as a lane that waits.

lc::kind::define position {procedure check_position subject stack yields_to_optimizer 1} {
    method make {scope first last args} {
        set spots [lmap mark [list $first $last {*}[dict get [lc::options {-except {}} $args] -except]] {
            lc::sources::spot [dict get $scope sources] $mark
        }]
        set excepted [lassign $spots from to]
        for {set line [lindex $from 1]} {$line <= [lindex $to 1]} {incr line} {
            lappend allowed [list [lindex $from 0] $line]
        }
        return [list [my Check $scope position read {stack 0} spots [lc::filter spot $allowed {$spot ni $excepted}]]]
    }

    method judge {check case} {
        return [lc::judge::each_answer $check $case [list my Compare [dict get $check spots]]]
    }

    method Compare {spots visit answer} {
        set expected "one of the lines [lc::text::ranges [lmap spot $spots {lindex $spot 1}]]"
        if {[lindex $answer 0] ne "ok"} {
            return [list "wrong line" $expected [lindex $answer 1]]
        }
        set frame [lindex $answer 2 1 0]
        if {1 ni [lmap spot $spots {lc::spot::is_at $frame $spot}]} {
            return [list "wrong line" $expected [lc::spot::show_frame $frame]]
        }
    }
}
