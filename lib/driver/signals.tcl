# Signals, which reach the driver as lines on its standard input.
#
# The handler behind Expect's `trap` takes locks of Tcl 8.6, and hangs for good if the code that it
# interrupted holds one.  So the driver ignores signals, and the shell in lib/suite catches them and
# sets the exit status.

namespace eval lc::signals {
    variable handler ""

    proc listen {} {
        fileevent stdin readable [namespace current]::Hear
    }

    # From now on a signal calls COMMAND with its name, and does not end the driver.
    proc handle_with {command} {
        variable handler $command
    }

    # The input ends if the shell is killed outright.
    proc Hear {} {
        variable handler
        if {[gets stdin signal] < 0 || $handler eq ""} {
            exit 125
        }
        {*}$handler $signal
    }
}
