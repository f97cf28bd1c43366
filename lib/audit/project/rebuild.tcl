# Builds the copy that records, by repeating those steps of the program's build that the inserted code affects.
#
# A step is a call as lc::flags::call describes one, without its -o.  Its `output` is the file that it has made, and
# `is_archive` marks a call of ar.  The last step makes the program.
#
# The steps run in a mirror of the file system, with their paths spelled as before, so that __FILE__ stays the same.

namespace eval lc::audit::rebuild {
    # The steps that build the program of SESSION.
    proc steps {session request} {
        if {[set steps [lc::get [dict get $request project] steps]] eq ""} {
            set steps [list [dict replace [lc::libclang::build_call $session] output ""]]
        }
        return [lc::audit::kernels::for_device [WithoutNewOffloading $steps] [$session board device arch]]
    }

    # Builds FOLDER/program by STEPS, from the user's files with INSERTIONS, and with FOLDER/record.h before each source
    # that has any.  Returns nothing, or the compiler's output if it fails.
    proc program {session steps survey folder insertions} {
        # nvcc cannot hand a path with a space or a comma on to the host's compiler, and FOLDER may have one.
        set room [lc::process::temporary_folder]
        try {
            file mkdir $folder [set mirror $room/mirror] $room/overlay $room/tmp
            if {[$session spec model] in {simt kokkos}} {
                set steps [lc::audit::kernels::with_queries $steps $room]
            }
            lc::audit::copies::make [dict get $survey files] / $mirror $insertions
            lc::audit::copies::link_rest $mirror [concat [lc::pluck folder $steps] \
                [lmap file [dict get $survey files] {file dirname $file}] \
                {*}[lmap unit [$session units] {Searched $unit}]]
            set changed [dict keys [dict filter [dict get $survey reads] script {- reads} {
                expr {[llength [lc::filter file $reads {[dict exists $insertions $file]}]] > 0}
            }]]
            # Any option may name a file to write, and the mirror's links lead to those of the user's own build.
            set steps [lmap step $steps {
                dict lappend step environment TMPDIR=$room/tmp \
                    {*}[lc::overlay::environment $room/overlay [dict get $step environment] [list $folder $room/tmp]]
            }]
            return [string map [list $mirror/ /] [Run [Rounds $steps $changed $mirror $folder]]]
        } finally {
            lc::process::release $room
        }
    }

    proc is_link {step} {
        return [expr {
            ![lc::get $step is_archive 0] && ![lc::audit::project::only_compiles $step]
            && [lsearch -regexp [dict get $step options] {^(?:-r|-dlink|--device-link|--?lib)$}] < 0
        }]
    }

    # The record's functions are declared for OpenMP's devices.  For them alone, gcc would start its GPU compilers.
    proc WithoutNewOffloading {steps} {
        set linked [lsearch -all -inline -not -regexp [lc::pluck output $steps] {\.[oa]$|^$}]
        if {![llength $linked] || [Says [list nm -Du {*}$linked] GOMP_offload_register]} {
            return $steps
        }
        lmap step $steps {
            if {"-fopenmp" in [dict get $step options] && [Says [list {*}[dict get $step command] -v] {^gcc version}]} {
                dict lappend step options -foffload=disable
            }
            set step
        }
    }

    proc Says {command pattern} {
        return [regexp -line $pattern [dict get [lc::process::run [list env LC_ALL=C {*}$command]] output]]
    }

    # The user's folders in which UNIT's compiler looks for headers.
    proc Searched {unit} {
        return [lc::filter path [lc::flags::values [dict get $unit options] -I] {
            [file isdirectory $path] && ![lc::flags::is_toolchains $path]
        }]
    }

