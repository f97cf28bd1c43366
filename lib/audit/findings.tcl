# Confirms an audit's suspects.
#
# Suspects with the same function, variable and kind of failure make up one finding.  A finding is confirmed in a new
# debugger with a single breakpoint, using the same directives that its test will have.

namespace eval lc::audit::findings {
    # Groups SUSPECTS by the name of their finding.  In each group, those at early passes come first, since they are the
    # quickest to reach.  The threads are in order too, so that the finding does not depend on which stopped first.
    proc grouped {sites suspects} {
        set groups {}
        set earlier {{a b} {
            expr {[dict get $a hit] == [dict get $b hit] ? [dict get $a thread] - [dict get $b thread]
                : [dict get $a hit] - [dict get $b hit]}
        }}
        foreach suspect [lsort -command [list apply $earlier] $suspects] {
            dict lappend groups [Name [dict get $sites [dict get $suspect site]] $suspect] $suspect
        }
        return $groups
    }

    # The name of the finding's check.  It is for people and baselines; defect records match clues.
    proc Name {site suspect} {
        set kind [dict get $suspect kind]
        set is_past_join 0
        if {[dict exists $suspect slot]} {
            set value [lindex [dict get $site values] [dict get $suspect slot]]
            set parts [list "$kind [dict get $suspect variable]" [lc::get {
                "part of a scan" "of a scan" "not used in its region" "which its region does not use"
                "captured by a lambda" "which a lambda has captured"
            } [dict get $value trait] [dict get $value trait]]]
            set is_past_join [expr {[dict get $value past_join] && [dict get $value trait] eq ""}]
        } elseif {![dict get $site is_exact]} {
            return "[dict get $site function]: a stop on a line that is not run"
        } else {
            set parts [list [dict get {reached "a lane too many" "not reached" "a lane too few"} $kind]]
        }
        if {[dict get $suspect block] ne "host"} {
            lappend parts [expr {[dict get $site later_arm] ? "in a later arm" : $is_past_join ? "after a join" : ""}]
        }
        return "[dict get $site function]: [join [lc::filter part $parts {$part ne ""}] {, }]"
    }

    # The directives that check SUSPECT on its line, as a dictionary from name to text.
    proc directives {site suspect} {
        set hit [dict get $suspect hit]
        set sample [dict replace [dict filter $suspect key block thread] passes [expr {$hit + 1}]]
        set directives [list sample [lc::sample::show $sample]]
        if {![dict exists $suspect slot]} {
            return [concat $directives [dict get {reached {never ""} "not reached" {}} [dict get $suspect kind]]]
        }
        set expression [dict get [lindex [dict get $site values] [dict get $suspect slot]] expression]
        if {
            [dict get $site is_exact] ? [dict get $suspect kind] eq "unreadable" && [dict get $suspect is_borrowed]
            : ![llength [lc::audit_record::readings [dict get $suspect shown]]]
        } {
            # Any number will do, and which of the unordered threads comes here is not known.
            return [list {*}[expr {[dict get $site is_exact] ? {} : $directives}] value "$expression == 0 +- INFINITY"]
        }
        if {![dict get $site is_exact]} {
            set condition [expr {[dict get $suspect never] eq "call" ? " when hit == $hit" : ""}]
            return [list {*}$directives value "$expression != [Literal [dict get $suspect shown]]$condition"]
        }
        set literals [lmap value [dict get $suspect expected] {lc::audit_record::literal $value}]
        if {[llength [lsort -unique $literals]] == 1} {
            set condition [expr {$hit ? " when hit == $hit" : ""}]
            return [list {*}$directives value "$expression == [lindex $literals 0]$condition"]
        }
        lassign $literals before now
        return [list {*}$directives value "$expression == (hit == $hit ? $now : $before) when hit >= [expr {$hit - 1}]"]
    }

    # SHOWN, a number as a language gives it, as a formula.
    proc Literal {shown} {
        set text [lindex $shown 1]
        if {[lindex $shown 0] eq "both"} {
            return [Literal $text]
        }
        if {[string is entier -strict $text] && $text ne "-0"} {
            return [lc::audit_record::literal [list long $text]]
        }
        return [regsub {^-0$} [regsub {nan.*} [string map {inf INFINITY} $text] NAN] -0.0]
    }

