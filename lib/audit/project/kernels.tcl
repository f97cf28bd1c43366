# Makes the copy of a GPU program launch its kernels as the program does.
#
# The code that records needs registers.  With more of them a launch may fail, and a program that asks for a kernel's
# occupancy would launch another grid.  So the copy gets few registers, and such queries get the answers of a twin,
# which is the program linked once more.  src/audit/recorder/queries.cpp has the rest.

namespace eval lc::audit::kernels {
    # With so few, an NVIDIA GPU holds as many threads as it ever can.
    variable most_registers 32

    # STEPS of rebuild.tcl, with every link sending the queries to the kit's library, which they find in FOLDER.
    proc with_queries {steps folder} {
        set library [lc::helper liblanecheck-queries.a]
        file copy $library $folder
        set options [concat {*}[lmap name [Wrapped [list $library]] {list [list -Xlinker --wrap=$name]}]]
        lmap step $steps {
            if {[lc::audit::rebuild::is_link $step]} {
                dict lappend step options {*}$options [list -L $folder] -llanecheck-queries
            }
            set step
        }
    }

    # Whether a program or library in FOLDER has a query.  The linker takes the kit's library only then.
    proc are_queried {folder} {
        return [expr {[llength [Wrapped [glob -nocomplain -directory $folder program *.so]]] > 0}]
    }

    proc Wrapped {files} {
        set listing [lc::process::run [list sh -c {nm -P -- "$@" | grep ^__wrap_} sh {*}$files]]
        return [dict values [regexp -all -inline -line {^__wrap_((?:cu|hip)\w+) [Tt]} [dict get $listing output]]]
    }

    proc with_few_registers {steps} {
        variable most_registers
        lmap step $steps {
            set languages [lmap input [lc::audit::project::inputs $step] {
                lc::flags::language [dict replace $step source $input]
            }]
            if {"cuda" in $languages && [lc::flags::family $step] eq "nvcc"} {
                # The later of two limits wins.
                dict lappend step options -maxrregcount=$most_registers
            } elseif {"cuda" in $languages} {
                dict lappend step options [list -Xcuda-ptxas -maxrregcount=$most_registers]
            }
            set step
        }
    }

    # Some instructions need more registers than that.
    proc lacks_registers {complaint} {
        return [regexp -nocase -line {^(?:ptxas|nvlink).*(?:error|fatal).*reg(?:ister|count)} $complaint]
    }

    # STEPS without the architectures that DEVICE does not run, if all of them have its own.  Projects often name ten,
    # and each takes as long to compile.
    proc for_device {steps device} {
        set own "\\m(?:sm|compute)_[string range $device 3 end]a?\\M"
        set narrowed {}
        foreach step $steps {
            set targets [lsearch -all -inline -index 0 -exact [dict get $step options] -gencode]
            set kept [lsearch -all -inline -index 1 -regexp $targets $own]
            if {[llength $targets] && ![llength $kept]} {
                return $steps
            }
            lappend narrowed [dict replace $step options [lc::filter option [dict get $step options] {
                $option ni $targets || $option in $kept
            }]]
        }
        return $narrowed
    }
}
