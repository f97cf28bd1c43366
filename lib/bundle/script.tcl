# A bundle's reproduce.sh, and the debugger commands that it runs.

lc::need bundle/layout.tcl

oo::define lc::Bundle {
    method Script {failures} {
        # Run by itself, a user's test is named by its base name.
        set script [dict get $session script]
        set known_as [expr {[my IsOfSuite] ? $script : [file tail $script]}]
        foreach failure $failures {
            lappend numbers [incr number]
            set name $known_as[string range [dict get $failure name] [string length $script] end]
            lappend names "$number) name=[lc::text::shell_line [list $name]] ;;"
        }
        set debugger [dict get $board debugger command]
        return #!/bin/sh\n[my Filled reproduce.sh \
            COMPILER [my ToolLine [list [my CompilerProgram]]] DEBUGGER [my ToolLine [lrange $debugger 0 0]] \
            DEBUGGER_ARGUMENTS [my DebuggerArguments [lrange $debugger 1 end]] \
            ONLY_CHECK [expr {[my HasCommands] ? "" : {[ "$1" = --check ] || set -- --check "$@"}}] \
            NUMBERS [join $numbers] NAMES [join $names "\n      "] CHECK [my CheckLine] BUILD [my BuildLines] \
            PROGRAM [expr {
                [my IsCore] ? "" : [my IsInterpreted] ? {$compiler}
                : "\$(quote [lc::text::shell_line [list ./$program]])"
            }]]
    }

    # The TEMPLATE of this folder, with each @NAME@ replaced as the NAME VALUE pairs say.
    method Filled {template args} {
        return [string map [concat {*}[lmap {name value} $args {list @$name@ $value}]] \
            [lc::text::read_file [file join $::lc::root lib bundle $template.in]]]
    }

    method IsOfSuite {} {
        set test [dict get $session test]
        return [expr {[string match *.exp $test] && [lc::is_within $test [dict get $results kit]/testsuite]}]
    }

    # Whether a file of GDB's commands can show a failure of the session.
    method HasCommands {} {
        return [expr {[dict get $session via] eq "expression" && [dict get $board debugger name] ne "lldb"}]
    }

    # A build may start with a script of the kit's, and name the compiler after that.
    method CompilerIndex {} {
        return [lc::is_within [lindex [dict get $session build] 0] $headers]
    }

    method CompilerProgram {} {
        if {[my IsBuilt]} {
            return [lindex [dict get $session build] [my CompilerIndex]]
        }
        return [expr {[my IsInterpreted] ? [dict get $session program] : "cc"}]
    }

    # Options suit another debugger too.  Other words are those of a wrapper, and go with that alone.
    method DebuggerArguments {words} {
        if {[llength $words]} {
            set guard [expr {[string match -* [lindex $words 0]] ? "" : {[ -n "$DEBUGGER" ] || }}]
            return "${guard}debugger=\$debugger\$(quote [my ToolLine $words])"
        }
    }

    method BuildLines {} {
        if {![my IsBuilt]} {
            return
        }
        set libraries [dict get $session libraries]
        set built [list program {*}[lmap library [lc::pluck program $libraries] {my Moved $library}]]
        set lines [list "# What is built holds this folder's path, so it stays only if KEEP is set." \
            "clean() { rm -f [lc::text::shell_line $built] ./*.mod; }" {[ -n "$KEEP" ] || trap clean EXIT}]
        set at [my CompilerIndex]
        foreach part [list $session {*}$libraries] {
            set folder [file dirname [my Place [dict get $part source]]]
            set wrapper [my ScriptLine [lrange [dict get $part build] 0 $at-1] $folder]
            lappend lines "(cd [lc::text::shell_line [list $folder]] && eval \"[string trimleft "$wrapper "]\$compiler\
                \$(quote [my ScriptLine [lrange [dict get $part build] $at+1 end] $folder])\")"
        }
        return [join $lines \n]
    }

    # The settings that decide what the test does, as opposed to where it ran.
    method Settings {} {
        set given [lc::get $results settings]
        set settings [dict filter $given key OPTIMIZE DEBUGGEE_ENV TIMEOUT TIMEOUT_SCALE MAX_STOPS ARCH KOKKOS_ROOT]
        # The bundle has its own copy of each folder that the build names by an absolute path.
        set folders [lc::filter word [dict get $session build] {
            [regexp {^-[IL]/} $word] && [string match -?src* [my Moved $word]]
        }]
        set flags [string trim "[lc::get $given COMPILER_FLAGS] [lc::text::shell_line $folders]"]
        if {$flags ne "" && [my IsBuilt]} {
            dict set settings COMPILER_FLAGS $flags
        }
        dict set settings VIA [dict get $session via]
        return [lmap {name value} $settings {string cat $name = $value}]
    }

    # The command that runs the test again, under the bundle's own copy of the kit.
    method CheckLine {} {
        set test [dict get $session test]
        set line "\"\$out\"/kit/lib/suite [expr {[string match *.exp $test] ? "check" : "run"}]\
            [lc::text::shell_line [list --target_board=[dict get $board name]]] OUT=\"\$out\" GDB=\"\$debugger\"\
            [my ScriptLine [my Settings] $source_folder]"
        if {([my IsBuilt] || [my IsInterpreted]) && [my Compiler] ne ""} {
            set options [my ToolLine [lrange [dict get [my Compiler] command] 1 end]]
            append line " COMPILER=\"\$compiler\$(quote $options)\""
        }
        set words [list -- [expr {[my IsOfSuite] ? [dict get $session script] : [my Place $test]}]]
        return "$line [lc::text::shell_line [concat [expr {[my IsCore] ? [list CORE=$program] : {}}] $words]]"
    }

    # The plain debugger commands that lead to FAILURE.
    method Commands {failure} {
        set environment [dict get $session environment]
        set folders [lmap library [lsearch -all -inline $inputs *.so] {file dirname $library}]
        if {[llength $folders]} {
            set environment [linsert $environment 0 LD_LIBRARY_PATH=[join $folders :]]
        }
        set commands [lmap assignment $environment {string cat "set environment " $assignment}]
        set arguments [lc::text::shell_line [dict get $session arguments]]
        if {[lc::get $session input] ne ""} {
            append arguments " <[lc::text::shell_line [list [dict get $session input]]]"
        }
        foreach {setting value} [list args $arguments cwd [lc::get $session folder]] {
            lappend commands {*}[expr {$value eq "" ? {} : [list "set $setting $value"]}]
        }
        lappend commands "set trace-commands on" {*}[lc::get $failure replay]
        if {![llength [lc::get $failure replay]]} {
            lappend commands "# This failure has no short route; transcript.txt has every command." run
        }
        # A debugger finds a source file by the end of its path, which a ".." would spoil.
        lassign [list [my Moves ""] [my Moves $source_folder]] from_top from_sources
        return [join [list "set confirm off" "set breakpoint pending on" "cd $source_folder" {*}[lmap line $commands {
            lc::privacy::applied [expr {[regexp {^t?break } $line] ? $from_top : $from_sources}] $line
        }] ""] \n]
    }
}
