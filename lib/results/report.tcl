# Every result passes through here on its way to gdb.sum, also those of DejaGnu's own pass and
# fail.  It gets its full name and its known failure, and is recorded.

namespace eval lc::report {
    variable script ""
    variable prefixes {}
    # What the current session adds to each record, and to the search for known failures.
    variable context {}
    variable details {}
    variable board ""
    variable clock 0

    proc begin_script {board_name name} {
        variable board $board_name
        variable script $name
        variable prefixes {}
        variable context {}
        restart_clock
    }

    # A check's time is that since the one before; building and waiting for a device are not in it.
    proc restart_clock {} {
        variable clock [clock microseconds]
    }

    # Records RESULT, as judge/line.tcl describes it.
    proc add {result} {
        variable details [dict remove $result name status]
        set name [dict get $result name]
        set status [dict get $result status]
        if {$status in {PASS FAIL}} {
            # DejaGnu's own pass and fail are called so that setup_kfail works.
            [string tolower $status] [plain_name $name]
        } else {
            record $status $name
        }
    }

    # Records the DIAGNOSIS of the session's check with the full NAME.
    proc add_diagnosis {name diagnosis} {
        variable context
        lc::records::add [dict create type diagnosis session [dict get $context record session] name $name \
            diagnosis $diagnosis]
    }

    # What the known failures may ask about the session.
    proc facts {} {
        variable context
        return [dict get $context facts]
    }

    proc problem {message options} {
        set problem [lc::records::problem $message $options]
        lc::records::add $problem
        clone_output "ERROR: [string trimleft [lc::records::describe_problem $problem]]"
    }

    # Records SESSION, a dictionary as in results.json.  The results that follow belong to it.
    proc begin_session {board session} {
        variable script
        variable context
        lc::records::add [dict create type session board [dict get $board name] script $script {*}$session]
        dict with session {}
        set context [dict create known [KnownEntries] \
            record [dict create session $id evidence [dict get $board evidence] \
                level [expr {$level eq "" ? "" : "[dict get $compiler name] $level"}]] \
            prefix [full_name] \
            facts [dict create board [dict get $board name] arch [dict get $board device arch] \
                driver [lc::get [dict get $board device] driver] via [lc::get $session via $::lc::via::default] \
                debugger [dict get $board debugger] compiler $compiler level [expr {$level eq "" ? "-O0" : $level}]]]
    }

    proc end_session {} {
        variable context {}
    }

    # The user's entries, and those of the kit's that speak of this script.
    proc KnownEntries {} {
        variable script
        set files [lc::known::user_files]
        if {![lc::text::matches_any {gdb.*/* audit/*} $script]} {
            return [lc::known::entries {*}$files]
        }
        lappend files {*}[glob -nocomplain -directory \
            [file join $::lc::root testsuite [file dirname $script]] known-failures]
        return [concat [lc::known::entries {*}$files] \
            [lc::filter record [lc::known::entries {*}[lc::known::own_files]] {
            [lc::text::matches_any [lmap pattern [dict get $record check] {lindex [split $pattern :] 0}] $script]
        }]]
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

    # Whether a defect record tells a failure of the check NAME by where the debugger reads.
    proc needs_location {name} {
        variable context
        set name [full_name [plain_name $name]]
        foreach entry [dict get $context known] {
            foreach symptom [lc::defects::symptoms $entry $name [dict get $context facts]] {
                if {[dict exists $symptom location] && [lc::known::applies $entry [dict get $context facts]]} {
                    return 1
                }
            }
        }
        return 0
    }

    # Whether FAILURE, which ends the session, is known.
    proc is_known_end {failure} {
        variable context
        dict set failure digest [lc::judge::digest $failure]
        return [dict exists [Known "[dict get $context prefix]: session completes" $failure] known]
    }

    proc Known {name failure} {
        variable context
        if {[dict exists $context facts]} {
            return [lc::known::find [dict get $context known] $name [dict get $context facts] $failure]
        }
    }

    # The STATUS and the EXTRA fields of the check NAME, once the known failures have had their say.
    proc Classified {name status extra remark} {
        variable context
        if {$status in {FAIL KFAIL XFAIL}} {
            set extra [dict merge [list kind [expr {$remark eq "" ? "wrong output" : $remark}]] $extra]
            dict set extra digest [lc::judge::digest $extra]
        }
        if {$status in {KPASS KFAIL}} {
            dict set extra known $::kfail_prms
        } elseif {$status in {PASS FAIL}} {
            set line [dict filter $extra key file line]
            set failure [dict replace $extra is_after_news [dict exists $context news $line] \
                leader [expr {[lc::get $extra follows 0] ? [lc::get [lc::get $context leaders] $line] : ""}]]
            set extra [dict merge $extra [Known $name [expr {$status eq "FAIL" ? $failure : {}}]]]
            if {[dict exists $extra known]} {
                set status K$status
                set ::kfail_prms [dict get $extra known]
                dict set context leaders $line $::kfail_prms
            } elseif {$status eq "FAIL" && ![lc::get $extra follows 0]} {
                dict set context news $line 1
            }
        }
        return [list $status $extra]
    }

    # The fields that say what a FAILURE has seen, in place of all its sightings.
    proc Condensed {failure} {
        set places [lmap sighting [lc::judge::sightings $failure] {lc::get $sighting location}]
        set places [lsearch -all -inline -not -exact $places ""]
        return [dict merge [dict remove $failure sightings] \
            [expr {[llength $places] ? [list location [lindex $places 0]] : {}}]]
    }

    # What stands in parentheses after the name in gdb.sum.  OWN is the script's.
    proc Remark {status extra own} {
        set remark [expr {
            [dict exists $extra kind] ? [dict get $extra kind]
            : $status in {UNSUPPORTED UNTESTED UNRESOLVED} ? [lc::get $extra message] : $own
        }]
        return [string map {( [ ) ] \n " "} $remark]
    }

    proc record {status message args} {
        variable script
        variable context
        variable details
        variable clock
        variable board
        set extra [dict merge [lc::get $context record] $details]
        set details {}
        if {[string match "testcase * aborted due to Tcl error" $message] && [info exists ::dejagnu::error::list]} {
            dict set extra message "Tcl error: [lindex $::dejagnu::error::list end 1]"
        }
        set remark ""
        regexp {^(.*\S) \(([^()]*)\)$} $message - message remark
        set name [full_name $message]
        lassign [Classified $name $status $extra $remark] status extra
        if {[lc::selection::is_limited]} {
            # A session that breaks down may have had a wanted check still to come.
            set is_breakdown [expr {
                $message eq "session completes" ? $status ne "PASS" : $status eq "UNRESOLVED"
                && ![dict exists $extra line]
            }]
            if {!$is_breakdown && ![lc::selection::wants $board $script $name]} {
                lassign {0 0 0 0} ::xfail_flag ::kfail_flag ::xfail_prms ::kfail_prms
                return
            }
            dict unset extra routine
        }
        if {$status ni {UNSUPPORTED UNTESTED} && ($::errcnt > 0 || $::warncnt > 2)} {
            set status UNRESOLVED
        }
        set now [clock microseconds]
        lc::records::add [dict replace [Condensed $extra] type check board $board \
            script $script name $name via [lc::via::of $name] status $status seconds [expr {($now - $clock) / 1e6}]]
        set clock $now
        set remark [Remark $status $extra $remark]
        dejagnu_record_test $status "$name[expr {$remark eq "" ? "" : " ($remark)"}]" {*}$args
        if {[dict exists $extra kind] && [dict exists $extra message]} {
            send_log -- "    [dict get $extra message]\n"
        }
    }
}
