# What the tests of an IDE's paths share.

source [file join [file dirname [info script]] .. command support.tcl]

# Debian's gdb is too old for DAP.
set new_gdb $root/build/tools/gdb-18.1/bin/gdb
tcltest::testConstraint newGdb [file executable $new_gdb]
set first_dap_gdb $root/build/tools/gdb-14.2/bin/gdb
tcltest::testConstraint firstDapGdb [file executable $first_dap_gdb]
tcltest::testConstraint lldb [expr {![llength [dict get [lc::probe::board host-lldb] lacks]]}]
set new_lldb $root/build/tools/lldb-21.1/bin/lldb-dap
tcltest::testConstraint newLldb [file executable $new_lldb]

# By name: a constraint, and the words that take that way to a debugger.
set ways [list \
    varobj [list {} VIA=varobj] \
    dap [list newGdb VIA=dap GDB=$new_gdb] \
    lldb {lldb --target_board=host-lldb} \
    "lldb's scopes" {lldb --target_board=host-lldb VIA=dap}]
