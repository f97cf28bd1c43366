# Runs the test files named, or those of CI, several at a time, and ends with the count.
# With --require-tools, a test that is skipped because a tool is missing counts as failed.

source -encoding utf-8 [file join [file dirname [info script]] .. lib lanecheck.tcl]

# The constraints that no installation can meet: they speak of the machine's GPUs, its kernel and the checkout.
set not_tools {gpu noAmdGpu noNvidiaGpu mounts checkout}
set requires_tools [expr {"--require-tools" in $argv}]
set waiting [lsearch -all -inline -not -exact $argv --require-tools]
if {![llength $waiting]} {
    # scripts/check-more runs three slow files, for which CI has no time.
    set all [lsearch -all -inline -not -regexp [lsort [glob -directory [file join $lc::root tests] */*.test]] \
        {/(?:paths/lies|paths/sheets|scorecard/each-capability)\.test$}]
    # The longest start first, so that no core waits for them at the end.
    set longest [lsearch -all -inline -regexp $all {/(?:lies|install|reports|reduce)\.test$}]
    set waiting [concat $longest [lc::filter file $all {$file ni $longest}]]
}
set totals {passed 0 failed 0 skipped 0}
set running {}

proc hear {channel} {
    dict with ::running $channel {
        append output [read $channel]
    }
    if {![eof $channel]} {
        return
    }
    dict unset ::running $channel
    lc::process::stop $channel
    if {![regexp {Total\s+\d+\s+Passed\s+(\d+)\s+Skipped\s+(\d+)\s+Failed\s+(\d+)} $output - passed skipped failed]} {
        lassign {0 0 1} passed skipped failed
    }
    foreach {- name constraint} [regexp -all -inline -line {^\+{4} (.*) SKIPPED: (.*)$} $output] {
        if {$::requires_tools && $constraint ni $::not_tools} {
            append output "FAILED $name: its tool is missing ($constraint)\n"
            incr failed
        }
    }
    foreach count {passed failed skipped} {
        dict incr ::totals $count [set $count]
    }
    if {$failed || $skipped} {
        puts $output
    }
    puts "[expr {$failed ? "FAILED" : "ok"}] [file tail [file dirname $file]]/[file tail $file]\
        ($passed held, [expr {[clock seconds] - $began}] s)"
    set ::changed 1
}

set at_once [exec nproc]
while {[llength $waiting] || [dict size $running]} {
    while {[llength $waiting] && [dict size $running] < $at_once} {
        set waiting [lassign $waiting file]
        set channel [lc::process::start [list env LC_ALL=C.UTF-8 [info nameofexecutable] $file]]
        dict set running $channel [dict create file $file output "" began [clock seconds]]
        fileevent $channel readable [list hear $channel]
    }
    vwait changed
}

dict with totals {}
puts "$passed passed, $failed failed[expr {$skipped && !$requires_tools ? ", $skipped skipped" : ""}]"
exit [expr {$failed > 0 || $passed == 0}]
