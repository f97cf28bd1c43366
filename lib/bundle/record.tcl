# `record ID FINDING BUNDLE`, for `lanecheck bundle ID`.
#
# A reproducer with directives is described in the folder FINDING, for the command to run and bundle.  One that has
# steps instead gets its BUNDLE at once.

namespace eval lc::bundle::record {
    proc named {id} {
        set all [lc::known::defects {*}[lc::known::own_files] {*}[lc::known::user_files]]
        foreach record [lc::filter record $all {[dict get $record id] eq $id}] {
            return $record
        }
        lc::bad_input "$id is no file, no folder and no defect's id[lc::text::suggestion $id [lc::pluck id $all]]"
    }

    proc main {id finding bundle} {
        set record [named $id]
        if {![file isfile [set source [lc::catalogue::reproducer $record]]]} {
            lc::bad_input "the record $id has no reproducer"
        }
        if {[dict exists $record steps] || ![dict exists $record options]} {
            WriteSteps $record $source [regsub {^~} $bundle ./~]
            return 0
        }
        set options [lc::text::words [dict get $record options]]
        # Run alone, the reproducer's checks have other names than in the suite.
        set text [regsub -all -line {^check:.*} [lc::text::read_file [dict get $record where file]] {check: *}]
        lc::text::write_file $finding/any-check.defect $text
        set settings [lmap {option setting} {--via VIA --timeout TIMEOUT} {
            expr {[dict exists $options $option] ? "$setting=[dict get $options $option]" : [continue]}
        }]
        lc::text::write_file $finding/finding.json [lc::text::json {format number compiler strings settings strings} \
            [list format 1 test $source board [lc::get $options --board host] compiler [lc::get $options --compiler] \
                settings [list {*}$settings KNOWN_FAILURES=[lc::text::shell_line [list $finding/any-check.defect]]]]]
        return 0
    }

    # The record's `shell` lines are tried, if it has any.  They may name other files beside the SOURCE.
    proc WriteSteps {record source bundle} {
        set script [join [lc::get $record shell] \n]
        set named [lc::filter file [lsort [glob -directory [file dirname $source] *]] {
            $file ne $source && [string first " [file tail $file]" $script] >= 0
        }]
        set attachments [lsearch -all -inline $named *.xz]
        lassign {} sources moves
        foreach file [list $source {*}[lsearch -all -inline -not $named *.xz]] {
            set rows [lc::bundle::plain::rows $source $file]
            if {[llength $attachments]} {
                set rows [InPlace $rows]
            }
            dict set sources [file tail $file] [lc::bundle::text_of $rows]
            set number 0
            foreach row $rows {
                dict set moves [file tail $file]:[lindex $row 1] [file tail $file]:[incr number]
            }
        }
        set steps [lc::get $record steps]
        dict for {mark line} [dict get [lc::directives::parse $source] marks] {
            regsub -all "the mark $mark\\M" $steps [file tail $source]:$line steps
        }
        lassign [lmap text [list $script $steps] {lc::bundle::renumbered $text $moves ""}] script steps
        set tried [Tried $record $script [WritePlain [lc::process::temporary_folder] $sources $attachments]]
        # A defect that comes and goes may still be in tools that have not shown it this time.
        if {[lc::get $tried is_absent 0] && [lc::get $record intermittent no]} {
            dict set tried answer ""
            dict append tried trial " The defect shows only in some runs."
        } elseif {[lc::get $tried is_absent 0]} {
            set end [lc::bundle::report::ending [dict get $tried answer]]
            lc::bad_input "these tools do not show the defect: `lanecheck defects [dict get $record id]` has the\
                versions that do. The output ends with:\n$end"
        }
        WritePlain $bundle $sources $attachments
        set outcome [expr {[dict get $tried answer] eq "" ? [list "Seen: [dict get $record title]."] : {}}]
        if {[dict exists $record expected]} {
            set outcome [linsert $outcome 0 "Expected: [dict get $record expected]"]
        }
        set report [lc::bundle::report::text [dict merge $tried [dict filter $record key tool title] [list \
            record $record others {} sources $sources base plain script $script steps $steps evidence {} \
            outcome $outcome attachments [lmap file $attachments {file tail $file}]]]]
        lc::text::write_file $bundle/REPORT.md [lc::privacy::applied [lc::privacy::name_rules {}] $report]
        lc::bundle::warn_unless_shown $tried
        lc::text::say "The bug report is $bundle/REPORT.md"
    }

    # ROWS with empty ones between them, so that each has the line number that a recorded core knows.
    proc InPlace {rows} {
        set placed {}
        foreach row $rows {
            lassign $row file number
            while {[llength $placed] + 1 < $number} {
                lappend placed [list $file [expr {[llength $placed] + 1}] ""]
            }
            lappend placed $row
        }
        return $placed
    }

    # Returns the folder that it has filled.
    proc WritePlain {bundle sources attachments} {
        dict for {name text} $sources {
            lc::text::write_file $bundle/plain/$name $text
        }
        foreach file $attachments {
            file copy $file $bundle/plain
        }
        return $bundle/plain
    }

    # The trial of SCRIPT in FOLDER, and the `versions` with which it has run.
    proc Tried {record script folder} {
        if {$script eq "" || ![dict exists $record shows]} {
            return {is_shown 0 answer "" versions {} trial "These steps have **not been run** for this report."}
        }
        set name [lindex [split [lc::get $record board host] ", "] 0]
        regexp -- {--board (\S+)} [lc::get $record options] - name
        set board [lc::probe::board $name]
        set lacks [concat [dict values [dict filter [lc::get $board missing] key [dict get $record tool]]] \
            [dict get $board lacks]]
        if {[llength $lacks]} {
            return [dict replace [lc::bundle::trial::not_run [lindex $lacks 0]] versions {}]
        }
        set tools [lc::filter tool [list [lc::get $board debugger] {*}[dict values [dict get $board toolchains]]] {
            [dict exists $tool command] && [is_called $tool $script]
        }]
        set commands [concat {*}[lmap tool $tools {list [Name $tool] [dict get $tool command]}]]
        set judge [list apply {{pattern run} {
            list [string match *$pattern* [dict get $run output]] [string trim [dict get $run output]]
        }} [dict get $record shows]]
        set is_on_gpu [expr {[dict get $board lanes] && [dict get $board runner] eq "live"}]
        set tried [lc::bundle::trial::of $script $folder $commands [expr {$is_on_gpu ? [dict get $board name] : ""}] \
            $judge]
        return [dict replace $tried versions [list [lc::bundle::report::this_run $tools \
            [expr {$is_on_gpu ? [dict get $board device] : [list arch $::tcl_platform(machine)]}] $is_on_gpu]]]
    }

    # The name by which a script calls TOOL.  A debugger may be a file of any name.
    proc Name {tool} {
        return [file tail [lindex [dict get $tool [expr {[dict exists $tool flags] ? "command" : "name"}]] 0]]
    }

    proc is_called {tool script} {
        return [regexp -line "(?:^|\[^\\w./-\])[regsub -all {\W} [Name $tool] {\\&}] " $script]
    }
}
