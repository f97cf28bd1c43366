# Learns how a program is built, by running the user's build under Bear.
#
# Bear reports every process.  A compiler ends after those that it has started, so the last call to end that has
# written a file is the one that the build itself has made.

namespace eval lc::audit::watch {
    variable build_ms 86400000
    # What compilers read from their environment.
    variable variables {^(?:PATH|CPATH|(?:C|CPLUS)_INCLUDE_PATH|(?:LD_)?LIBRARY_PATH|(?:NVCC|HIP|HIPCC|ROCM)_\w+)$}

    # Runs the shell command BUILD, and describes PROGRAM as lc::audit::project::of does.  `unseen` lists the objects
    # and archives of the program that the build has not made.
    proc project {build program} {
        lassign [Steps $build] steps makers
        set program [lc::audit::project::checked_program $program]
        if {![dict exists $makers [lc::real_path $program]]} {
            lc::bad_input "the build has not linked [file tail $program], so there are no commands to learn from:\
                if it was up to date, clean first, or build with make -B"
        }
        set needed [Needed $steps [dict get $makers [lc::real_path $program]] {}]
        set steps [lmap number [lsort -integer [dict keys $needed]] {lindex $steps $number}]
        lassign {} units libraries unseen linked
        foreach file [list $program {*}[lsearch -all -inline -regexp [lc::pluck output $steps] {\.so[.\d]*$}]] {
            set linked [dict merge $linked [lc::audit::project::symbols $file]]
        }
        foreach step $steps {
            set compiles [lc::audit::project::only_compiles $step]
            foreach input [lc::audit::project::inputs $step] {
                if {[dict exists $step needs [lc::real_path $input]]} {
                    continue
                } elseif {$compiles || [lc::language::of $input] ne ""} {
                    if {!$compiles || [IsLinked [dict get $step output] $linked]} {
                        lappend units [lc::audit::project::unit $step $input]
                    }
                } elseif {[regexp {\.(?:o|a|so[.\d]*)$} $input]} {
                    lappend libraries {*}[lc::audit::project::linking $input]
                    if {[file extension $input] eq ".o" || [lc::is_within $input [pwd]]} {
                        lappend unseen $input
                    }
                }
            }
            if {!$compiles} {
                set options [lc::flags::anchored [dict get $step options] [dict get $step folder]]
                lappend libraries {*}[lc::filter option $options {
                    [regexp {^(?:-L|-l(?!ineinfo$|ib$|ink$).+|-pthread|-Wl,-rpath[,=]/.*)$} [lindex $option 0]]
                }]
            }
        }
        set in_c [lc::filter unit $units {[lc::language::is_c [dict get $unit source]]}]
        if {![llength $in_c]} {
            lc::bad_input "the build has compiled no C or C++ file of [file tail $program], or has stripped it: if its\
                objects were up to date, clean first, or build with make -B"
        }
        return [dict create program $program units [concat $in_c [lc::filter unit $units {$unit ni $in_c}]] \
            steps $steps libraries $libraries unseen $unseen built [clock seconds]]
    }

    # An archive may hold objects that the linker has left out.  LINKED has the program's symbols.
    proc IsLinked {object linked} {
        set names [dict keys [lc::audit::project::symbols $object]]
        return [expr {![llength $names] || [llength [lc::filter name $names {[dict exists $linked $name]}]]}]
    }

    # FOUND with the keys NUMBER and those of the STEPS that it depends on.
    proc Needed {steps number found} {
        dict set found $number 1
        foreach other [dict values [dict get [lindex $steps $number] needs]] {
            if {![dict exists $found $other]} {
                set found [Needed $steps $other $found]
            }
        }
        return $found
    }

    # The steps of BUILD, and by file the number of the step that has made it.  A step `needs` those that have made its
    # inputs.
    proc Steps {build} {
        lassign {} steps makers
        foreach execution [Executions $build] {
            dict with execution {}
            if {[regexp {/(?:mv|cp|ln|install)$} $executable]} {
                lassign [lmap word [lrange $arguments end-1 end] {lc::flags::absolute $word $working_dir}] from to
                set to [expr {[file isdirectory $to] ? "$to/[file tail $from]" : $to}]
                if {[dict exists $makers [lc::real_path $from]]} {
                    dict set makers [lc::real_path $to] [dict get $makers [lc::real_path $from]]
                }
                continue
            }
            set call [lc::flags::call [lreplace $arguments 0 0 $executable] $working_dir]
            dict set call environment [Environment $environment]
            foreach step [expr {[IsArchiver $executable] ? [Archiving $call $steps $makers] : [Compiling $call]}] {
                set step [WithNeeds $step $steps $makers]
                dict set makers [dict get $step output] [llength $steps]
                lappend steps $step
            }
        }
        return [list $steps $makers]
    }

    proc IsArchiver {executable} {
        return [regexp {[/-]ar(?:-\d+)?$} $executable]
    }

    proc Environment {environment} {
        variable variables
        lmap {name value} $environment {
            if {![regexp $variables $name] || $value eq [lc::get [array get ::env $name] $name]} {
                continue
            }
            string cat $name = $value
        }
    }

    # The steps in a compiler's CALL.
    proc Compiling {call} {
        if {[lsearch -regexp [dict get $call options] {^-(?:E|S|MM?|fsyntax-only|cc1\w*|-version)$}] >= 0} {
            return
        }
        if {[lc::audit::project::only_compiles $call]} {
            return [lmap source [lc::audit::project::inputs $call] {
                dict replace [lc::audit::project::alone $call $source] output [lc::audit::project::object $call $source]
            }]
        }
        set output [lindex [list a.out {*}[lc::flags::values [dict get $call options] -o]] end]
        return [list [dict replace $call output [lc::audit::project::file_at $call $output] \
            options [lc::flags::without [dict get $call options] -o]]]
    }

