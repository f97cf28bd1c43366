# Finds a program's sources in a compile_commands.json.  That file lists the sources of all targets and has no link
# commands, so the program's symbols are matched against those of each object file.

namespace eval lc::audit::project {
    variable most_bytes 50000000

    # Returns the `program`, its `units`, the `steps` that build it (see rebuild.tcl), the linker options for its
    # `libraries`, and the time when it was `built`.
    proc of {database program} {
        set program [checked_program $program]
        if {[file isdirectory [set database [file normalize $database]]]} {
            append database /compile_commands.json
        }
        set units [Units $database]
        set members [Members $units $program]
        if {![llength $members]} {
            lc::bad_input "none of its files is part of [file tail $program]: are their object files there, and is\
                the program up to date and not stripped?" [list file $database]
        }
        set libraries [Archives [file dirname $database] $program $members]
        # A shared library of the project itself is audited too, so its sources go into the second build.
        foreach library [Needed $program] {
            set is_inside [lc::is_within $library [file dirname $database]]
            if {$is_inside && [llength [set own [Members $units $library]]]} {
                lappend members {*}[lc::filter unit $own {[dict get $unit source] ni [lc::pluck source $members]}]
                lappend artifacts $library
            } elseif {![regexp {^lib(?:c|m|gcc_s|stdc\+\+)\.so} [file tail $library]]} {
                lappend libraries {*}[linking $library]
            }
        }
        lappend libraries -lm
        set steps [lmap unit $members {
            set object [dict get $unit object]
            # A unit that was compiled and linked at once has no object, so this names a file that is missing.
            dict replace [dict get $unit call] output [expr {$object eq "" ? "$program/[incr count].o" : $object}]
        }]
        set leader [leading_unit [list units $members]]
        lappend steps [dict replace [dict get $leader call] output $program options [concat \
            [lc::flags::without [dict get $leader options] {-x|-include|-imacros|-dc|-dw}] \
            [lmap step $steps {list "" [dict get $step output]}] $libraries \
            [lmap word [lc::text::words [lc::setting COMPILER_FLAGS]] {list $word}]]]
        set built [tcl::mathfunc::max {*}[lmap file [lappend artifacts $program] {file mtime $file}]]
        return [dict create program $program units [lmap unit $members {dict remove $unit call}] steps $steps \
            libraries $libraries built $built]
    }

    proc checked_program {program} {
        set program [lc::flags::absolute $program [pwd]]
        if {![file isfile $program] || ![file executable $program]} {
            lc::bad_input "--program: $program is not a program"
        }
        return $program
    }

    # The options that link FILE.  nvcc refuses the path of a library such as x.so.1.
    proc linking {file} {
        if {![regexp {\.so[.\d]*$} $file]} {
            return [list [list "" $file]]
        }
        return [list {*}[ForHostOnly $file] {-Xlinker -rpath} [list -Xlinker [file dirname $file]]]
    }

    # nvcc's linker for device code does not follow -l:.
    proc ForHostOnly {library} {
        return [list [list -L [file dirname $library]] [list -l:[file tail $library]]]
    }

    # The file that PATH leads to in CALL.
    proc file_at {call path} {
        return [lc::real_path [lc::flags::absolute $path [dict get $call folder]]]
    }

    # The absolute paths of the files that CALL is given.
    proc inputs {call} {
        lmap path [lc::flags::values [dict get $call options] ""] {lc::flags::absolute $path [dict get $call folder]}
    }

    # CALL with SOURCE as its only input, and with the -x that holds for it.
    proc alone {call source} {
        set options {}
        foreach option [dict get $call options] {
            lassign $option name path
            if {$name eq "" && [lc::flags::absolute $path [dict get $call folder]] eq $source} {
                set is_past [expr {[lc::flags::family $call] ne "nvcc"}]
            } elseif {$name in {"" -o} || ($name eq "-x" && [info exists is_past] && $is_past)} {
                continue
            }
            lappend options $option
        }
        if {![info exists is_past]} {
            lappend options [list "" $source]
        }
        return [dict replace $call options $options]
    }

