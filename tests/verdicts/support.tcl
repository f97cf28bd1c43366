# What the tests of verdicts share: each is a small program, as a user would write it, and its right verdict.

source [file join [file dirname [info script]] .. command support.tcl]

# Writes FILES, a dictionary of names and texts, into a new folder, which is returned.
proc folder_with {files} {
    set folder [scratch]
    dict for {name text} $files {
        put $folder/$name [regsub -all -line {^ {4,}} [string trim $text] ""]\n
    }
    return $folder
}

# `lanecheck run` on the first of FILES with the options in ARGS ends with STATUS, and says what the
# pattern SAYS matches.
proc verdict {what files status says args} {
    test $what {} -body [list outcome $files $says {*}$args] -result [list $status says]
}

proc outcome {files says args} {
    lassign [command [folder_with $files] run [lindex $files 0] {*}$args] status output
    return [list $status [expr {[regexp -- $says $output] ? "says" : $output}]]
}

# The option for a gdb whose answers pass through the sed script EDIT.
proc lying {edit} {
    put [set script [scratch]/edit] $edit\n
    return [list --debugger [put_script [scratch]/gdb "gdb \"\$@\" | sed -u -f $script"]]
}

# A C++ program with DECLARATIONS before main, and with BODY in main before a last line that has code.
proc cpp {declarations body} {
    return [list t.cpp "$declarations\nint main(int count, char**) \{\n$body\nreturn count - 1;\n\}"]
}
