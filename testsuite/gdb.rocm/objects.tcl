# What the object-*.exp scripts share: they find the debuggees of other scripts by themselves.

# A script that is run in here only says what it would build.
namespace eval survey {
    proc require {args} {}

    proc build_library {source} {}

    # Vendors' libraries are left out, since nothing runs.
    proc vendor {args} {}

    proc debug {source args} {
        Note $source [lrange $args 0 end-1]
    }

    proc run_directives {source args} {
        variable folder
        set options [dict get [lc::directives::outline [file normalize [file join $folder $source]]] options]
        foreach {name value} $args {
            dict lappend options $name {*}$value
        }
        Note $source $options
    }

    proc Note {source options} {
        variable folder
        variable found
        set path [file normalize [file join $folder $source]]
        set build [dict merge [dict create -model [lc::api::model_of $path] -flags {}] \
            [dict filter $options key -model -flags]]
        dict set build -sources [lmap other [lc::get $options -sources] {file normalize [file join $folder $other]}]
        dict set found [list $path $build] 1
    }

    # A kernel that no script builds as a program is loaded or compiled at run time.
    proc NoteOtherKernels {} {
        variable folder
        variable found
        set built [concat {*}[lmap debuggee [dict keys $found] {
            list [lindex $debuggee 0] {*}[dict get [lindex $debuggee 1] -sources]
        }]]
        foreach path [lsort [glob -nocomplain -directory $folder *.{cu,hip}]] {
            if {$path ni $built} {
                Note $path {-flags {-shared -fPIC -include hip/hip_runtime.h}}
            }
        }
    }

    # Each source and its options, for all that the scripts of SUITES build as MODEL.
    proc debuggees {suites model} {
        variable found {}
        foreach suite $suites {
            variable folder [file join $::lc::root testsuite $suite]
            foreach script [lsort [glob -directory $folder *.exp]] {
                if {![string match object-* [file tail $script]]} {
                    apply {{script} {source -encoding utf-8 $script} ::survey} $script
                }
            }
            NoteOtherKernels
        }
        lmap debuggee [dict keys $found] {
            expr {[dict get [lindex $debuggee 1] -model] eq $model ? $debuggee : [continue]}
        }
    }
}

# Opens an `at` block for each mark, directive and witness, on whichever side it is.
proc open_places {} {
    dict for {mark -} [lc::api::session sources marks] {
        at $mark -side any {}
    }
    foreach parsed [dict values [lc::api::session sources files]] {
        set file [dict get $parsed path]
        dict for {line directives} [dict get $parsed lines] {
            at [list $file $line] -side any {
                if {"never" in [lmap directive $directives {dict get $directive name}]} {
                    check_never
                }
            }
        }
        foreach site [dict get $parsed witnesses] {
            at [list $file [dict get $site line]] -side any {}
        }
    }
}

# Holds each initialized device global against its initializer in the source, if that is made of
# literals alone.
proc check_initializers {} {
    set scanned [dict get [lindex [dict values [lc::api::session sources files]] 0] scanned]
    set pattern {(?w)^(?:static )?(?:__constant__|__device__) [\w: ]+ (\w+)(?:\[\w*\])* =\s([^;]+);}
    foreach {- name initializer} [regexp -all -inline $pattern [join [dict get $scanned text] \n]] {
        if {![catch {lc::formula::parse $initializer {}}]} {
            check_constant $name $initializer
        }
    }
}

proc check_code_objects {arch suites model} {
    set debuggees [survey::debuggees $suites $model]
    if {![llength $debuggees]} {
        perror "found no debuggee to build"
    }
    foreach debuggee $debuggees {
        lassign $debuggee path options
        with_test_prefix [join [list [file tail $path] {*}[lsearch -all -inline [dict get $options -flags] -D*]]] {
            with_architecture $arch {
                debug $path {*}$options {
                    check_initializers
                    open_places
                }
            }
        }
    }
}