    # The unit in which CALL compiles SOURCE, as lib/diagnosis/libclang.tcl describes one.
    proc unit {call source} {
        set options [lc::flags::anchored [lc::flags::with_environment [alone $call $source]] [dict get $call folder]]
        return [dict replace [dict filter $call key command environment folder] source $source \
            options [lc::flags::without $options ""]]
    }

    # The file that CALL makes of SOURCE, if it only compiles.
    proc object {call source} {
        set named [list [file rootname [file tail $source]].o {*}[lc::flags::values [dict get $call options] -o]]
        return [file_at $call [lindex $named end]]
    }

    proc only_compiles {call} {
        return [expr {[lsearch -regexp [dict get $call options] {^-(?:c|dc|dw)$}] >= 0}]
    }

    proc Units {database} {
        variable most_bytes
        set where [list file $database]
        if {![file isfile $database] || [file size $database] > $most_bytes} {
            lc::bad_input "there is no such file, or it has more than $most_bytes bytes" $where
        }
        package require json
        if {[catch {lc::pluck directory [set entries [json::json2dict [lc::text::read_file $database]]]}]} {
            lc::bad_input "this is not a compilation database" $where
        }
        lmap entry $entries {
            set folder [lc::flags::absolute [dict get $entry directory] [file dirname $database]]
            set source [lc::flags::absolute [lc::get $entry file] $folder]
            if {![file isfile $source]} {
                continue
            }
            set call [lc::flags::call [lc::get $entry arguments [lc::text::words [lc::get $entry command]]] $folder]
            set step [alone $call $source]
            if {![only_compiles $step]} {
                dict lappend step options -c
            }
            dict replace [unit $call $source] call $step object [object $call $source]
        }
    }

    # The sizes of the functions and variables that FILE defines, by name.  Weak symbols are left out, because several
    # files may define them.
    proc symbols {file} {
        set symbols {}
        set only_global [expr {[regexp {^\.(?:o|a$)} [file extension $file]] ? "-g" : {}}]
        set listing [dict get [lc::process::run [list nm -P --defined-only {*}$only_global $file]] output]
        foreach {- name size} [regexp -all -inline -line {^(\S+) [TDBRtdbr] \w+ (\w+)$} $listing] {
            dict lappend symbols $name $size
        }
        return $symbols
    }

    # The UNITS that were linked into ARTIFACT.  If two define the same symbol, the one in ARTIFACT's CMake target wins.
    proc Members {units artifact} {
        set wanted [symbols $artifact]
        set target [regsub -all {^lib|\.so.*} [file tail $artifact] ""]
        set own [lc::filter unit $units {[string first /$target.dir/ [dict get $unit object]] >= 0}]
        lassign {} members taken
        foreach unit [concat $own [lc::filter unit $units {$unit ni $own}]] {
            if {[dict get $unit object] eq [lc::real_path $artifact]} {
                lappend members [dict replace $unit object ""]
                continue
            }
            lassign {0 0} fits clashes
            dict for {name size} [set symbols [symbols [dict get $unit object]]] {
                if {[dict exists $wanted $name]} {
                    incr [expr {$size in [dict get $wanted $name] && ![dict exists $taken $name] ? "fits" : "clashes"}]
                }
            }
            if {!$clashes && ($fits || $unit in $own) && [dict get $unit source] ni [lc::pluck source $members]} {
                set members [linsert $members [expr {[dict exists $symbols main] ? 0 : "end"}] $unit]
                set taken [dict merge $taken $symbols]
            }
        }
        return $members
    }

    proc Needed {program} {
        lmap {- path} [regexp -all -inline -line {=> (/.*) \(0x\w+\)$} \
            [dict get [lc::process::run [list ldd $program]] output]] {file normalize $path}
    }

