# The records that can show without a GPU, and the debuggers that show them.

source [file join [file dirname [info script]] .. support.tcl]

# By board and path, the debuggers to choose from.  An empty name is the board's own.
set debuggers {
    {host expression} {"" gdb-18.1/bin/gdb}
    {host varobj} {"" gdb-18.1/bin/gdb}
    {host dap} gdb-18.1/bin/gdb
    {host-lldb expression} {""}
    {cuda-core expression} {"" cuda-gdb-12.9/bin/cuda-gdb cuda-gdb-12.4/bin/cuda-gdb}
    {cuda-core dap} {""}
    {rocm-object expression} {""}
}
tcltest::testConstraint otherVersions [expr {
    0 ni [lmap name [concat {*}[dict values $debuggers]] {file exists $root/build/tools/$name}]
}]

# The value that the command of RECORD gives the option NAME.
proc option {record name {default ""}} {
    return [lindex [list {*}[regexp -inline -- "--$name (\\S+)" [lc::get $record options]] $default $default] 1]
}

# The run in FOLDER, as `checks` takes it.
proc results_in {folder} {
    return [list results [json::json2dict [lc::text::read_file $folder/results.json]]]
}

proc own_records {} {
    return [lc::known::defects {*}[lc::known::own_files]]
}

# The first debugger for BOARD and the path VIA that has the defect of RECORD.  Its folder names its version.
proc debugger_for {record board via} {
    set own [dict get [lc::probe::board $board] debugger]
    foreach name [dict get $::debuggers [list $board $via]] {
        set version [lindex [list {*}[regexp -inline {[\d.]+} $name] [lc::get $own version]] 0]
        set is_blamed [string equal [dict get $record tool] [lc::get $own name]]
        if {!$is_blamed || [lc::versions::within $version [dict get $record seen-in]]} {
            return [expr {$name eq "" ? [dict get $own command] : [list $::root/build/tools/$name]}]
        }
    }
    error "no debugger of $board has [dict get $record id]"
}
