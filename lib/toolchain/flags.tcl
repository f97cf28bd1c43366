# Takes a compiler's command line apart, for libclang and for the builds of copies.
#
# An option is a list of its name, and its value if that is a word of its own.  An input file has the name "".

namespace eval lc::flags {
    variable path_options {-isystem -iquote -idirafter -include -imacros -I -L}
    # nvcc's long names.
    variable short_names {
        --include-path -I --system-include -isystem --pre-include -include --library-path -L --library -l
        --define-macro -D --undefine-macro -U --output-file -o --x -x --std -std --optimize -O --debug -g
        --device-debug -G --dopt -dopt --compile -c --device-c -dc --device-w -dw --gpu-architecture -arch
        --generate-code -gencode --compiler-options -Xcompiler --linker-options -Xlinker --ptxas-options -Xptxas
        --compiler-bindir -ccbin --options-file -optf --dependency-output -MF --dependency-target-name -MT
    }
    variable with_value {-[oxDUlIL]|-M[FTQJ]|-std|-arch|-gencode|-ccbin|-Xcompiler|-Xlinker|-Xptxas|-isystem}
    variable with_next_word {
        -[BTuz]|-X[\w-]+|-Xopenmp-target=.*|-i(?:nclude(?:-pch)?|macros|quote|dirafter|sysroot|prefix|withprefix\w*)
        |-mllvm|-target|--param|--sysroot
    }
    # These only make the compiler write more files, which would replace those of the user's own build.
    variable side_products [join {
        -M(?:M?D|[PFTQJ]) -Wp,-MM?D,.* --?save-temps.* --?keep -Wl,--?(?:Map|dependency-file)[=,].*
        {-Wa,-a[a-z]*=[^,]*} -f(?:dump-|opt-info|optimization-record-file|time-trace).*
    } |]
    variable compilers {
        (?:^|[/-])(?:cc|CC|c\+\+|gcc|g\+\+|(?:amd)?(?:clang|clang\+\+|flang)|gfortran|nvcc|hipcc|nvc|nvc\+\+|icp?[cx])
        (?:-[\d.]+)?$
    }

    proc is_compiler {path} {
        variable compilers
        return [regexp -expanded $compilers $path]
    }

    # The command line WORDS as its `command`, which is the compiler without a launcher such as ccache, the
    # `environment` that the launcher sets, and the `options` as they are spelled.  It runs in FOLDER.
    proc call {words folder} {
        set start 0
        if {![is_compiler [lindex $words 0]]} {
            set known [lsearch -exact [lmap word $words {
                expr {![regexp {^-|=} $word] && [is_compiler $word] && [IsProgram $word $folder]}
            }] 1]
            set start [expr {$known > 0 ? $known : [regexp {(?:^|/)(?:s?ccache|distcc|icecc)$} [lindex $words 0]]}]
        }
        set compiler [lindex $words $start]
        set compiler [expr {[string match */* $compiler] ? [file join $folder $compiler] : $compiler}]
        return [dict create command [list $compiler] \
            environment [lsearch -all -inline -regexp [lrange $words 0 $start-1] {^\w+=}] folder $folder \
            options [spelled [lrange $words $start+1 end] $folder]]
    }

    proc IsProgram {word folder} {
        set path [expr {[string match */* $word] ? [absolute $word $folder] : [lindex [auto_execok $word] 0]}]
        return [expr {[file isfile $path] && [file executable $path]}]
    }

    proc absolute {path folder} {
        return [file normalize [file join $folder [regsub {^~} $path ./~]]]
    }

