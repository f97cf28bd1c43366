# Every result passes through here on its way to gdb.sum, also those of DejaGnu's own pass and
# fail.  It gets its full name and its known failure, and is recorded.

namespace eval lc::report {
    variable script ""
    variable prefixes {}
    # What the current session adds to each record, and to the search for known failures.
    variable context {}
    variable details {}
    variable clock 0

    proc begin_script {name} {
        variable script $name
        variable prefixes {}
        variable context {}
        restart_clock
    }

    # A check's time is that since the one before; building and waiting for a device are not in it.
    proc restart_clock {} {
        variable clock [clock microseconds]
    }

    # Records the check NAME.  FAILURE is empty if it held, or else a dictionary of kind, and
    # where they apply message, expected, seen, who, lanes and replay.  FACTS are more fields.
    proc check {name failure {facts {}}} {
        variable details [dict merge $facts $failure]
        # By GDB's custom, text in parentheses after a space is no part of a name.
        set name [regsub -all {\s+\(} [regsub -all {\s+} $name " "] (]
        if {$failure eq ""} {
            pass $name
        } else {
            fail $name
        }
    }

    # Records NAME as UNSUPPORTED, UNTESTED or UNRESOLVED.
    proc unchecked {status name reason {facts {}}} {
        variable details [dict replace $facts message $reason]
        record_test $status $name
    }

    proc problem {message options} {
        set problem [lc::records::problem $message $options]
        lc::records::add $problem
        clone_output "ERROR: [string trimleft [lc::records::describe_problem $problem]]"
    }

    proc known_entries {} {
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
        set extra [dict merge [lc::get $context record] $details]
        set details {}
        regexp {^(.*\S) \(([^()]*)\)$} $message - message remark
        set name [join [list $script {*}$prefixes $message] ": "]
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
        lc::records::add [dict replace $extra type check board [dict get $::lc::current name] \
            script $script name $name status $status seconds [expr {($now - $clock) / 1e6}]]
        set clock $now
        set remark [string map {( [ ) ] \n " "} $remark]
        dejagnu_record_test $status "$name[expr {$remark eq "" ? "" : " ($remark)"}]" {*}$args
        if {[dict exists $extra kind] && [dict exists $extra message]} {
            send_log -- "    [dict get $extra message]\n"
        }
    }
}

rename record_test dejagnu_record_test
interp alias {} record_test {} lc::report::record

proc with_test_prefix {prefix body} {
    lappend ::lc::report::prefixes $prefix
    try {
        set code [catch {uplevel 1 $body} result options]
    } finally {
        set ::lc::report::prefixes [lrange $::lc::report::prefixes 0 end-1]
    }
    return -options [dict incr options -level] $result
}

proc foreach_with_prefix {name values body} {
    upvar 1 $name value
    foreach value $values {
        uplevel 1 [list with_test_prefix $name=$value $body]
    }
}
