# The driver's entry; `suite` starts it under Expect, which DejaGnu needs anyway.

# Before anything else, as Expect starts with handlers of its own.  See driver/signals.tcl.
trap SIG_IGN {SIGHUP SIGINT SIGTERM}

source -encoding utf-8 [file join [file dirname [info script]] lanecheck.tcl]
lc::load_layers review tree
lc::load_layers driver driver
lc::signals::listen

# The library logs through DejaGnu, which the driver does not load.
proc verbose {args} {}

try {
    exit [lc::driver::main $argv]
} trap POSIX {message} {
    puts stderr "error: $message"
    exit 125
}
