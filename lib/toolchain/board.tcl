# Board files: what they may say, and where they are found.  docs/adding-a-debugger.md has the fields.

namespace eval lc::board {
    variable definitions {}
    variable fields {}

    variable blank {
        description "" adapter gdb debuggers gdb evidence live rank 50 suites {} install ""
        runner live environment {} device "" automatic 1 toolchains {}
    }
    variable blank_toolchain {
        compilers {} flags {} optimized {} release {-O3 -g1} link {} models {} device_code none
        has_variables 1 thread_is_warp {} trial {} arches {} fallback_for ""
        language c family "" packages {} helper {} needs ""
    }

    # A board file is a script of these words, each of which sets the field of its name.
    namespace eval words {
        foreach field [dict keys [dict merge $::lc::board::blank $::lc::board::blank_toolchain]] {
            interp alias {} [namespace current]::$field {} dict set ::lc::board::fields $field
        }
        unset field

        # Starts from the fields of another board.
        proc like {name} {
            set inherited [lc::board::definition $name]
            set ::lc::board::fields $inherited
        }

        # In a toolchain, starts from the fields of an earlier one of the board.
        proc like_toolchain {name} {
            set ::lc::board::fields [dict get [uplevel 2 {set board}] toolchains $name]
        }

        # Drops the toolchains of all other languages.
        proc languages {args} {
            set ::lc::board::fields [lc::board::with_languages $::lc::board::fields $args]
        }

        proc model {name args} {
            dict set ::lc::board::fields models $name [concat {*}$args]
        }

        proc toolchain {name body} {
            upvar #0 ::lc::board::fields fields
            set board $fields
            set fields [lc::get [dict get $board toolchains] $name $::lc::board::blank_toolchain]
            namespace eval [namespace current] $body
            set fields [dict replace $board toolchains \
                [dict replace [dict get $board toolchains] $name $fields]]
        }
    }

    proc define {name body} {
        variable blank
        variable definitions
        variable fields
        set outer $fields
        set fields $blank
        namespace eval words $body
        dict set definitions $name [dict replace $fields name $name file [file normalize [info script]] \
            runner [namespace tail [dict get $fields runner]]]
        set fields $outer
    }

    proc builds {toolchain language model} {
        return [expr {[dict get $toolchain language] eq $language && [dict exists $toolchain models $model]}]
    }

    proc with_languages {board languages} {
        return [dict replace $board toolchains [dict filter [dict get $board toolchains] script {- toolchain} {
            expr {[dict get $toolchain language] in $languages}
        }]]
    }

    proc folders {} {
        return [lsearch -all -inline -not -exact \
            [list [lc::setting BOARDS_DIR] [file join $::lc::root boards]] ""]
    }

    # The names of all boards, in the order in which they are preferred.
    proc names {} {
        set ranked [lmap name [FileNames] {list $name [dict get [definition $name] rank]}]
        return [lmap pair [lsort -integer -index 1 $ranked] {lindex $pair 0}]
    }

    # Those that run unless boards are named.
    proc automatic_names {} {
        return [lc::filter name [names] {[dict get [definition $name] automatic]}]
    }

    proc FileNames {} {
        set names {}
        foreach folder [folders] {
            foreach file [glob -nocomplain -tails -directory $folder *.exp] {
                lappend names [file rootname $file]
            }
        }
        return [lsort -unique $names]
    }

    proc definition {name} {
        variable definitions
        if {[regexp {^([^/\{]+)[/\{]} $name - plain]} {
            lc::bad_input "the kit's boards take no variant: name the board $plain, and set COMPILER_FLAGS"
        }
        foreach folder [folders] {
            set file [file join $folder $name.exp]
            if {![dict exists $definitions $name] && [file isfile $file]} {
                uplevel #0 [list source -encoding utf-8 $file]
            }
        }
        if {![dict exists $definitions $name]} {
            lc::bad_input "unknown board \"$name\"[lc::text::suggestion $name [FileNames]]\
                (the boards are [join [FileNames] {, }])"
        }
        return [dict get $definitions $name]
    }

    # The NAME=value words that every program gets on the probed BOARD.
    proc environment {board} {
        return [concat [dict get $board environment] [lc::get [dict get $board device] environment] \
            [lc::text::words [lc::setting DEBUGGEE_ENV]]]
    }

    # A board runs the scripts that its suites match, and any script from outside the kit's suites.
    proc runs_script {board script} {
        set suite [file dirname $script]
        if {![string match gdb.* $suite] || ![file isdirectory [file join $::lc::root testsuite $suite]]} {
            return 1
        }
        return [llength [lc::filter pattern [dict get $board suites] {
            $pattern eq $suite || [string match $pattern $script]
        }]]
    }
}

interp alias {} define_board {} lc::board::define
