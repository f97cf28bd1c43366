# What the command's tests share.

source [file join [file dirname [info script]] .. support.tcl]

# A program whose line 4 sees total == 42, with DIRECTIVE at that line.
proc program {directive} {
    return "int main(void) {\n  int total = 40;\n  total += 2;\n  return total - 42;  // $directive\n}\n"
}

# Runs the command in FOLDER, and returns its status and output.
proc command {folder args} {
    return [dict values [execute_in $folder $::lanecheck {*}$args]]
}

proc status {folder args} {
    return [lindex [command $folder {*}$args] 0]
}

proc listing {folder} {
    return [lsort [glob -nocomplain -tails -directory $folder *]]
}
