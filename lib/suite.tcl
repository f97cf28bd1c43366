# The driver's entry; `suite` starts it under Expect, which DejaGnu needs anyway.

source -encoding utf-8 [file join [file dirname [info script]] lanecheck.tcl]
lc::load_folders driver

try {
    exit [lc::driver::main $argv]
} trap POSIX {message} {
    puts stderr "error: $message"
    exit 125
}
