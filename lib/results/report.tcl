# Every result passes through here on its way to gdb.sum, also those of DejaGnu's own pass and fail.  It gets its
# full name, goes to the classifier, and is written down.
#
# Some failures cannot be classified before their session has been diagnosed or run again.  From the first of those
# on, the results wait until `settle`.

namespace eval lc::report {
    variable board ""
    variable script ""
    variable prefixes {}
    # The fields that the current session gives each result, and its classifier.
    variable shared {}
    variable classifier [lc::Classifier new {} {via ""}]
    # The fields of the result that is on its way through DejaGnu.
    variable details {}
    variable waiting {}
    # The names of the current session's results that no longer wait.
    variable settled {}
    # Above 0, results wait.
    variable holds 0
    variable clock 0

    proc begin_script {board_name name} {
        variable board $board_name
        variable script $name
        variable prefixes {}
        end_session
        restart_clock
    }

    # A check's time is that since the one before; building and waiting for a device are not in it.
    proc restart_clock {} {
        variable clock [clock microseconds]
    }

    # Takes RESULTS, as judge/line.tcl describes them.  They are classified together.
    proc add {results} {
        variable holds
        incr holds
        foreach result $results {
            variable details [dict remove $result name status]
            set name [dict get $result name]
            set status [dict get $result status]
            if {$status in {PASS FAIL}} {
                # DejaGnu's own pass and fail are called so that setup_kfail works.
                [string tolower $status] [plain_name $name]
            } else {
                take $status $name
            }
        }
        if {![incr holds -1]} {
            settle
        }
    }

    proc problem {message options} {
        set problem [lc::journal::problem $message $options]
        lc::journal::add $problem
        clone_output "ERROR: [string trimleft [lc::journal::describe_problem $problem]]"
    }

    # The results that follow are of the path VIA, even if no session comes about.
    proc begin_path {via} {
        variable shared [list via $via]
        variable settled {}
    }

    # Notes SESSION, a dictionary as in results.json.  The results that follow belong to it.
    proc begin_session {board session {trusts_clues 0}} {
        variable script
        variable classifier
        lc::journal::add [dict create type session board [dict get $board name] script $script {*}$session]
        dict with session {}
        variable shared [dict create session $id evidence [dict get $board evidence] via $via \
            level [expr {$level eq "" ? "" : "[dict get $compiler name] $level"}]]
        $classifier destroy
        set classifier [lc::Classifier new [Defects $trusts_clues] \
            [dict replace [lc::known::facts $board $compiler $level $via] trusts_clues $trusts_clues]]
    }

    proc end_session {} {
        variable classifier
        settle
        variable shared {}
        $classifier destroy
        set classifier [lc::Classifier new {} {via ""}]
    }

    proc expects_hang {} {
        variable classifier
        return [$classifier expects_hang [full_name "session completes"]]
    }