    # Why SUSPECT is wrong, if it is a value in optimized code.
    proc Explanation {suspect} {
        set explanation "saw [dict get $suspect seen], which it never has in"
        if {[dict get $suspect never] eq "call"} {
            return "$explanation the call that the other variables show"
        }
        return "$explanation thread [dict get $suspect thread], where its first value is\
            [lc::formula::show [dict get $suspect example]]"
    }

    proc is_unheld {suspect} {
        return [expr {[dict exists $suspect never] && [dict get $suspect kind] eq "wrong value"}]
    }

    # Checks SUSPECT again in a new debugger.  If that is wrong too, returns the failure with its clues.
    proc confirm {site suspect} {
        set session [lc::api::session]
        set spot [list [dict get $site file] [dict get $site line]]
        $session reopen_debugger
        $session set sources [lc::directives::add_file [$session sources] [lindex $spot 0]]
        set directives [directives $site $suspect]
        at $spot {*}[expr {[dict exists $directives sample] ? [list -sample [dict get $directives sample]] : {}}] {
            dict for {name text} [dict remove $directives sample] {
                set kind [dict get [lc::kind::by directive] $name]
                lc::api::add_checks $kind {*}[$kind parse $text]
            }
        }
        set line [$session lines $spot]
        dict set line checks [dict map {- check} [dict get $line checks] {
            expr {[dict exists $check read] ? [dict replace $check needs_location 1] : $check}
        }]
        $session set lines {}
        $session set needs_end 0
        set inspector [lc::Inspector new $session [dict create $spot $line] {}]
        try {
            set case [dict replace [lc::api::case_of $line [dict get [lindex [$inspector observe] 0] $spot]] \
                is_users 0 inspections [$inspector inspections $spot]]
            dict set case allow [expr {[is_unheld $suspect] ? "unavailable" : ""}]
        } trap {LANECHECK ABORT {too many stops}} {} {
            return
        } finally {
            $inspector destroy
        }
        foreach result [lc::judge::line $case] {
            if {[dict get $suspect kind] ni [lmap read [lc::judge::sightings $result] {lc::get $read kind}]} {
                continue
            }
            set case [dict merge $case [lc::lock::lend {lc::libclang::facts $session $spot}]]
            set check [lc::get [dict get $line checks] [dict get $result check]]
            set reads [lc::diagnosis::reads $check $case $result [list optimized [expr {![dict get $site is_exact]}]]]
            # If the program may have had another value, only the variable's own bytes can show that it had not.
            if {
                [dict get $suspect doubt] eq ""
                || "the location holds the true value" in [dict get [lindex $reads end] clues]
            } {
                return [dict replace $result diagnosed $reads \
                    {*}[expr {[is_unheld $suspect] ? [list message [Explanation $suspect]] : {}}]]
            }
        }
    }

    # The failure NAME for SUSPECT, which a single breakpoint does not show.
    proc without_test {name site suspect rules} {
        set expected [lindex [lc::get $suspect expected {{- "the recorded lanes"}}] end 1]
        if {![dict get $site is_exact]} {
            set expected [expr {[dict exists $suspect slot] ? "a value that it has" : "no stop"}]
        }
        set failure [lc::judge::failure [dict get $suspect kind] $expected [lc::get $suspect seen other] \
            pass [dict get $suspect hit]]
        dict append failure message " for [dict get $suspect variable] in thread [dict get $suspect thread] at hit\
            [dict get $suspect hit]; there is no test for this, as a single breakpoint does not show it or cannot get\
            there in time"
        return [lc::judge::result $name $failure [dict merge [dict filter $site key file line] \
            [list subject [expr {[dict exists $suspect slot] ? "value" : "stops"}]] \
            [lc::judge::evidence $rules [list [list gpu [expr {[dict get $suspect block] ne "host"}]]]]]]
    }
}
