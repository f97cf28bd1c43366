# What the procedures of scripts work on, and how they report.  A script names no session, so this
# layer remembers which one is open; the layers below are handed it.

namespace eval lc::api {
    # The script that is running, and whether it is a user's file with directives.  Such a file is built
    # with one compiler, leaves that one's name out of its checks' names, and may not skip.
    variable script_path ""
    variable is_user_file 0
    # The files that a user's script has read with `source`.
    variable sourced {}
    # The probed board, and its runner.
    variable board {}
    variable runner ""
    # The session of the open `debug` block.
    variable session ""

    proc board {args} {
        variable board
        return [dict get $board {*}$args]
    }

    proc runner {args} {
        variable runner
        return [$runner {*}$args]
    }

    # Makes the script at PATH, on the probed OWN_BOARD, the test that is running.
    proc begin_script {path own_board} {
        variable script_path $path
        variable board $own_board
        variable runner [lc::runner::for_board $board]
    }

    # The same for a user's script.  A bundle needs every file that it reads.
    proc begin_user_script {path} {
        variable script_path $path
        trace add execution source enter [list apply {
            {command -} {lappend ::lc::api::sourced [file normalize [lindex $command end]]}
        }]
    }

    # Calls a method of the open session, or with no arguments returns it.
    proc session {args} {
        variable session
        if {$session eq ""} {
            lc::bad_input "this procedure belongs inside a debug block"
        }
        if {![llength $args]} {
            return $session
        }
        return [$session {*}$args]
    }

    # Makes the user's source file PATH the test that is running.  The class MIXIN changes what its runner does.
    proc begin_user_file {path {mixin {}}} {
        variable script_path $path
        variable is_user_file 1
        variable runner
        oo::objdefine $runner mixin {*}$mixin {*}[info object mixins $runner]
    }

    # Whether the test is the user's own, and not one of the suite's.
    proc is_users {} {
        variable script_path
        variable is_user_file
        return [expr {$is_user_file || [string first [file join $::lc::root testsuite gdb.] $script_path] != 0}]
    }

    proc beside_script {path} {
        variable script_path
        return [file normalize [file join [file dirname $script_path] $path]]
    }

    proc spot {where} {
        return [lc::sources::spot [session sources] $where]
    }

    proc label {spot} {
        return [lc::sources::label [session sources] $spot]
    }

    # The fields that tie a result to SPOT, and to the stops of GROUPS there.
    proc facts {spot args} {
        return [dict merge [lc::sources::facts [session sources] $spot] [lc::judge::evidence [session rules] $args]]
    }

    # Records RESULTS, with the route of each failure as the debugger's plain commands.
    proc report {results} {
        lc::report::add [lmap result $results {
            if {[dict get $result status] eq "FAIL" && $::lc::api::session ne ""} {
                require_start $result
            }
            if {[dict exists $result route]} {
                dict set result replay [session debugger replay [concat [session setup] [dict get $result route]]]
            }
            dict remove $result route
        }]
    }

    proc check {name failure {facts {}}} {
        report [list [lc::judge::result $name $failure $facts]]
    }

    proc unchecked {status name reason {facts {}}} {
        report [list [lc::judge::unchecked $status $name $reason $facts]]
    }

    # Runs BODY, and records why if it ends early.
    proc guarded {body} {
        variable is_user_file
        try {
            uplevel 1 $body
        } trap {LANECHECK SKIP} {reason options} {
            if {$is_user_file} {
                lc::report::problem $reason {-errorcode {LANECHECK CANNOT_TEST}}
            }
            unchecked UNSUPPORTED session $reason \
                [list subject session {*}[expr {"LACK" in [dict get $options -errorcode] ? {lacking 1} : {}}]]
        } trap {LANECHECK CANNOT_TEST} {message options} - trap {LANECHECK BAD_INPUT} {message options} {
            lc::report::problem $message $options
            unchecked UNRESOLVED session [lindex [split $message \n] 0] {subject session}
        }
    }
}

# Calls an operation of the session's debugger.
proc debugger {operation args} {
    if {$operation in {console must set_register}} {
        lc::api::session set is_steered 1
    }
    return [lc::api::session debugger $operation {*}$args]
}

# Asks the board's adapter what only a vendor knows, also where no debugger runs yet.
proc vendor {operation args} {
    return [lc::ask_adapter [lc::api::board adapter] $operation {*}$args]
}

# A field of the probed board, such as `device arch`.
interp alias {} board_fact {} lc::api::board

# Records the check NAME: SEEN, from the debugger, is the text EXPECTED.
proc check_equal {name expected seen} {
    lc::api::check $name [lc::judge::equal $expected $seen]
}

# With -lacking 1, the reason is that the debugger does not support what is checked.
proc skip_check {name reason args} {
    lc::api::unchecked UNSUPPORTED $name $reason [expr {
        [dict get [lc::options {-lacking 0} $args] -lacking]
        ? {lacking 1} : {}
    }]
}

interp alias {} with_test_prefix {} lc::report::with_prefix

proc foreach_with_prefix {name values body} {
    upvar 1 $name value
    foreach value $values {
        uplevel 1 [list with_test_prefix $name=$value $body]
    }
}
