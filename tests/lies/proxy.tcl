# proxy LIE DEBUGGER ARG...: runs the debugger, and tells the lie in its answers.
# If LIE_LOG names a file, each lie told and any error of the proxy's own is added to it.

set here [file dirname [file normalize [info script]]]
foreach part {
    ../../lib/base/data ../../lib/base/text ../../lib/transport/mi-syntax
    lies near-lies answers faults-mi relay-mi relay-dap relay-cli
} {
    source -encoding utf-8 [file join $here $part.tcl]
}

namespace eval proxy {
    variable has_gpu 0
    variable log ""

    # One line: the event, the session's folder, and the detail.
    proc note {event detail} {
        variable log
        if {$log ne ""} {
            puts $log [list $event [pwd] [lc::text::shorten [regsub -all {\s+} $detail " "]]]
        }
    }

    proc crash {message options} {
        note crashed [dict get $options -errorinfo]
        puts stderr "proxy: $message"
        exit 70
    }

    proc main {arguments} {
        set command [lassign $arguments lie]
        if {![info object isa object lies::$lie] || ![llength $command]} {
            puts stderr "usage: proxy LIE DEBUGGER ARG..., where LIE is none, [join [lies::names] {, }]"
            exit 2
        }
        if {"--version" in $command || "-batch" in $command} {
            overlay {*}$command
        }
        if {[info exists ::env(LIE_LOG)]} {
            variable log [open $::env(LIE_LOG) {WRONLY APPEND CREAT}]
            fconfigure $log -buffering line
        }
        variable has_gpu [string match *cuda-gdb* [file tail [lindex $command 0]]]
        lies::$lie create ::liar
        switch -regexp -- $command {
            --interpreter=mi {relay::mi::run $command}
            --interpreter=dap|lldb-dap {relay::dap::run $command}
            default {relay::cli::run $command}
        }
    }
}

interp bgerror {} proxy::crash
try {
    proxy::main $argv
} on error {message options} {
    proxy::crash $message $options
}