    # The step in a CALL of ar, with the members that earlier STEPS have put into its archive.
    proc Archiving {call steps makers} {
        set members [lassign [lc::audit::project::inputs $call] archive]
        if {$archive eq "" || ![regexp {^-?[a-zA-Z]*[qr]} [lindex [dict get $call options] 0 0]]} {
            return
        }
        set archive [lc::real_path $archive]
        if {[dict exists $makers $archive]} {
            set earlier [lc::audit::project::inputs [lindex $steps [dict get $makers $archive]]]
            set members [concat [lc::filter member $earlier {$member ni $members}] $members]
        }
        return [list [dict replace $call is_archive 1 output $archive options [lmap member $members {list "" $member}]]]
    }

    # An archive that has members from an earlier build cannot be made again.
    proc IsWhole {step} {
        if {![lc::get $step is_archive 0] || ![file exists [dict get $step output]]} {
            return 1
        }
        set listing [dict get [lc::process::run [list {*}[dict get $step command] t [dict get $step output]]] output]
        return [expr {[regexp -all \n $listing] <= [llength [dict get $step options]]}]
    }

    # STEP with its `needs`.  A product of the build that it takes, by whatever name or option, becomes a plain input,
    # and so does any library below the current folder.
    proc WithNeeds {step steps makers} {
        lassign {} options needs
        set endings [expr {"-static" in [dict get $step options] ? ".a" : ".so .a"}]
        foreach option [Unpacked [dict get $step options]] {
            lassign $option name path
            set endings [lc::get {-Wl,-Bstatic .a -Wl,-Bdynamic {.so .a}} $name $endings]
            if {[regexp {^-l(:?)(.+)} $name - is_exact library]} {
                set names [lmap ending $endings {expr {$is_exact eq "" ? "lib$library$ending" : $library}}]
                set path [Library $step $names $makers]
            } elseif {$name ne ""} {
                set path ""
            }
            set number [lc::get $makers [lc::audit::project::file_at $step $path]]
            if {$number ne "" && [IsWhole [lindex $steps $number]]} {
                set made [dict get [lindex $steps $number] output]
                dict set needs $made $number
                set is_same [expr {[lc::audit::project::file_at $step $path] eq $made}]
                set option [list "" [expr {$is_same ? $path : $made}]]
            } elseif {$name ne "" && $path ne "" && [lc::is_within $path [pwd]]} {
                set option [list "" $path]
            }
            lappend options $option
        }
        return [dict replace $step options $options needs $needs]
    }

    # OPTIONS with the archives that -Wl names as inputs.
    proc Unpacked {options} {
        concat {*}[lmap option $options {
            if {![regexp {^-Wl,(.*archive,.*)} [lindex $option 0] - list]} {
                list $option
            } else {
                lmap word [split $list ,] {
                    switch -glob -- $word {
                        *.a {list "" $word}
                        -l* {list $word}
                        default {list -Wl,$word}
                    }
                }
            }
        }]
    }

    # The first file with one of NAMES in the folders that STEP gives with -L.
    proc Library {step names makers} {
        foreach folder [lc::flags::values [dict get $step options] -L] {
            foreach name $names {
                set path [file join [lc::flags::absolute $folder [dict get $step folder]] $name]
                if {[file exists $path] || [dict exists $makers $path]} {
                    return $path
                }
            }
        }
    }

    # Runs BUILD, and returns Bear's accounts of the calls that matter here and have succeeded, as they have ended.
    proc Executions {build} {
        variable build_ms
        # Bear's file has the build's whole environment, so it goes into a private folder.
        set folder [lc::process::temporary_folder]
        try {
            # Bear's own parts talk to each other by gRPC, which would go through the user's proxy.
            set answer [lc::process::run [list env no_grpc_proxy=localhost,127.0.0.1 \
                {*}[Bear $folder] --output $folder/events.json -- sh -c $build] -ms $build_ms]
            if {[dict get $answer status] ne "0"} {
                lc::bad_input "the build has failed with status [dict get $answer status]:\n[join \
    [lrange [split [string trim [dict get $answer output]] \n] end-19 end] \n]"
            }
            return [Read $folder/events.json]
        } finally {
            lc::process::release $folder
        }
    }

    # The command that watches.  The tarball's Bear is preloaded from FOLDER, since LD_PRELOAD cannot take a space.
    proc Bear {folder} {
        set own [file join $::lc::root runtime bear]
        if {[file isdirectory $own]} {
            file link -symbolic $folder/libexec.so $own/libexec.so
            return [list $own/bear intercept --library $folder/libexec.so --wrapper $own/wrapper]
        }
        if {![llength [lc::process::find bear]]} {
            lc::cannot_test "--build needs Bear 3, which was not found: install the package bear, or use -p"
        }
        return {bear intercept}
    }

    # The file has an event on each line.  Only those that matter are parsed, since that is slow.
    proc Read {path} {
        package require json
        lassign {} started ended
        set channel [open $path]
        fconfigure $channel -encoding utf-8
        while {[gets $channel line] >= 0} {
            regexp {"rid": ?"(\d+)"} $line - id
            if {[regexp {"executable": ?"([^"]*)"} $line - executable]} {
                if {
                    [lc::flags::is_compiler $executable] || [IsArchiver $executable]
                    || [regexp {/(?:s?ccache|distcc|icecc|mv|cp|ln|install)$} $executable]
                } {
                    dict set started $id $line
                }
            } elseif {[regexp {"terminated": ?\{(?:"status": ?"0")?\}} $line] && [dict exists $started $id]} {
                lappend ended [dict get [json::json2dict [dict get $started $id]] started execution]
            }
        }
        close $channel
        return $ended
    }
}
