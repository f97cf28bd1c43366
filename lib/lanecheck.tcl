# Loads the library.  Calls point only to folders earlier in the list.

package require Tcl 8.6

namespace eval lc {
    # The dummy last element makes Tcl resolve a symbolic link to the kit.
    variable root [file dirname [file dirname [file normalize [file join [info script] .. x]]]]

    proc load_folders {args} {
        variable root
        foreach folder $args {
            foreach file [lsort [glob -directory [file join $root lib $folder] *.tcl]] {
                uplevel #0 [list source -encoding utf-8 $file]
            }
        }
    }
}

lc::load_folders base transport adapters truth setup results directives
