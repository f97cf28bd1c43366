# Code that is not in the program's own file: shared libraries, and kernels compiled at run time.

namespace eval lc::api {
    # Builds the file at PATH as a shared library, or finds its stored build.  Returns its path.
    proc library {path toolchain level} {
        set flags [list -shared {*}[lc::get {nvcc -Xcompiler} [dict get $toolchain name]] -fPIC]
        set spec [dict create source $path sources {} model [dict get [lc::directives::parse $path] model] \
            flags $flags level $level name [file rootname $::lc::report::script]/[file tail $path]$level-library]
        return [dict get [lc::build::program [board] $toolchain $spec] program]
    }

    # Adds the marks of SOURCE to the session's, and ARGUMENT to the program's arguments.
    proc hand_over {source argument} {
        session set sources [lc::directives::add_file [session sources] $source]
        session set options -args [list {*}[session options -args] $argument]
        session load_program
    }
}

# Builds SOURCE as a shared library with each of the board's compilers.  It stands before `debug`,
# whose body does not run with PHASE=build.
proc build_library {source} {
    set path [lc::api::beside_script $source]
    with_test_prefix [file tail $source] {
        foreach variant [lc::api::variants [dict get [lc::directives::parse $path] model] ""] {
            lassign $variant toolchain level prefix
            with_test_prefix $prefix {
                lc::api::guarded {lc::api::library $path $toolchain $level}
            }
        }
    }
}

# Makes the marks of SOURCE known, and gives the program the path of its library as an argument.
proc use_library {source} {
    set path [lc::api::beside_script $source]
    lc::api::hand_over $path [lc::api::library $path [lc::api::session toolchain] [lc::api::session spec level]]
}

# Makes the marks of SOURCE known, and gives the program its path as an argument.
proc use_source {source} {
    set path [lc::api::beside_script $source]
    lc::api::hand_over $path $path
}
