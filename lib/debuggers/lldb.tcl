# The adapter for LLDB, through lldb-dap.  By default it evaluates expressions, and the path dap reads scopes.

lc::need debuggers/interface.tcl

oo::class create lc::adapter::lldb {
    superclass lc::Debugger
    # An lldb-dap process serves one run of a program.  So each run starts a new one, and repeats the commands in
    # `setup`.  `state` is closed, ready (the program waits at its entry), running or ended.
    variable client tree command directory launch output setup state thread images namesakes

    constructor {} {
        set client [lc::DapClient create Client [list [namespace which my] Hear]]
        set tree [lc::LldbVariables create Tree $client]
        lassign closed state setup thread images namesakes
    }

    # lldb-dap 19 ignores --version.  It gives its version in the reply to `initialize`, and exits at end of input.
    method banner {own_command} {
        set request [lc::dap::framed [lc::dap::json {seq 1 type request command initialize arguments {adapterID lldb}}]]
        return [dict get [lc::process::run [list sh -c {printf %s "$0" | "$@"} $request \
            {*}[lc::process::launched [list {*}$own_command --version]]]] output]
    }

    method identify {banner} {
        if {[regexp {lldb version (\d+(?:\.\d+)*)} $banner - version]} {
            return [dict create name lldb version $version]
        }
    }

    method paths {} {
        return {dap ::lc::LldbScopes}
    }

    method is_mistake {message} {
        return [regexp {error: .*expected |is not a valid command|invalid command } $message]
    }

    # The session.

    method open {own_command own_directory} {
        lassign [list $own_command $own_directory] command directory
    }

    method load {program arguments environment own_output {input /dev/null}} {
        my Disconnect
        set output $own_output
        set launch [list program $program args $arguments env $environment cwd $directory initCommands [list \
            "settings set target.input-path $input" "settings set target.max-children-count 100000" \
            "settings set target.max-string-summary-length 100000" "settings set symbols.enable-external-lookup false"]]
    }

    method know_files {files} {
        set namesakes [lc::filter file $files {[llength [lc::spot::namesakes $file [lsort -unique $files]]] > 1}]
    }

    method close {} {
        if {$state ne "closed"} {
            $client connection quit
        }
    }

    method Disconnect {} {
        my close
        $client disconnect
        lassign closed state thread images
    }

    method Connect {} {
        if {$state in {ready running}} {
            return
        }
        my Disconnect
        $client connect $command $directory lldb
        $client begin launch {*}$launch
        set state ready
        foreach line $setup {
            my Console $line
        }
    }

    method Hear {category text} {
        if {$category in {stdout stderr}} {
            set channel [open $output a]
            fconfigure $channel -encoding utf-8
            puts -nonewline $channel $text
            close $channel
        }
    }

    method console {line} {
        my Connect
        set text [my Console $line]
        if {$state ne "running"} {
            lappend setup $line
        }
        return $text
    }

    # Translates the few GDB commands that portable tests use.  A failing command reports its error only as text.
    method Console {line} {
        if {[regexp {^output (.*)} $line - expression]} {
            if {$thread eq ""} {
                # LLDB evaluates no expression before the first stop, but can read a global from the program's file.
                return [string trim [regsub {^.*? = } [my Console "target variable $expression"] ""]]
            }
            $tree look_at $thread
            return [$tree text_of $expression 0]
        }
        if {$line eq "info locals"} {
            # LLDB shows static locals only when they are named.
            $tree look_at $thread
            set statics [$tree static_names 0]
            return [string cat [my Console "frame variable --no-args"] \
                [expr {[llength $statics] ? [my Console "frame variable [join $statics]"] : ""}]]
        }
        set line [regsub {^set var(?:iable)? } $line "expression -- "]
        set text [regsub {^\(lldb\) [^\n]*\n} [$client repl `$line] ""]
        if {[regexp -line {^(?:error: |invalid command )} $text]} {
            lc::refusal [string trim $text]
        }
        return $text
    }

    # Breakpoints.

    method insert_breakpoint {target temporary} {
        my Connect
        if {[lindex $target 0] eq "line"} {
            lset target 1 0 [lc::spot::shortest_name [lindex $target 1 0] $namesakes]
        }
        return [$client insert_breakpoint $target $temporary]
    }

    forward set_condition Client set_condition
    forward delete_breakpoints Client delete_breakpoints
    forward breakpoint_numbers Client breakpoint_numbers
    forward lines_of Client lines_of

    method location {spot} {
        return [file tail [lindex $spot 0]]:[lindex $spot 1]
    }

    method insert_watchpoint {expression} {
        lc::via::cannot "DAP does not tell a watched variable's old value"
    }

    # Running.

    method start {} {
        my Connect
        set state running
        $client finish_configuration
        return [my AwaitStop]
    }

    method resume {} {
        return [my step continue]
    }

    method step {how {location ""}} {
        $client move $how $thread
        return [my AwaitStop]
    }

    method kill {} {
        my Disconnect
    }

    # Several threads may stop at once, each with its own event.  Only the console tells how many events to expect.
    method AwaitStop {} {
        set events [list [$client await_stop]]
        if {[dict get [lindex $events 0] event] eq "exited"} {
            my Disconnect
            return [dict create reason exit status [dict get [lindex $events 0] exitCode] frame [my Frame {}]]
        }
        set count [regexp -all -line {^[* ] thread #.*stop reason = } [my Console "thread list"]]
        while {[llength $events] < $count} {
            lappend events [$client await_stop]
        }
        set stops [lmap event $events {my Stop $event}]
        set hits [lc::filter stop $stops {[dict get $stop reason] eq "breakpoint"}]
        set own [lc::filter stop $stops {[dict get $stop thread] eq $thread && [dict get $stop reason] eq "step"}]
        set stop [lindex [concat [lc::filter stop $stops {[dict get $stop reason] eq "signal"}] $own $hits $stops] 0]
        my focus [dict create key [list host [dict get $stop thread]]]
        return [dict replace $stop hits $hits]
    }

    method Stop {event} {
        set id [dict get $event threadId]
        set stop [dict create reason step thread $id frame [my Frame [lindex [$client stack $id 0 1] 0]]]
        if {[string match *breakpoint [dict get $event reason]]} {
            set numbers [$client numbers_of [lc::get $event hitBreakpointIds]]
            return [dict replace $stop reason breakpoint breakpoint [lindex $numbers 0] breakpoints $numbers]
        }
        if {[regexp {^signal (\w+)} [lc::get $event description] - signal]} {
            return [dict replace $stop reason signal signal $signal fault [lc::get [my faults] $signal]]
        }
        return $stop
    }

    # Threads.  lldb-dap uses the operating system's thread ids.

    method arrivals {stop} {
        lmap hit [dict get $stop hits] {
            dict merge [my Group [dict get $hit thread]] [dict filter $hit key breakpoints frame]
        }
    }

    method focused_group {} {
        set group [my Group $thread]
        return [dict replace $group frame [my frame] focus [lindex [dict get $group threads] 0]]
    }

    method thread_listing {} {
        return [my Console "thread list"]
    }

    # LLDB numbers the threads from 1, in the order in which they were created.
    method Group {id} {
        my variable numbers
        if {![info exists numbers($id)]} {
            foreach {- number tid} [regexp -all -inline {thread #(\d+): tid = (\w+)} [my Console "thread list"]] {
                set numbers([expr {$tid}]) $number
            }
        }
        return [dict create gpu 0 number [expr {$numbers($id) - 1}] \
            threads [list [dict create key [list host $id] names {} id $numbers($id)]]]
    }

    method focus {chosen} {
        set thread [lindex [dict get $chosen key] 1]
    }

    method in_offload_image {pc} {
        if {![dict exists $images $pc]} {
            set module [lindex [regexp -inline {Address: (.*?)\[0x} [my Console "image lookup --address $pc"]] 1]
            dict set images $pc [expr {$module ni [list "" [file tail [dict get $launch program]]]}]
        }
        return [dict get $images $pc]
    }

    # Reading.

    method read {language requests} {
        lmap {chosen - reads} $requests {
            if {[dict exists $chosen key]} {
                my focus $chosen
            } else {
                my Connect
            }
            $tree look_at $thread
            lmap read $reads {
                try {
                    my Answer $language $read
                } trap {LANECHECK ABORT refused} {- options} {
                    my Refusal [lindex [dict get $options -errorcode] 3]
                }
            }
        }
    }

    method Answer {language read} {
        switch -- [lindex $read 0] {
            stack {return [list ok "" [list frames [my Stack [lindex $read 1]]]]}
            frame {return [list ok "" [list frames [list [my frame]]]]}
            command {
                $tree look_at $thread
                my Console "thread select --thread-id $thread"
                return [list ok [my Console [lindex $read 1]]]
            }
            locals {return [list ok "" [list names [my Locals [lindex $read 1]]]]}
        }
        return [$tree answer $language $read]
    }

    # lldb-dap lists parameters among the locals, and only the console tells them apart.  An unnamed parameter is listed
    # as <null>.
    method Locals {level} {
        set names [lsearch -all -inline -not -exact [$tree local_names $level] <null>]
        my Console "thread select --thread-id $thread"
        my Console "frame select $level"
        set parameters [my Console "frame variable --no-locals --depth 0"]
        my Console "frame select 0"
        foreach {- name} [regexp -all -inline -line {^\(.*?\) (\w+) =} $parameters] {
            if {[set index [lsearch -exact $names $name]] >= 0} {
                set names [lreplace $names $index $index]
            }
        }
        return $names
    }

    method Refusal {message} {
        switch -regexp -- $message {
            {undeclared identifier|no member named} {set kind "no such symbol"}
            {optimized out|not available} {set kind "optimized out"}
            default {set kind unreadable}
        }
        # Drop the expression's number, which differs at each read, and the later lines, which only quote it.
        set text [regsub {<user expression \d+>:[\d:]+ } [lindex [split $message \n] 0] ""]
        return [list error $text [list missing $kind [my is_mistake $text]]]
    }

    method storage {chosen frame expression level} {
        my focus $chosen
        $tree look_at $thread
        try {
            set size [$tree text_of "(int)sizeof($expression)" $level]
            set place [$tree text_of "(void*)&($expression)" $level]
            set dump [my Console "memory read --format x --size 1 --count $size $place"]
        } trap {LANECHECK ABORT refused} {} {
            return
        }
        return [dict create place "address $place" location "address $place" expression $expression \
            bytes [lmap {- byte} [regexp -all -inline { (0x[[:xdigit:]]{2})\M} $dump] {expr {$byte}}]]
    }

    method stored_bytes {chosen level storages} {
        lmap storage $storages {
            if {[dict size $storage]} {
                lc::get [my storage $chosen {} [dict get $storage expression] $level] bytes
            }
        }
    }

    method returned {language stop} {
        $tree look_at $thread
        if {[set answer [$tree returned $language]] eq ""} {
            lc::via::cannot "lldb-dap has no scope for a returned value"
        }
        return $answer
    }

    method frame {} {
        return [my Frame [lindex [$client stack $thread 0 1] 0]]
    }

    method fault_frames {stop} {
        return [my Stack 0]
    }

    method Stack {level} {
        lmap frame [$client stack $thread $level 256] {my Frame $frame}
    }

    method Frame {own} {
        set frame [lc::dap::frame [dict merge {name "" line 0} $own]]
        dict set frame function [regsub { \[(?:opt|inlined)\]$} [dict get $frame function] ""]
        if {[llength [set files [lc::spot::namesakes [dict get $frame file] $namesakes]]]} {
            dict set frame source [lc::spot::closest [dict get $frame file] $files]
        }
        return $frame
    }

    method plain_command {own_command} {
        return [lreplace $own_command end end [regsub -- {-(?:dap|vscode)(?=[^/]*$)} [lindex $own_command end] ""]]
    }

    method as_ide {commands} {
        lmap command $commands {regsub {^expression -- } $command "frame variable "}
    }

    method batch_options {commands program arguments environment input is_traced} {
        set settings [lmap word $environment {string cat "env " $word}]
        if {$input ne ""} {
            lappend settings "settings set target.input-path $input"
        }
        return [concat {{-x -b}} [lmap command [concat $settings $commands] {list -o $command}] \
            [list [list -- $program {*}$arguments]]]
    }

    method replay {route} {
        return [concat {*}[lmap action $route {my Spell {*}$action}]]
    }

    method Spell {action {first ""} {second ""} {third ""}} {
        set up [expr {[string is digit -strict $second] && $second ? [list "up $second"] : {}}]
        switch -- $action {
            command {return [list $first]}
            run - continue {return $action}
            delete {return {"breakpoint delete --force"}}
            step {return [list $first]}
            break {return [list "b $first" {*}[expr {$third eq "" ? {} : [list "breakpoint modify -c '$third'"]}]]}
            reach {
                set choice [expr {$second eq "" ? "" : " --thread-index [dict get $second id]"}]
                return [list "b [my location $first]" "breakpoint modify$choice --ignore-count $third" run]
            }
            trace {
                return [list "b [my location $first]" "breakpoint command add -o 'frame variable $second'" \
                    "breakpoint modify -G true" run]
            }
            count {
                return [list "b [my location $first]" "breakpoint modify --ignore-count 1000000" run "breakpoint list"]
            }
            value - type {return [list {*}$up "expression -- $first"]}
            locals {return [list "frame select $first" "frame variable --no-args"]}
            stack {return bt}
            lanes {return {"thread list"}}
        }
    }
}

# Mixed into the adapter for the path dap.
oo::class create lc::LldbScopes {
    variable tree

    method open {args} {
        $tree use_scopes
        next {*}$args
    }
}
