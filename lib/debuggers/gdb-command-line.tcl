# GDB's command line: a session on a terminal, and the plain commands of a bug report.

lc::need debuggers/gdb.tcl

oo::define lc::adapter::gdb {
    # Returns the lc::Terminal, and the patterns of the debugger's prompt and of its questions.
    method open_terminal {command directory program_path arguments environment} {
        set settings [list "set prompt (lanecheck-gdb) " "set style enabled off" {*}[my startup_commands] \
            {*}[lmap word $environment {string cat "set environment " $word}]]
        set terminal [lc::Terminal new [list env TERM=dumb INPUTRC=/dev/null {*}$command \
            {*}[concat {*}[lmap line $settings {list -iex $line}]] --args $program_path {*}$arguments] $directory]
        return [dict create terminal $terminal prompt {\(lanecheck-gdb\)} \
            question {\((?:y or n|\[y\] or n|y or \[n\])\) $}]
    }

    # The command that sets a breakpoint, and the patterns of a placed and of a pending one.
    method break_dialogue {location temporary} {
        return [list {*}[my Spell break $location $temporary] \
            {(?:Temporary b|B)reakpoint \d+ at .*} {(?:Temporary b|B)reakpoint \d+ \(.*\) pending\.}]
    }

    # SPOT as a location for the command line.
    method location {spot} {
        set name [file tail [lindex $spot 0]]
        if {[info exists namesakes] && [dict exists $namesakes $name]} {
            set name [lindex $spot 0]
        }
        return [expr {[regexp {^[\w.+-]+$} $name] ? $name : "'$name'"}]:[lindex $spot 1]
    }

    method batch_options {commands program arguments environment input is_traced} {
        set settings [lmap word $environment {string cat "set environment " $word}]
        if {$input ne ""} {
            lappend settings "set args [lc::text::shell_line $arguments] <[lc::text::shell_line [list $input]]"
            set arguments {}
        }
        if {[my has_lanes] || [lsearch -regexp $commands {\.so\M}] >= 0 || [lsearch -regexp $arguments {\.so$}] >= 0} {
            lappend settings "set breakpoint pending on"
        }
        if {$is_traced} {
            lappend settings "set trace-commands on"
        }
        return [concat {{-q -nx -batch}} [lmap command [concat $settings $commands] {list -ex $command}] \
            [expr {$program eq "" ? {} : [list [list {*}[expr {[llength $arguments] ? "--args" : ""}] $program \
            {*}$arguments]]}]]
    }

    method as_ide {commands} {
        return [list "set print elements unlimited" "set print repeats unlimited" {*}[lmap command $commands {
            expr {[regexp {^print (.*)} $command - expression] \
                ? [my InMi "-data-evaluate-expression [lc::mi::quote $expression]"] : $command}
        }]]
    }

    method InMi {command} {
        return "interpreter-exec mi [lc::mi::quote $command]"
    }

    method children_commands {expression} {
        return [list [my InMi "-var-create v * [lc::mi::quote $expression]"] \
            [my InMi "-var-list-children --all-values v"]]
    }

    method replay {route} {
        return [concat {*}[lmap action $route {my Spell {*}$action}]]
    }

    method Spell {action {first ""} {second ""} {third ""}} {
        switch -- $action {
            command {return [list $first]}
            run - continue - delete {return $action}
            step {return [list [string trim "$first $second"]]}
            break {
                set condition [expr {$third eq "" ? "" : " -force-condition if $third"}]
                return [list "[expr {$second ? "tbreak" : "break"}] $first$condition"]
            }
            reach {return [my replay_stop [my location $first] $second $third]}
            count {return [list "break [my location $first]" "ignore \$bpnum 1000000" run "info breakpoints"]}
            tally {return [my replay_tally [my location $first] $second $third]}
            trace {return [list "dprintf [my location $first],[lc::mi::quote "$second = %ld\n"],(long)($second)" run]}
            core {return [my replay_core $first]}
            focus {return [my replay_focus $first]}
            up {return [expr {$first ? [list "up $first"] : {}}]}
            value {return [list {*}[my Spell up $second] "print $first"]}
            type {return [list {*}[my Spell up $second] "whatis $first"]}
            locals {return [list {*}[my Spell up $first] "info locals"]}
            watch {return [list "watch $first"]}
            stack {return backtrace}
            lanes {return [my replay_lanes]}
            line {return [list "info line [my location $first]"]}
        }
    }

    # Commands that stop THREAD at its pass number HIT over LOCATION.  They name the thread, because the others may pass
    # there in any order.
    method replay_stop {location thread hit} {
        set condition [expr {[dict exists $thread id] ? " if \$_thread == [dict get $thread id]" : ""}]
        return [list "break $location$condition" {*}[expr {$hit ? [list "ignore \$bpnum $hit"] : {}}] run]
    }

    # Commands that show whether, or how often, the GPU's thread with KEY stops at LOCATION.  THREAD is one that does.
    method replay_tally {location thread key} {
        return [concat [my replay_stop $location $thread 0] [my replay_lanes]]
    }

    # Commands that put THREAD in focus.
    method replay_focus {thread} {}

    method replay_lanes {} {
        return {"info threads"}
    }
}
