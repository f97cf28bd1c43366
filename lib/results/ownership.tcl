# The kit removes or replaces only what it can tell that it wrote.  This file tells, by how a file begins.

namespace eval lc::ownership {
    # By the pattern of its name, how such a file begins in every release.  A campaign writes its results
    # in another order than the driver.
    variable beginnings {
        gdb.sum* {^Test run on [-\d]+ [\d:]+ UTC\n\n\t\t=== gdb tests|^\t\t=== gdb tests ===\n.*\nRunning fuzz \.\.\.\n}
        results.json* {^\{"format":\d+,"status_code":\d+,"counts":|^\{"boards":\[\{"compilers":\[}
        report.html {^<!DOCTYPE html>.*<title>lanecheck report</title>}
        scorecard.md {^# lanecheck scorecard\n}
        scorecard.json {^\{"scorecard_format":\d+,}
        junit.xml {^<\?xml[^>]*>\s*<testsuites name="lanecheck"}
        plan {^\{jobs }
        results {^format \d+ status_code }
    }
    dict set beginnings gdb.log* [dict get $beginnings gdb.sum*]

    # Refuses to go on if one of PATHS is there and is not the kit's.
    proc require {args} {
        foreach path [lc::filter path $args {![may_replace $path]}] {
            lc::bad_input "lanecheck did not write this file, and will not replace it: move it, or name another\
                folder for the results" [list file $path]
        }
    }

    # An empty file has nothing to lose.  The kit makes no links, so a link is the user's.
    proc may_replace {path} {
        variable beginnings
        if {[catch {file type $path} type]} {
            return 1
        }
        if {$type ne "file"} {
            return 0
        }
        set channel [open $path rb]
        set start [read $channel 1000]
        close $channel
        dict for {name beginning} $beginnings {
            if {[string match $name [file tail $path]] && [regexp $beginning $start]} {
                return 1
            }
        }
        return [expr {$start eq "" || [IsDejaGnus $path $start]}]
    }

    # `make check` stands in for runtest, which replaces its own two files.  The lanecheck command does not.
    proc IsDejaGnus {path start} {
        return [expr {
            [lc::setting COMMAND] eq "" && [regexp {^gdb\.(?:sum|log)$} [file tail $path]]
            && [regexp -nocase {^Test run by .* on } $start]
        }]
    }
}