    # The options in WORDS and in their response files, with paths as they are spelled.
    proc spelled {words folder} {
        variable short_names
        variable with_value
        variable with_next_word
        variable side_products
        set options {}
        while {[llength $words]} {
            set words [lassign $words word]
            regexp {^([^=]*)(=?)(.*)$} $word - name equals value
            set name [lc::get $short_names $name $name]
            if {[regexp "^(?:$with_value|-optf)\$" $name] || [string match --optimize* $word]} {
                set words [expr {$equals eq "" ? [lassign $words value] : $words}]
            } elseif {[regexp -expanded "^(?:$with_next_word)\$" $word] || $word eq "--pre-include"} {
                set name [lc::get $short_names $word $word]
                set words [lassign $words value]
            } elseif {
                ![regexp {^(@|-[IL]|-isystem|-iquote|-idirafter|-include|-imacros|-MF|-o(?!pt|dir|penmp|bj))=?(.+)$} \
                    $name$equals$value - name value]
                && ![regexp {^(-x)(c|c\+\+|cu|cuda|hip|none)$} $word - name value]
            } {
                set is_input [expr {![string match -* $word] && [IsInput $word $folder]}]
                lappend options [expr {$is_input ? [list "" $word] : [list $name$equals$value]}]
                continue
            }
            if {$name ni {@ -optf}} {
                lappend options [switch -- $name {
                    -D - -U - -l - -O {list $name$value}
                    -std {list $name=$value}
                    default {list $name $value}
                }]
            } elseif {[file isfile [set path [absolute $value $folder]]] && [incr responses] < 1000} {
                set words [concat [lc::text::words [lc::text::read_file $path]] $words]
            }
        }
        return [without $options $side_products]
    }

    # A build may have removed its objects and libraries since.
    proc IsInput {word folder} {
        return [expr {[regexp {\.(?:o|a|so)$} $word] || [file isfile [absolute $word $folder]]}]
    }

    # The options in WORDS with absolute paths, and without -c.
    proc options {words folder} {
        return [anchored [spelled $words $folder] $folder]
    }

    proc anchored {options folder} {
        variable path_options
        lmap option [without $options -c] {
            lassign $option name value
            if {$name ne "" && $name ni $path_options} {
                set option
            } else {
                set path [absolute $value $folder]
                list $name [expr {$name in {-include -imacros} && ![file exists $path] ? $value : $path}]
            }
        }
    }

    proc words {options} {
        return [concat {*}[lmap option $options {
            lassign $option name value
            expr {$name eq "" ? [list $value] : $name in {-I -L} ? [list $name$value] : $option}
        }]]
    }

    # OPTIONS without those whose name matches the regular expression PATTERN.
    proc without {options pattern} {
        return [lc::filter option $options {![regexp "^(?:$pattern)\$" [lindex $option 0]]}]
    }

    # The values of those OPTIONS whose name is NAME.
    proc values {options name} {
        lmap option [lsearch -all -inline -exact -index 0 $options $name] {lindex $option 1}
    }

    # Whether the compiler of CALL is nvcc or hipcc, whose command lines differ from those of gcc and clang.
    proc family {call} {
        return [lc::get $call family [lindex [regexp -inline {^(?:nvcc|hipcc)} \
            [file tail [lindex [dict get $call command] 0]]] 0]]
    }

    # The options of CALL, with those that its compiler takes from the environment.
    proc with_environment {call} {
        set values [array get ::env]
        foreach assignment [dict get $call environment] {
            dict set values {*}[lrange [regexp -inline {^([^=]*)=(.*)} $assignment] 1 end]
        }
        set names {nvcc {NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS} hipcc {"" HIPCC_COMPILE_FLAGS_APPEND}}
        lassign [lmap name [lc::get $names [family $call]] {
            spelled [lc::text::words [lc::get $values $name]] [dict get $call folder]
        }] before after
        return [concat $before [dict get $call options] $after]
    }

