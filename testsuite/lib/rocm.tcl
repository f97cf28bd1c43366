# What the scripts for a live ROCgdb share.  They parse its text, and compare the parts.

# Whether the debugger has COMMAND, for `require`.
proc knows {command} {
    set debugger [board_fact debugger]
    if {$debugger eq ""} {
        return 1
    }
    set answer [lc::process::run [lc::process::launched \
        [list {*}[dict get $debugger command] -nx -batch -ex "help $command"]]]
    return [list [expr {![regexp -line {^Undefined .*command} [dict get $answer output]]}] \
        "the debugger has no \"$command\"" lacking]
}

# `debug` on the command line.  Code objects load before main, so no breakpoint slides into the host.
proc debug_cli {source body} {
    uplevel 1 [list debug $source -mode cli -env HIP_ENABLE_DEFERRED_LOADING=0 $body]
}

# From the architecture that the program was built for, and not from the debugger.
proc wave_width {} {
    return [lc::amdgpu::wave_width [board_fact device arch] [session_fact build command]]
}

# The lanes of a workgroup's wave number WAVE for which the formula holds.
proc lanes_where {formula {wave 0}} {
    set width [wave_width]
    set formula [lc::formula::parse $formula {tid lane}]
    set lanes {}
    for {set lane 0} {$lane < $width} {incr lane} {
        if {[lc::formula::holds $formula [dict create lane $lane tid [expr {$wave * $width + $lane}]]]} {
            lappend lanes $lane
        }
    }
    return $lanes
}

proc output_of {command} {
    set pattern "^\[^\n\]*\n(.*)$::gdb_prompt \$"
    set output ""
    gdb_test_multiple $command "" {
        -re $pattern {set output [string map {\r ""} $expect_out(1,string)]}
    }
    return [string trim $output \n]
}

# The first group of PATTERN in TEXT, or else all of TEXT, so that a failure shows it.
proc part {pattern text} {
    regexp -line $pattern $text - text
    return $text
}

proc printed {expression {format ""}} {
    return [part {^\$\d+ = (.*)$} [output_of "print$format $expression"]]
}

# The mark of the source line that OUTPUT shows, or else the line's number, or else OUTPUT.
proc shown_mark {output} {
    if {![regexp -line {^(\d+)\t} $output - line]} {
        return $output
    }
    return [mark_at $line]
}

# A check on which the rest of the block depends.
proc insist {name expected seen} {
    check_equal $name $expected $seen
    if {$expected ne $seen} {
        give_up
    }
}

# Starts the program anew, and stops it at MARK in the lane whose variable id is ID.
proc run_to_id {mark id} {
    gdb_breakpoint "[location_of $mark] -force-condition if id == $id" allow-pending
    insist "run to $mark" $mark [shown_mark [output_of run]]
    output_of delete
}

# The rows of `info lanes ARGUMENTS`, each a dictionary of current, lane, state and target.
proc lane_rows {{arguments ""}} {
    set row {^([* ]) +(\d+) +([A-Z]) +(AMDGPU Lane .*?\]).*?$}
    lmap {- star lane state target} [regexp -all -inline -line $row [output_of "info lanes $arguments"]] {
        dict create current [expr {$star eq "*"}] lane $lane state $state target $target
    }
}

# The lanes of those ROWS whose FIELD is VALUE.
proc lanes_with {field value rows} {
    lmap row $rows {expr {[dict get $row $field] eq $value ? [dict get $row lane] : [continue]}}
}
