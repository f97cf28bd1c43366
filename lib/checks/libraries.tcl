# Code that is not in the program's own file: shared libraries, and kernels compiled at run time.

namespace eval lc::library {
    namespace path ::lc::session

    proc beside_script {source} {
        return [file normalize [file join [file dirname $::lc::script_path] $source]]
    }

    # Builds the file at PATH as a shared library, or finds its stored build.  Returns its path.
    proc build {path toolchain level} {
        set flags [list -shared {*}[lc::get {nvcc -Xcompiler} [dict get $toolchain name]] -fPIC]
        set spec [dict create source $path sources {} model [model $path] flags $flags level $level \
            name [file rootname $::lc::report::script]/[file tail $path]$level-library]
        return [dict get [lc::build::program $::lc::current $toolchain $spec] program]
    }

    proc model {path} {
        return [lc::source::model $path [lc::source::scan_file $path]]
    }

    # Adds the marks of SOURCE to the session's, and ARGUMENT to the program's arguments.
    proc pass {source argument} {
        put files [list {*}[get files] [lc::directives::parse $source]]
        put marks [dict merge [get marks] [lc::directives::all_marks [get files]]]
        put options -args [list {*}[get options -args] $argument]
        debugger load [get build program] [get options -args] [environment] [lc::live::output_file]
    }
}

# Builds SOURCE as a shared library with each of the board's compilers.  It stands before `debug`,
# whose body does not run with PHASE=build.
proc build_library {source} {
    set path [lc::library::beside_script $source]
    with_test_prefix [file tail $source] {
        foreach variant [lc::session::Variants [lc::library::model $path] ""] {
            lassign $variant toolchain level prefix
            with_test_prefix [join $prefix] {
                lc::session::guarded {lc::library::build $path $toolchain $level}
            }
        }
    }
}

# Makes the marks of SOURCE known, and gives the program the path of its library as an argument.
proc use_library {source} {
    set path [lc::library::beside_script $source]
    lc::library::pass $path [lc::library::build $path [lc::session::get toolchain] \
        [lc::session::get spec level]]
}

# Makes the marks of SOURCE known, and gives the program its path as an argument.
proc use_source {source} {
    set path [lc::library::beside_script $source]
    lc::library::pass $path $path
}