    # The user's records, and the kit's.  Those of the kit's that cannot speak of this script are left out for speed.
    proc Defects {trusts_clues} {
        variable script
        set files [lc::known::user_files]
        set has_clues [expr {$trusts_clues || [lc::setting DIAGNOSE]}]
        if {![string match gdb.*/* $script] && !$has_clues} {
            return [lc::known::defects {*}$files]
        }
        lappend files {*}[glob -nocomplain -directory \
            [file join $::lc::root testsuite [file dirname $script]] known-failures]
        set own [lmap record [lc::known::defects {*}[lc::known::own_files]] {
            set symptoms [lc::filter symptom [dict get $record symptoms] {
                [dict exists $symptom clues] ? $has_clues : [lc::text::matches_any [Scripts $symptom] $script]
            }]
            expr {[llength $symptoms] ? [dict replace $record symptoms $symptoms] : [continue]}
        }]
        return [concat [lc::known::defects {*}$files] $own]
    }

    proc Scripts {symptom} {
        lmap pattern [dict get $symptom check] {lindex [split $pattern :] 0}
    }

    proc script {} {
        variable script
        return $script
    }

    # Runs BODY in the caller's scope, with PREFIX in the names of its results.
    proc with_prefix {prefix body} {
        variable prefixes
        lappend prefixes $prefix
        catch {uplevel 1 $body} result options
        set prefixes [lrange $prefixes 0 end-1]
        return -options [dict incr options -level] $result
    }

    # The name of the check that the script now calls NAME, or with none, what all its names start with.
    proc full_name {{name ""}} {
        variable script
        variable prefixes
        return [join [lc::filter part [list $script {*}$prefixes $name] {$part ne ""}] ": "]
    }

    proc plain_name {name} {
        # By GDB's custom, text in parentheses after a space is no part of a name.
        return [regsub -all {\s+\(} [regsub -all {\s+} $name " "] (]
    }

    # Whether the run has a use for the check NAME.
    proc is_wanted {name} {
        variable board
        variable script
        return [expr {
            ![lc::selection::is_limited]
            || [lc::selection::wants $board $script [full_name [plain_name $name]]]
        }]
    }

    proc is_prefix_wanted {} {
        variable board
        variable script
        return [lc::selection::may_want $board $script [full_name]]
    }

    proc needs_location {name} {
        variable classifier
        return [$classifier needs_location [full_name [plain_name $name]]]
    }

    # Stands in for DejaGnu's record_test.  That would clear the flags of setup_kfail, and the count of errors.
    proc take {status message args} {
        variable board
        variable script
        variable shared
        variable details
        variable clock
        variable waiting
        variable holds
        set remark ""
        regexp {^(.*\S) \(([^()]*)\)$} $message - message remark
        set now [clock microseconds]
        set result [dict merge [list subject script check $message via [lc::via::first]] $shared $details \
            [dict create type check board $board script $script name [full_name $message] status $status \
                seconds [expr {($now - $clock) / 1e6}] remark $remark]]
        lassign [list $now {}] clock details
        if {[string match "testcase * aborted due to Tcl error" $message] && [info exists ::dejagnu::error::list]} {
            dict set result message "Tcl error: [lindex $::dejagnu::error::list end 1]"
        }
        if {$status in {FAIL KFAIL XFAIL}} {
            dict set result kind [lc::get $result kind [regsub {^$} $remark "wrong output"]]
            dict set result digest [lc::judge::digest $result]
        }
        if {$status in {KPASS KFAIL}} {
            dict set result known $::kfail_prms
        }
        if {$status ni {UNSUPPORTED UNTESTED} && ($::errcnt > 0 || $::warncnt > 2)} {
            dict set result status UNRESOLVED
        }
        lappend waiting [dict replace $result dejagnu [list $::xfail_prms $args]]
        lassign {0 0 0 0 0 0} ::xfail_flag ::kfail_flag ::xfail_prms ::kfail_prms ::errcnt ::warncnt
        if {[MustWait $result]} {
            incr holds
        } elseif {!$holds} {
            settle
        }
    }

    proc MustWait {result} {
        variable classifier
        return [expr {
            [dict exists $result session] && ([$classifier needs_rerun $result] || [IsCutOff $result]
                || ([dict get $result status] eq "FAIL" && [lc::setting DIAGNOSE]))
        }]
    }

    # Whether RESULT stands for a line that a broken session did not get to judge.
    proc IsCutOff {result} {
        return [expr {[dict get $result status] eq "UNRESOLVED" && [lc::get $result follows 0]}]
    }

    # The failures that wait, by their numbers for `amend`.
    proc waiting_failures {} {
        variable waiting
        set number -1
        return [concat {*}[lmap result $waiting {
            incr number
            expr {[dict get $result status] eq "FAIL" ? [list $number $result] : [continue]}
        }]]
    }

    proc amend {number args} {
        variable waiting
        lset waiting $number [dict replace [lindex $waiting $number] {*}$args]
    }

    # Those of the waiting failures that only a record of an intermittent defect would excuse, except for the names
    # that have PASSED since.
    proc doubtful_failures {passed} {
        variable classifier
        return [dict filter [waiting_failures] script {- failure} {
            expr {[$classifier needs_rerun $failure] && [dict get $failure name] ni $passed}
        }]
    }

    # Takes from the RESULTS of a rerun those that the current session ended too early to give.
    proc fill_in {results} {
        variable settled
        variable waiting
        set waiting [lc::filter result $waiting {![IsCutOff $result]}]
        set known [concat $settled [lc::pluck name $waiting]]
        # The result of the session itself stays the last.
        set waiting [linsert $waiting end-1 {*}[lc::filter result $results {[dict get $result name] ni $known}]]
    }

    # Runs BODY, which repeats the current session, and returns its results without writing them down.
    proc rerun {body} {
        variable waiting
        variable holds
        set first $waiting[set waiting {}]
        incr holds
        try {
            uplevel 1 $body
            return $waiting
        } finally {
            set waiting $first
        }
    }

    # Classifies the results that wait, and writes them down.
    proc settle {} {
        variable classifier
        variable waiting
        variable settled
        variable holds 0
        foreach result [$classifier classify $waiting[set waiting {}]] {
            lappend settled [dict get $result name]
            if {[lc::selection::is_limited]} {
                if {![IsSelected $result]} {
                    continue
                }
                dict unset result routine
            }
            Write $result
        }
    }

    # A session that breaks down may have had a wanted check still to come.
    proc IsSelected {result} {
        dict with result {}
        return [expr {
            ($subject eq "session" && $status ni {PASS UNSUPPORTED}) || ($status eq "UNRESOLVED" && ![info exists line])
            || ([lc::selection::wants $board $script $name] && [lc::selection::allows_check $result])
        }]
    }

    proc Write {result} {
        set status [dict get $result status]
        # What stands in parentheses after the name in gdb.sum.
        set remark [string map {( [ ) ] \n " "} [lc::get $result kind [expr {
            $status in {UNSUPPORTED UNTESTED UNRESOLVED} ? [lc::get $result message] : [dict get $result remark]
        }]]]
        set result [expr {$remark eq "" ? [dict remove $result remark] : [dict replace $result remark ($remark)]}]
        foreach read [lrange [lc::filter read [lc::judge::sightings $result] {[dict exists $read location]}] 0 0] {
            dict set result location [dict get $read location]
        }
        lc::journal::add [dict remove $result sightings extra_threads miscounted_threads diagnosed is_steady dejagnu]
        # An error since then belongs to the next result.
        set flags {::xfail_flag ::kfail_flag ::xfail_prms ::kfail_prms ::errcnt ::warncnt}
        set saved [lmap flag $flags {set $flag}]
        lassign [list 0 0 [lindex [dict get $result dejagnu] 0] [lc::get $result known 0] 0 0] {*}$flags
        dejagnu_record_test $status [string trimright "[dict get $result name] [lc::get $result remark]"] \
            {*}[lindex [dict get $result dejagnu] 1]
        lassign $saved {*}$flags
        if {[dict exists $result kind] && [dict exists $result message]} {
            send_log -- "    [dict get $result message]\n"
        }
    }
}
