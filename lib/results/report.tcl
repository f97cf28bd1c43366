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
            # By GDB's custom, text in parentheses after a space is no part of a name.  DejaGnu's own
            # pass and fail are called so that setup_kfail works.
            [string tolower $status] [regsub -all {\s+\(} [regsub -all {\s+} $name " "] (]
        } else {
            record $status $name
        }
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
            facts [dict create board [dict get $board name] arch [dict get $board device arch] \
                debugger [dict get $board debugger] compiler $compiler level [expr {$level eq "" ? "-O0" : $level}]]]
    }

    proc end_session {} {
        variable context {}
    }

    proc KnownEntries {} {
        variable script
        set files [lc::known::user_files]
        set own [file join $::lc::root testsuite [file dirname $script] known-failures]
        if {[string match gdb.*/* $script] && [file exists $own]} {
            lappend files $own
        }
        return [concat {*}[lmap file $files {lc::known::entries $file}]]
    }

    proc record {status message args} {
        variable script
        variable prefixes
        variable context
        variable details
        variable clock
        variable board
        set extra [dict merge [lc::get $context record] $details]
        set details {}
        if {[string match "testcase * aborted due to Tcl error" $message] && [info exists ::dejagnu::error::list]} {
            dict set extra message "Tcl error: [lindex $::dejagnu::error::list end 1]"
        }
        regexp {^(.*\S) \(([^()]*)\)$} $message - message remark
        set name [join [list $script {*}[lc::filter prefix $prefixes {$prefix ne ""}] $message] ": "]
        if {$status in {FAIL KFAIL XFAIL} && ![dict exists $extra kind]} {
            dict set extra kind [expr {[info exists remark] ? $remark : "wrong output"}]
        }
        if {$status in {PASS FAIL} && [dict exists $context facts]} {
            set entry [lc::known::find [dict get $context known] $name [dict get $context facts] \
                [expr {$status eq "FAIL" ? $extra : {}}]]
            if {$entry ne ""} {
                set status K$status
                set ::kfail_prms [dict get $entry id]
                dict set extra known_reason [dict get $entry reason]
            }
        }
        if {$status in {KPASS KFAIL}} {
            dict set extra known $::kfail_prms
        }
        if {$status ni {UNSUPPORTED UNTESTED} && ($::errcnt > 0 || $::warncnt > 2)} {
            set status UNRESOLVED
        }
        set remark [expr {
            [dict exists $extra kind] ? [dict get $extra kind]
            : $status in {UNSUPPORTED UNTESTED UNRESOLVED} ? [lc::get $extra message]
            : [info exists remark] ? $remark : ""
        }]
        set now [clock microseconds]
        lc::records::add [dict replace $extra type check board $board \
            script $script name $name status $status seconds [expr {($now - $clock) / 1e6}]]
        set clock $now
        set remark [string map {( [ ) ] \n " "} $remark]
        dejagnu_record_test $status "$name[expr {$remark eq "" ? "" : " ($remark)"}]" {*}$args
        if {[dict exists $extra kind] && [dict exists $extra message]} {
            send_log -- "    [dict get $extra message]\n"
        }
    }
}
