# Loads the library.  docs/architecture.md says what each layer is for.

package require Tcl 8.6

namespace eval lc {
    # CMakeLists.txt reads this line.
    variable version 0.1.0

    # The dummy last element makes Tcl resolve a symbolic link to the kit.
    variable root [file dirname [file dirname [file normalize [file join [info script] .. x]]]]

    # Each is a folder, and uses only the layers before it.  tests/unit/layers.test enforces that.
    variable layers {
        base languages truth judge checks directives transport debuggers toolchain triage results
        session observe runners diagnosis api audit dejagnu review tree scorecard export reduce bundle driver
    }
    variable loaded {}

    # Loads the FILES of the library that are not loaded yet.  A file that extends another one of its
    # folder names it with this, so the order of a folder's files does not matter.
    proc need {args} {
        variable root
        variable loaded
        foreach file $args {
            if {$file ni $loaded} {
                lappend loaded $file
                uplevel #0 [list source -encoding utf-8 [file join $root lib $file]]
            }
        }
    }

    # Loads the layers from FIRST to LAST.
    proc load_layers {first last} {
        variable root
        variable layers
        foreach layer [lrange $layers [lsearch -exact $layers $first] [lsearch -exact $layers $last]] {
            need {*}[lsort [glob -tails -directory [file join $root lib] $layer/*.tcl $layer/*/*.tcl]]
        }
    }
}

# The driver and runtest each add their own layers to these.  Reading a layer takes time, so one that few runs use is
# loaded by those runs.
lc::load_layers base results