    # The jobs that repeat STEPS once the sources in CHANGED have changed, by round.  A job needs only the products of
    # earlier rounds.
    proc Rounds {steps changed mirror folder} {
        lassign {} rounds made round_of
        foreach step $steps {
            set is_last [expr {[incr count] == [llength $steps]}]
            set inputs [lc::audit::project::inputs $step]
            set earlier [lmap input $inputs {lc::get $round_of [lc::real_path $input] 0}]
            set round [expr {1 + [tcl::mathfunc::max 0 {*}$earlier]}]
            set records [llength [lc::filter input $inputs {$input in $changed}]]
            set output [dict get $step output]
            set has_queries [expr {"-llanecheck-queries" in [dict get $step options]}]
            if {!$is_last && !$records && !$has_queries && $round == 1 && [file exists $output]} {
                continue
            }
            # nvcc knows a library only by the ending .so.
            set name [expr {$is_last ? "program" : "$count-[regsub {\.so\..*} [file tail $output] .so]"}]
            set product [file join $folder $name]
            set command [Command $step $made $mirror $product $is_last [expr {$records ? "$folder/record.h" : ""}]]
            verbose -log "Compiling: [lc::text::shell_line $command]" 2
            dict lappend rounds $round [list [list env {*}[dict get $step environment] {*}$command] \
                -directory $mirror[dict get $step folder] -ms $::lc::build::compile_ms]
            dict set made $output $product
            dict set round_of $output $round
        }
        return $rounds
    }

    # The command with which STEP makes PRODUCT.  MADE has the products so far, by their originals.  If there is a
    # HEADER, it goes before the sources.
    proc Command {step made mirror product is_last header} {
        set options [lmap option [dict get $step options] {Redirected $option $step $made $mirror}]
        if {[lc::get $step is_archive 0]} {
            return [list {*}[dict get $step command] qcs $product {*}[lc::flags::words $options]]
        }
        set own {}
        if {$header ne ""} {
            # The kit's headers count as system headers, where // comments are allowed even in C90.
            set own [list -w -isystem [file join $::lc::root include] -include $header]
        }
        # For NVIDIA's GPUs, clang would describe the record's texts under names that ptxas refuses.
        if {[lc::audit::project::model_of [dict replace $step source ""]] eq "offload"} {
            lappend options -g0
        }
        set is_mapped [expr {[string first $mirror/ [join $options]] >= 0}]
        if {$is_mapped && ![string match nvc* [file tail [lindex [dict get $step command] 0]]]} {
            lappend own -fmacro-prefix-map=$mirror/=/
        } elseif {$is_mapped && [lc::flags::family $step] eq "nvcc"} {
            lappend own -Xcompiler -fmacro-prefix-map=$mirror/=/
        }
        foreach option [dict get $step options] {
            if {$is_mapped && [regexp {^-f(?:file|macro)-prefix-map=(/.*)} [lindex $option 0] - map]} {
                lappend options [list -fmacro-prefix-map=$mirror$map]
            }
        }
        if {[lsearch -regexp $options {^--?shared$}] >= 0 && [file extension $product] ne ".o"} {
            # The program then names this very file, wherever the original library lies.
            lappend options {-Xlinker -soname} [list -Xlinker $product] -ldl
        } elseif {$is_last} {
            lappend options -ldl
        }
        return [list {*}[dict get $step command] {*}$own {*}[lc::flags::words $options] -o $product]
    }

    proc Redirected {option step made mirror} {
        lassign $option name path
        if {$name eq "" && [set product [lc::get $made [lc::audit::project::file_at $step $path]]] ne ""} {
            return [list "" $product]
        }
        set is_read [expr {
            $name eq "" ? ![regexp {\.(?:o|a|so[.\d]*)$} $path] : $name ne "-L" && $name in $::lc::flags::path_options
        }]
        if {$is_read && [string match /* $path] && ![lc::flags::is_toolchains $path] && [file exists $mirror$path]} {
            return [list $name $mirror$path]
        }
        # The product lies in another folder than its original.
        set origin [file dirname [dict get $step output]]
        set moves [expr {$origin eq "." ? {} : [list {$ORIGIN} $origin {${ORIGIN}} $origin]}]
        return [lmap word $option {string map $moves $word}]
    }

    proc Run {rounds} {
        foreach round [lsort -integer [dict keys $rounds]] {
            set report [list lc::audit::progress "[expr {$round == 1 ? "building" : "linking"}] the copy that records"]
            set answers [lc::process::run_all [dict get $rounds $round] $report]
            verbose -log -- [join [lc::pluck output $answers] ""] 2
            if {[llength [set failed [lc::filter answer $answers {[dict get $answer status] ne "0"}]]]} {
                return "[join [lc::pluck output $failed] \n]\n"
            }
        }
    }
}