    # The linker options for the libraries in CMake's link command for PROGRAM.  ldd does not list static ones.  nvcc
    # links all the device code in an archive, so it must not get one that has some of the MEMBERS again.
    proc Archives {build program members} {
        set folder [file dirname $program]
        set found [lc::process::run [list find $build -path */[file tail $program].dir/link.txt]]
        if {[file isfile [set script [lindex [split [dict get $found output] \n] 0]]]} {
            set folder [file dirname [file dirname [file dirname $script]]]
            set text [lc::text::read_file $script]
        } elseif {[file exists [file join $build build.ninja]]} {
            set folder $build
            set text [dict get [lc::process::run [list ninja -t commands -s [string map [list $build/ ""] $program]] \
                -directory $build] output]
        } else {
            return
        }
        set defined [dict merge {*}[lmap object [lc::pluck object $members] {symbols $object}]]
        concat {*}[lmap option [lc::flags::options [lc::text::words $text] $folder] {
            lassign $option name path
            if {$name eq "" && [file extension $path] eq ".a" && [file isfile $path]} {
                set again [lc::filter symbol [dict keys [symbols $path]] {[dict exists $defined $symbol]}]
                expr {[llength $again] ? [ForHostOnly $path] : [linking $path]}
            } elseif {$name eq "-L" || [string match -l* $name]} {
                list $option
            }
        }]
    }

    # The unit whose compiler can link the whole program: GPU code comes before C++, and C++ before C.
    proc leading_unit {project} {
        set ranked [lmap unit [dict get $project units] {
            list $unit [lsearch -exact {"" c c++} [lc::flags::language $unit]] [model_of $unit]
        }]
        set ranked [lmap entry $ranked {lset entry 1 [expr {[lindex $entry 2] ne "plain" ? 9 : [lindex $entry 1]}]}]
        return [lindex [lsort -integer -decreasing -index 1 $ranked] 0 0]
    }

    # The options that build all of PROJECT in one command.  Those for debugging, optimization and the GPU's
    # architecture are dropped, because the board adds its own.
    proc common_options {project} {
        set units [dict get $project units]
        set own {-x|-g\w*|-G|-O\w*|-W[^l].*|-arch|-gencode|-code=.*|-std=.*|-dc}
        set options {}
        foreach unit $units {
            foreach option [lc::flags::without [dict get $unit options] $own] {
                dict set options $option 1
            }
        }
        # One -std option cannot serve both C and C++.  A mixed project keeps it only for C++20 and later, which
        # compilers do not take by default.
        set standards [lsearch -all -inline -regexp [dict get [leading_unit $project] options] ^-std=]
        set in_c [lc::filter unit $units {[lc::language::dialect [dict get $unit source]] eq "c"}]
        if {[llength $in_c] && [llength $in_c] < [llength $units]} {
            set standards [lsearch -all -inline -regexp $standards {\+\+2}]
        }
        return [concat $standards [dict keys $options] [dict get $project libraries]]
    }

    # The board for UNIT, if its model does not tell: several boards take OpenMP's offloading, and clang's CUDA has its
    # own.
    proc board_of {unit} {
        set targets [lsearch -all -inline -regexp [dict get $unit options] {^-(?:fopenmp-targets|-offload-arch)=}]
        if {[lc::flags::language $unit] eq "cuda" && [lc::flags::family $unit] ne "nvcc"} {
            return cuda-clang
        }
        if {[model_of $unit] eq "offload" && [regexp {nvptx|sm_\d|amdgcn|gfx\d} $targets target]} {
            return [expr {[regexp {^(?:nv|sm)} $target] ? "offload-nvptx" : "offload-amdgcn"}]
        }
    }

    # The programming model of UNIT, which decides the default board.
    proc model_of {unit} {
        if {[lc::flags::language $unit] in {cuda hip}} {
            return simt
        }
        set text [join [lc::flags::words [dict get $unit options]]]
        return [expr {[regexp -- {-fopenmp-targets|--offload-arch} $text] ? "offload" : "plain"}]
    }
}
