# Measures how long the debugger takes for an operation.  Building, waiting for a device and judging are not in it.

lc::need session/session.tcl

# How large the program is, such as "one warp".  Only a session that says so is measured.
lc::declare_field size

oo::define lc::Session {
    # Runs BODY, which has the debugger carry out OPERATION once, and returns its result.
    method timed {operation body} {
        my take_device_back
        set before [clock microseconds]
        set result [uplevel 1 $body]
        if {[my size] ne ""} {
            lc::journal::add [dict create type session_additions timings [list [dict create operation $operation \
                size [my size] seconds [expr {([clock microseconds] - $before) / 1e6}]]]]
        }
        return $result
    }
}
