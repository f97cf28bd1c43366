# Gives each failure a cause, by which summaries and reports group them.  That of a known failure is its
# defect, and DIAGNOSE finds that of others.  Without it, the cause is a guess from what failures have in common.

namespace eval lc::causes {
    # RECORDS, in which each check that does not pass or skip has its `cause`.
    proc applied {records} {
        set records [Diagnosed $records]
        set leaders {}
        foreach check [lc::records::of_type $records check] {
            if {[dict exists $check kind] && ![dict exists $check harness] && ![lc::get $check follows 0]} {
                dict lappend leaders [Place $check] [Own $check]
            }
        }
        lmap record $records {
            if {[dict get $record type] eq "check" && [dict get $record status] ni {PASS UNSUPPORTED UNTESTED}} {
                set leading [expr {[lc::get $record follows 0] ? [lc::get $leaders [Place $record]] : {}}]
                dict set record cause [lindex [list {*}$leading [Own $record]] 0]
            }
            set record
        }
    }

    # RECORDS, with each diagnosis moved into its check.
    proc Diagnosed {records} {
        set diagnoses {}
        foreach record [lc::records::of_type $records diagnosis] {
            dict set diagnoses [list [dict get $record session] [dict get $record name]] [dict get $record diagnosis]
        }
        lmap record [lc::filter record $records {[dict get $record type] ne "diagnosis"}] {
            set diagnosis [lc::get $diagnoses [list [lc::get $record session] [lc::get $record name]]]
            expr {$diagnosis eq "" ? $record : [dict replace $record diagnosis $diagnosis]}
        }
    }

    # The lines that a broken session leaves unresolved follow from its end.
    proc Place {check} {
        set is_of_line [expr {[dict get $check status] ne "UNRESOLVED" && [dict exists $check line]}]
        return [list [lc::get $check session] {*}[expr {$is_of_line ? [dict filter $check key file line] : {}}]]
    }

    proc Own {check} {
        if {[dict exists $check known]} {
            return [dict get $check known]
        }
        if {[dict exists $check regression_of]} {
            return "[dict get $check regression_of] is back"
        }
        if {[dict exists $check diagnosis] && ![lc::get $check follows 0]} {
            return [dict get $check diagnosis cause]
        }
        set kind [lc::get $check kind [lc::get $check message [string tolower [dict get $check status]]]]
        set file [file tail [lc::get $check file [dict get $check script]]]
        # A script of GDB's mostly fails for one reason, and the debugger's last line does not tell which.
        if {[dict exists $check harness]} {
            return "$kind in [dict get $check script]"
        }
        # An error's words, or a value's odd form, are the same wherever one fault shows.
        set form [lc::judge::form [lc::get $check seen]]
        if {
            $kind in {unreadable "no such symbol" "optimized out" crash refused hang garbage "host fallback"}
            || ($kind eq "wrong value" && [regexp {error|^a reference} $form])
        } {
            return [string trimright "$kind: [lc::text::shorten $form 70]" ": "]
        }
        if {[dict exists $check expression]} {
            return "$kind: [dict get $check expression] in $file"
        }
        return "$kind in $file"
    }
}
