# What the tests of release builds and real programs share.

source [file join [file dirname [info script]] .. command support.tcl]

# Runs lanecheck with WORDS on the host, in a new folder that has FILES, each a name and a text.  BUILD runs there
# first.  Returns the status, output and results.
proc tried {files build args} {
    set folder [scratch]
    foreach {name text} $files {
        put $folder/$name $text
    }
    if {$build ne ""} {
        exec sh -c "cd \"\$0\" && $build" $folder 2>@1
    }
    set run [execute_in $folder $::lanecheck {*}$args --board host -o $folder/out]
    return [dict replace $run results [json::json2dict [lc::text::read_file $folder/out/results.json]]]
}

# The status of RUN, and the last part of the name and the kind of each failure.
proc failed {run} {
    return [list [dict get $run status] {*}[lmap check [checks $run FAIL {name kind}] {
        list [regsub {.*: } [lindex $check 0] ""] [lindex $check 1]
    }]]
}

proc liar {lie} {
    return [lc::text::shell_line [list $::root/tests/lies/proxy $lie gdb]]
}