    # The language as which UNIT's compiler reads its source: c, c++, cuda, hip, or another.
    proc language {unit} {
        set family [family $unit]
        set language none
        foreach option [dict get $unit options] {
            lassign $option name value
            if {$name eq "-x"} {
                set language $value
            } elseif {$name eq "" && $value eq [dict get $unit source] && $family ne "nvcc"} {
                break
            }
        }
        if {$language ne "none"} {
            return [lc::get {cu cuda} $language $language]
        }
        set compiler [file tail [lindex [dict get $unit command] 0]]
        set language [lc::language::dialect [dict get $unit source]]
        if {$family eq "hipcc" && $language in {c++ cuda}} {
            return hip
        }
        if {$compiler eq "nvcc_wrapper" && $language eq "c++"} {
            return cuda
        }
        return [expr {$language eq "c" && [regexp {\+\+|cxx|CC|icp} $compiler] ? "c++" : $language}]
    }

    # The options of UNIT that hold on the host or on a DEVICE, with those that it hands on to that side's compiler.
    proc in_force {unit is_device} {
        set passes [list -Xcompiler -Xpreprocessor [expr {$is_device ? "-Xarch_device" : "-Xarch_host"}]]
        set is_nvcc [expr {[family $unit] eq "nvcc"}]
        concat {*}[lmap option [dict get $unit options] {
            lassign $option name value
            if {$name in $passes || [regexp {^-Wp,(.*)} $name - value]} {
                options [regexp -all -inline {[^\s,"]+} $value] [dict get $unit folder]
            } elseif {$is_nvcc && $name in {-I -isystem}} {
                lmap path [split $value ,] {list $name [absolute $path [dict get $unit folder]]}
            } elseif {$is_nvcc && [regexp {^(-[DU])([^"\\]*)$} $name - name value]} {
                lmap macro [split $value ,] {list $name$macro}
            } else {
                list $option
            }
        }]
    }

    # What a debugger can know of the code that UNIT builds, on the host or on a DEVICE: `all`, what is left in
    # `optimized` code, only its `lines`, or `nothing`.
    proc debuggability {unit is_device} {
        set names [lmap option [in_force $unit $is_device] {lindex $option 0}]
        if {$is_device && [family $unit] eq "nvcc"} {
            return [expr {
                "-G" in $names ? ([lsearch -regexp $names {^--?dopt}] >= 0 ? "optimized" : "all")
                : [lsearch -regexp $names {^(?:-lineinfo|--generate-line-info)$}] >= 0 ? "lines" : "nothing"
            }]
        }
        set levels [lsearch -all -inline -regexp $names {^-g(?:(?:gdb)?\d?|dwarf(?:-\d)?|lldb|sce|dbx|mlt|.*-only)$}]
        if {![llength $levels] || [regexp {^-g(?:gdb)?0} [lindex $levels end]]} {
            return nothing
        }
        if {[regexp {^-g(?:gdb)?1|mlt|only} [lindex $levels end]]} {
            return lines
        }
        set default [expr {[family $unit] eq "hipcc" && [language $unit] eq "hip" ? "-O3" : "-O0"}]
        set level [lindex [list $default {*}[lsearch -all -inline -regexp $names {^-O\w*$}]] end]
        return [expr {$level eq "-O0" ? "all" : "optimized"}]
    }

    # Whether the optimizer may fuse or reorder UNIT's floating-point operations, and so round them in other ways.
    proc may_round_freely {unit is_device} {
        set words [concat {*}[in_force $unit $is_device]]
        set can_fuse [expr {
            $is_device || $::tcl_platform(machine) ne "x86_64" || [lsearch -regexp $words {^-m(?:arch|fma|avx512)}] >= 0
        }]
        return [expr {
            [regexp {fast|unsafe-math|associative-math|reciprocal-math} [lsearch -all -inline $words -*]]
            || ($can_fuse && ![regexp {fp-contract=off|fmad[= ]false} $words])
        }]
    }

    proc is_toolchains {path} {
        return [expr {[is_systems $path] || [lc::is_within $path $::lc::root/include]}]
    }

    proc is_systems {path} {
        return [regexp {^/usr/(?:local/)?(?:include|lib|cuda)|^/opt/rocm} $path]
    }
}
