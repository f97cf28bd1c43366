# What the tests of this folder share.

source [file join [file dirname [info script]] .. support.tcl]

set stand_in $root/tests/rocm/stand-in

# Runs the rocm board with the stand-in debugger, which gets FLAGS, and the stand-in compiler.
proc with_stand_in {flags args} {
    return [suite check --target_board=rocm GDB=$::stand_in/rocgdb GDBFLAGS=$flags \
        COMPILER=$::stand_in/hipcc LOCK_DIR=[scratch] JOBS=2 {*}$args]
}

# As if an emulator supplied a GPU of architecture ARCH.
proc emulated {arch flags args} {
    return [with_stand_in $flags LAUNCHER=env ARCH=$arch {*}$args]
}

# A script outside the suite that runs BODY on gdb.rocm's waves.cu.
proc script_on_waves {body} {
    return [put [scratch]/own.exp [list debug $::root/testsuite/gdb.rocm/waves.cu -launch {2 72} $body]]
}

proc distinct {run statuses field} {
    return [lsort -unique [checks $run $statuses $field]]
}
