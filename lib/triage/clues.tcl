# The clues that a diagnosis can find and a defect record can ask for.  docs/known-failures.md explains them.

namespace eval lc::known {
    # What OpenMP, OpenACC or a lambda makes of a variable.
    variable sharing_clues {
        "a parallel loop's counter" "a thread's own copy" "part of a scan" "not used in its region"
        "captured by a lambda"
    }
    variable clues {
        "optimized code" "relocatable device code" "not repeated"
        "in a register" "spilled" "on the stack" "in static memory" "a constant" "computed" "in pieces"
        "a member of this"
        "no location here" "no location at all" "one location throughout"
        "from a value at the function's entry" "with a division or a right shift"
        "a call may have changed the register" "the location dates from an earlier arm"
        "the location holds the true value" "the location holds the shown value" "the location holds neither value"
        "the low half is right" "a register holds the true value" "the location starts from the true value"
        "the value of an earlier pass" "the value of a later pass" "the value of another thread"
        "the value of another variable"
        "declared static" "declared extern" "reached through a pointer" "captured by reference" "assigned in a loop"
        "a parameter" "declared in a loop"
        "too many stops" "too few stops" "threads pass with no stop" "threads stop that do not pass"
        "the breakpoint stops on another line" "the line has no code" "the line has code in another function"
        "the stops lie at several addresses" "the address has another line too" "in a lambda" "the stop has no line"
        "a frame is missing" "a frame too many" "an inlined call has another line" "a call has another line"
        "the line's function has no frame" "which takes a struct"
        "a bad store" "the missing calls are inlined" "in the innermost frame" "in a caller's frame"
        "the return address follows no call" "the return address has no line" "a callee realigns the stack"
        "the program ends with no stop" "the line is that of the call" "the fault is shown in a library's header"
        "the line table is right" "the line table agrees" "the line table differs"
        "the steps end early" "a step skips a line" "a step goes back" "a step stops off the thread's path"
    }
    lappend clues {*}$sharing_clues

    # The clues in TEXT, which has commas between them.  A mistyped one would never match.
    proc parse_clues {text} {
        variable clues
        set named [lmap clue [split $text ,] {string tolower [regsub -all {\s+} [string trim $clue] " "]}]
        foreach clue $named {
            if {$clue ni $clues} {
                lc::bad_input "there is no clue \"$clue\"[lc::text::suggestion $clue $clues]"
            }
        }
        return $named
    }
}
