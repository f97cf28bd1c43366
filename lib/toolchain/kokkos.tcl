# Finds the installed Kokkos.  A procedure in lc::model adds flags for the model of its name.

namespace eval lc::model {
    proc kokkos {board toolchain} {
        set chose [lc::setting KOKKOS_ROOT]
        foreach root [expr {$chose ne "" ? [list [file normalize $chose]] : {/usr/local /usr}}] {
            set config [lindex [lsort [glob -nocomplain -directory $root \
                include/{.,kokkos,trilinos}/KokkosCore_config.h]] 0]
            set library [lindex [lsort [glob -nocomplain -directory $root \
                {{lib,lib64,lib/*-linux-gnu}/lib{,trilinos_}kokkoscore.{so,a}}]] end]
            if {$config ne "" && $library ne ""} {
                return [KokkosFlags $board $config $library]
            }
        }
        if {$chose ne ""} {
            lc::cannot_test "KOKKOS_ROOT holds no installed Kokkos"
        }
        lc::skip "no Kokkos: install libtrilinos-kokkos-dev, or set KOKKOS_ROOT"
    }

    proc KokkosFlags {board config library} {
        set definitions [lc::text::read_file $config]
        set backends [regexp -all -inline -line {^#define KOKKOS_ENABLE_(CUDA|HIP|OPENMP|THREADS)\s*$} $definitions]
        set backends [lmap {- name} $backends {set name}]
        set arch [dict get $board device arch]
        set wanted [switch -glob -- $arch {sm_* {list CUDA} gfx* {list HIP}}]
        set have [lsearch -inline -regexp $backends {CUDA|HIP}]
        if {$have ne $wanted} {
            lc::skip "this Kokkos is built for [expr {$have eq "" ? "the host" : $have}]: set\
                KOKKOS_ROOT to one for [expr {$wanted eq "" ? "the host" : $wanted}]"
        }
        set compile [list -I[file normalize [file dirname $config]]]
        # Kokkos's headers need the standard that its library was built with.
        if {[regexp -line {^#define KOKKOS_ENABLE_CXX(2\d)\s*$} $definitions - year]} {
            lappend compile -std=c++$year
        }
        # To name a folder of the system's would put its C++ library before a newer compiler's own.
        set link [list $library -ldl]
        if {[file extension $library] eq ".so" && ![regexp {^(?:/usr)?/lib(?:64)?/} $library]} {
            lappend link -Xlinker -rpath -Xlinker [file dirname $library]
        }
        if {"OPENMP" in $backends} {
            lappend compile {*}[expr {$have eq "CUDA" ? "-Xcompiler" : ""}] -fopenmp
        }
        return [dict create compile $compile link $link]
    }
}
