# Code that is not in the program's own file: shared libraries, and kernels compiled at run time.

namespace eval lc::api {
    # Builds the file at PATH as a shared library, or finds its stored build.  Returns the build.
    proc library {path toolchain level} {
        set flags [list -shared {*}[lc::get {nvcc -Xcompiler} [dict get $toolchain name]] -fPIC]
        set spec [dict create source $path sources {} model [model_of $path] \
            flags $flags level $level name [file rootname [lc::report::script]]/[file tail $path]$level-library]
        return [runner library [board] $toolchain $spec]
    }

    proc model_of {path} {
        return [lindex [lc::directives::models [lc::directives::sources $path {}] {}] 0]
    }

    # Adds the marks of SOURCE to the session's, and ARGUMENT to the program's arguments.  LIBRARIES are
    # what was built from it.
    proc hand_over {source argument {libraries {}}} {
        session set sources [lc::directives::add_file [session sources] $source]
        session set options -args [list {*}[session options -args] $argument]
        session load_program
        lc::journal::add [dict create type session_additions arguments [list $argument] libraries $libraries \
            inputs [list $source {*}[lc::directives::likely_headers [list $source] {}]]]
    }
}

# Builds SOURCE as a shared library with each of the board's compilers.  It stands before `debug`,
# whose body does not run with PHASE=build.  OWN_LEVEL is that block's -optimize.
proc build_library {source {own_level ""}} {
    set path [lc::api::beside_script $source]
    with_test_prefix [file tail $source] {
        foreach variant [lc::api::variants [[lc::language::of $path c] built_as] [lc::api::model_of $path] ""] {
            lassign $variant toolchain level prefix
            with_test_prefix $prefix {
                lc::api::guarded {lc::api::library $path $toolchain [expr {$own_level eq "" ? $level : $own_level}]}
            }
        }
    }
}

# Makes the marks of SOURCE known, and gives the program the path of its library as an argument.
proc use_library {source} {
    set path [lc::api::beside_script $source]
    set build [lc::api::library $path [lc::api::session toolchain] [lc::api::session spec level]]
    lc::api::hand_over $path [dict get $build program] \
        [list [dict create source $path program [dict get $build program] build [dict get $build command]]]
}

# Makes the marks of SOURCE known, and gives the program its path as an argument.
proc use_source {source} {
    set path [lc::api::beside_script $source]
    lc::api::hand_over $path $path
}
