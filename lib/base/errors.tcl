# The ways in which work ends early.  Callers catch them by error code.

namespace eval lc {
    # The user's call, directive or file is wrong.  WHERE may hold file and line.
    proc bad_input {message {where {}}} {
        throw [list LANECHECK BAD_INPUT $where] $message
    }

    # Runs BODY, and gives any bad input in it the place WHERE, unless it has one.
    proc located {where body} {
        try {
            uplevel 1 $body
        } trap {LANECHECK BAD_INPUT} {message options} {
            set code [dict get $options -errorcode]
            throw [expr {[lindex $code 2] eq "" ? [lreplace $code 2 2 $where] : $code}] $message
        }
    }

    # A tool or device that the user asked for is missing, or the program does not compile.
    proc cannot_test {message} {
        throw {LANECHECK CANNOT_TEST} $message
    }

    # The test does not apply here.
    proc skip {reason} {
        throw {LANECHECK SKIP} $reason
    }

    # The same, because the debugger does not support what the test needs.
    proc lack {reason} {
        throw {LANECHECK SKIP LACK} $reason
    }

    # The debugger session cannot go on.  KIND is a failure kind such as hang or crash, and SEEN is
    # what a known failure may match.
    proc abort {kind message {seen ""}} {
        throw [list LANECHECK ABORT $kind $seen] $message
    }

    # The debugger declines one question.  Unless a caller makes an answer of that, the session ends.
    proc refusal {message} {
        abort refused "the debugger refused: $message" $message
    }
}
