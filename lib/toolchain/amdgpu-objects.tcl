# Finds the AMD GPU code objects in a program.

# For clang, where it does not find ROCm's device libraries by itself.
lc::settings::define ROCM_DEVICE_LIBS_DIR [lc::get [array get ::env] ROCM_DEVICE_LIBS_DIR \
    [lindex [glob -nocomplain -directory $lc::root build/rocm-device-libs/lib/amdgcn/bitcode] 0]]

namespace eval lc::amdgpu {
    # By the low byte of a code object's e_flags; see EF_AMDGPU_MACH in LLVM's AMDGPU guide.
    variable machines {63 gfx90a 54 gfx1030 76 gfx942}

    proc library_flags {} {
        set folder [lc::setting ROCM_DEVICE_LIBS_DIR]
        return [expr {$folder eq "" ? {} : [list --rocm-device-lib-path=[file normalize $folder]]}]
    }

    # Writes each code object in PROGRAM to FOLDER, and returns their architectures by path.  An
    # architecture that is not among the machines is empty.  HIP and OpenMP wrap them differently,
    # but both leave them whole, so they are found by their ELF header, as the debugger does by offset.
    proc extract_code_objects {program folder} {
        variable machines
        set channel [open $program rb]
        set bytes [read $channel]
        close $channel
        set objects {}
        set at 0
        while {[set at [string first \x7fELF\x02\x01\x01\x40 $bytes $at+1]] >= 0} {
            binary scan [string range $bytes $at $at+63] @18su@40wucu@58susu \
                machine sections flags entry_size entries
            # 224 is EM_AMDGPU.  The section table ends the file.
            if {$machine != 224} {
                continue
            }
            set path [file join $folder code-object-[dict size $objects]]
            set channel [open $path wb]
            puts -nonewline $channel \
                [string range $bytes $at [expr {$at + $sections + $entry_size * $entries - 1}]]
            close $channel
            dict set objects $path [lc::get $machines $flags]
        }
        return $objects
    }
}
