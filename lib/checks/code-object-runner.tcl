# The runner of the rocm-object board: builds for each AMD architecture, and opens the code objects
# in a debugger.  Nothing runs, so it checks what the debug information says.

namespace eval lc::code_object {
    namespace export toolchains prepare begin end visit_places
    namespace ensemble create
    namespace path ::lc::session

    variable architectures {gfx90a gfx1030 gfx942}
    # By model and architecture, the toolchain that builds it, or the reasons why none does.
    variable chosen {}
    variable only ""

    # Runs BODY for ARCH alone, so that scripts can share the builds among jobs.
    proc only {arch body} {
        variable only $arch
        try {
            uplevel 1 $body
        } finally {
            set only ""
        }
    }

    # One for each architecture, which stands in checks' names.  `prepare` chooses its compiler.
    proc toolchains {} {
        variable architectures
        variable only
        set wanted $architectures
        foreach choice [list [lc::setting ARCH] $only] {
            if {[string match gfx* $choice]} {
                set wanted [list $choice]
            }
        }
        return [concat {*}[lmap arch $wanted {list $arch [list arch $arch models {simt {} offload {}}]}]]
    }

    proc prepare {} {
        variable chosen
        set arch [get toolchain arch]
        set board [dict replace $::lc::current device [list arch $arch]]
        set key [list [get spec model] $arch]
        if {![dict exists $chosen $key]} {
            dict set chosen $key [Choose $board {*}$key]
        }
        if {[dict exists $chosen $key reasons]} {
            lc::skip "no compiler for $arch: [join [dict get $chosen $key reasons] {; }]"
        }
        put toolchain [dict replace [dict get $chosen $key] arch $arch]
        return [lc::build::program $board [get toolchain] \
            [dict replace [get spec] name [get spec name]-$arch]]
    }

    # The first toolchain that builds the model's smallest program.
    proc Choose {board model arch} {
        set sample [dict create source [glob -directory [file join $::lc::root lib samples] $model.*] \
            sources {} flags {} level "" model $model \
            name [file rootname $::lc::report::script]/sample-$model-$arch]
        set reasons [dict values [dict get $board missing]]
        dict for {name toolchain} [dict get $board toolchains] {
            if {![dict exists $toolchain models $model]} {
                continue
            }
            if {$name eq "clang" && [lc::setting ROCM_DEVICE_LIBS_DIR] ne ""} {
                dict lappend toolchain flags --rocm-device-lib-path=[lc::setting ROCM_DEVICE_LIBS_DIR]
            }
            try {
                lc::build::program $board $toolchain $sample
                return $toolchain
            } trap {LANECHECK SKIP} {reason} {
                lappend reasons $reason
            }
        }
        return [dict create reasons [expr {[llength $reasons] ? $reasons : [list "none builds $model programs"]}]]
    }

    proc begin {} {
        put adapter [lc::adapter::[dict get $::lc::current adapter] new]
        put device_environment {}
        dict set ::lc::report::context facts arch [get toolchain arch]
        set objects [lc::amdgpu::extract_code_objects [get build program] [get folder]]
        put objects [dict keys $objects]
        if {![dict size $objects]} {
            # A program that compiles its kernels while it runs has only a host part.
            if {
                [get spec model] eq "simt" && ![regexp {\m__global__\M} \
                    [join [lmap parsed [get files] {dict get $parsed scanned code}]]]
            } {
                put objects [list [get build program]]
                Open [get objects]
                return
            }
            lc::abort "host fallback" "the program holds no AMD GPU code object"
        }
        if {[get toolchain arch] in [dict values $::lc::amdgpu::machines]} {
            check_equal "code object's architecture" [get toolchain arch] [lsort -unique [dict values $objects]]
        }
        Open [get objects]
    }

    proc end {failure} {
        [get adapter] destroy
    }

    # A new debugger on FILES.  Code objects all start at address 0, so they are moved apart.
    proc Open {files} {
        [get adapter] destroy
        put adapter [lc::adapter::[dict get $::lc::current adapter] new]
        debugger open [lc::live::debugger_command] [get folder]
        debugger must "-file-exec-and-symbols [lc::mi::quote [lindex $files 0]]"
        foreach file [lrange $files 1 end] {
            debugger console "add-symbol-file [file tail $file] -o [incr offset 0x1000000]"
        }
    }

    # Those of SPOTS at which the debugger can place a breakpoint without moving it.
    proc WithCode {spots} {
        lmap spot $spots {
            expr {[lindex $spot 1] in [debugger lines_of [debugger break_at {*}$spot]] ? $spot : [continue]}
        }
    }

    # A line of the host's is not in a code object, so the program itself is asked about the rest.
    proc visit_places {} {
        set places [get places]
        put places {}
        set on_device [WithCode [dict keys $places]]
        set on_host {}
        if {[llength $on_device] < [dict size $places]} {
            Open [list [get build program]]
            set on_host [WithCode [dict keys $places]]
            Open [get objects]
        }
        dict for {spot place} $places {
            set label [lc::marks::label $spot]
            set facts [lc::marks::facts $spot]
            if {$spot in $on_device || ($spot in $on_host && [dict get $place side] ne "device")} {
                lc::report::check "$label: has code" {} $facts
            } elseif {[lc::judge::is_optimized] || [dict get $place never]} {
                lc::report::unchecked UNTESTED "$label: has code" "the compiler may leave this line no code" $facts
            } else {
                lc::report::check "$label: has code" [dict create kind "wrong line" \
                    expected "code for line [lindex $spot 1]" seen "no code" \
                    message "the line table has no code for this line" \
                    replay [list "info line [lc::marks::location $spot]"]] $facts
            }
            if {[dict size [dict get $place checks]]} {
                lc::report::unchecked UNSUPPORTED "$label: checks" "needs a running program" $facts
            }
        }
        return
    }
}

# The debugger reads the initialized global EXPRESSION as FORMULA's value, with no thread in focus.
proc check_constant {expression formula} {
    set check [dict create formula [lc::formula::parse $formula {}] tolerance ""]
    lassign [lc::reading::gather [list {select {}} [list [list value $expression 0]]]] answers
    lassign [lc::judge::CompareValue $check {} {names {}} [lindex $answers 0]] kind expected seen
    lc::report::check "constant $expression" [expr {
        $kind eq "" ? {} : [dict create kind $kind \
            expression $expression expected $expected seen $seen message "expected $expected, saw $seen" \
            replay [list "print $expression"]]
    }] [dict create file [lc::session::get spec source]]
}
