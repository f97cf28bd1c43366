# Gives the results of earlier releases the fields that they lack, so that no other code knows of those releases.
# Such results have some facts only in their wording, which is why this file alone reads it.

namespace eval lc::upgrade {
    variable subjects {
        {^(?:reached|has code|runs on the device)$} breakpoint {^(?:witnessed stops|lanes|(?:total )?hits|never)} stops
        {^witnessed masks} masks {^witnessed callers} callers {^witnessed steps} steps {^same result} result
        {^(?:value|witnessed|each|constant) } value {^(?:program ends|fault )} ending {^session(?: completes)?$} session
    }

    variable lacks {^(?:this debugger|the debugger has no \x22|(?:this )?cuda-gdb |NVIDIA GPUs |an AMD GPU |.*\mDAP\M \
        |lldb-dap )}

    # RESULTS are those of the run in FOLDER.
    proc results {results folder} {
        if {[dict exists $results kit_version]} {
            return $results
        }
        set results [dict merge [list kit "" kit_version "" date [Date $folder] scripts {} settings {}] $results]
        dict set results checks [lmap check [dict get $results checks] {
            WithBlame [expr {[dict exists $check subject] ? $check : [Check $check]}] $results
        }]
        dict set results sessions [lmap session [dict get $results sessions] {
            Session [dict merge {script "" source ""} $session] [dict get $results kit]
        }]
        foreach session [dict get $results sessions] {
            set sources([dict get $session script]) [dict get $session source]
        }
        return [dict replace $results scripts [lmap script [dict get $results scripts] {
            set name [dict get $script script]
            set is_file [expr {![string match *.exp $name] && [info exists sources($name)]}]
            expr {$is_file ? [dict merge [list file $sources($name)] $script] : $script}
        }]]
    }

    proc Date {folder} {
        set start [expr {[file isfile $folder/gdb.sum] ? [lc::text::read_file $folder/gdb.sum] : ""}]
        return [lindex [regexp -inline {^Test run on (\d+-\d+-\d+)} $start] 1]
    }

    # CHECK with whether the debugger is `lacking` what it needs, or with the tool at fault for its known failure.
    proc WithBlame {check results} {
        variable lacks
        variable records
        if {[dict get $check status] eq "UNSUPPORTED" && [regexp $lacks [lc::get $check message]]} {
            return [dict replace $check lacking 1]
        }
        if {![dict exists $check known]} {
            return $check
        }
        if {![info exists records]} {
            set records [concat {*}[lmap record [lc::known::defects {*}[lc::known::own_files]] {
                list [dict get $record id] $record
            }]]
        }
        if {![dict exists $records [dict get $check known]]} {
            return $check
        }
        set board [lindex [lc::filter own [dict get $results boards] \
            {[dict get $own name] eq [dict get $check board]}] 0]
        set compiler [lindex [regexp -inline {^[^:]*: (\w+)} [dict get $check name]] 1]
        return [dict replace $check known_fault [lc::known::role [dict get $records [dict get $check known]] \
            [list debugger [lc::get $board debugger] compiler [list name $compiler]]]]
    }

    # A user's script is taken to lie beside its program.
    proc Session {session kit} {
        lassign [list [dict get $session script] [dict get $session source]] script source
        set folder [expr {[string match gdb.*/* $script] ? "$kit/testsuite" : [file dirname $source]}]
        set test [expr {[string match *.exp $script] ? "$folder/$script" : $source}]
        return [dict merge [list test $test test_files {} libraries {} via $::lc::via::default] $session]
    }

    proc Check {check} {
        variable subjects
        set own [regsub {^.*: } [dict get $check name] ""]
        set fields [dict create check $own subject script via $::lc::via::default]
        dict for {pattern subject} $subjects {
            if {[regexp $pattern $own]} {
                dict set fields subject $subject
                break
            }
        }
        set first [lindex [split [lc::get $check example [lc::get $check who]] ,] 0]
        foreach {- word number} [regexp -all -inline {\m(block|thread|hit)s? (\d+)} $first] {
            dict set fields [lc::get {hit pass} $word $word] $number
        }
        if {[dict get $check status] ni {PASS UNSUPPORTED UNTESTED}} {
            dict set fields cause [lc::triage::cause $check]
        }
        if {[dict exists $check kind] && [lc::get $check seen] eq ""} {
            dict set fields digest [lc::judge::digest $check]
        }
        return [dict merge $fields $check]
    }
}
