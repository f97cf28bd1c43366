# What every test file starts with.

package require tcltest 2.5
package require json
namespace import tcltest::test
tcltest::configure -verbose {body error} {*}$argv

set root [file dirname [file dirname [file normalize [info script]]]]
set lanecheck [expr {[info exists env(LANECHECK)] ? $env(LANECHECK) : "$root/build/bin/lanecheck"}]
set scratch_root [exec mktemp -d]
source -encoding utf-8 [file join $root lib lanecheck.tcl]

# A new, empty folder.
proc scratch {} {
    return [exec mktemp -d -p $::scratch_root]
}

# Writes TEXT, and returns PATH.
proc put {path text} {
    lc::text::write_file $path $text
    return $path
}

# Runs a command in DIRECTORY: a dictionary of status and output.
proc execute_in {directory args} {
    return [lc::process::run $args -directory $directory -ms 1200000]
}

proc execute {args} {
    return [execute_in $::scratch_root {*}$args]
}

# Runs the driver with a folder of its own: status, output, out (the folder) and results (parsed).
proc suite {command args} {
    set out [scratch]
    set run [execute $::root/lib/suite $command OUT=$out JSON=1 {*}$args]
    return [dict replace $run out $out results [json::json2dict [lc::text::read_file $out/results.json]]]
}

# The checks of RUN whose status is among STATUSES, each as the values of FIELDS.
proc checks {run statuses {fields name}} {
    lmap check [dict get $run results checks] {
        if {[dict get $check status] ni $statuses} {
            continue
        }
        set values [lmap field $fields {lc::get $check $field}]
        expr {[llength $fields] == 1 ? [lindex $values 0] : $values}
    }
}

# What every test file ends with.
proc finish {} {
    file delete -force $::scratch_root
    tcltest::cleanupTests
}
