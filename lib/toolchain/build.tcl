# Builds debuggees, and keeps them for later runs and for other machines.

namespace eval lc::build {
    variable format 1
    variable compile_ms 900000

    # SPEC names the program: source, sources, model, flags, level and name.  Returns the build:
    # a dictionary of program (its path), command, and inputs: every file that the compiler read.
    proc program {board toolchain spec} {
        if {[lc::interpreter::is_used_by $toolchain]} {
            return [lc::interpreter::program $toolchain $spec]
        }
        set folder [file normalize [file join [lc::setting BUILD_DIR] [dict get $board name] \
            [dict get $toolchain name] [dict get $spec name]]]
        set program [file join $folder [file rootname [file tail [dict get $spec source]]]]
        set manifest [file join $folder build.manifest]
        set stored [expr {[file exists $manifest] ? [ReadStored $manifest] : {}}]
        if {[lc::setting PHASE] eq "debug"} {
            RequireCurrent $stored $spec
        } else {
            StoreToolchain $board $toolchain
            set stored [Refresh $board $toolchain $spec $program $manifest $stored]
        }
        if {[dict exists $stored skipped]} {
            lc::skip [dict get $stored skipped]
        }
        # The build may come from another machine, where the sources lay in another folder.
        set moves [concat {*}[lmap from [lc::get $stored folders] to [Folders $spec] {
            expr {$from eq "" ? [continue] : [list $from $to]}
        }]]
        set moved [lmap file [dict get $stored inputs] {string map $moves $file}]
        set inputs [lc::filter file $moved {[file isfile $file]}]
        return [dict create program $program command [dict get $stored command] inputs $inputs]
    }

    proc Folders {spec} {
        return [list [file dirname [dict get $spec source]]/ $::lc::root/]
    }

    proc Refresh {board toolchain spec program manifest stored} {
        variable format
        set build [dict create format $format portable [PortableDigest $spec] \
            compiler [list [dict get $toolchain banner] \
                [file mtime [lindex [dict get $toolchain command] 0]]]]
        try {
            dict set build command [command $board $toolchain $spec $program]
            if {[IsCurrent $stored $build] && [file exists $program]} {
                return $stored
            }
            file delete $manifest $program
            dict set build inputs [Compile $board $toolchain $spec $program]
            dict set build folders [Folders $spec]
            dict set build digest [digest [dict get $build inputs]]
        } trap {LANECHECK SKIP} {reason} {
            dict set build skipped $reason
        }
        lc::text::write_file $manifest $build
        return $build
    }

    proc IsCurrent {stored build} {
        dict for {key value} $build {
            if {[lc::get $stored $key] ne $value} {
                return 0
            }
        }
        return [expr {
            [dict exists $stored digest]
            && [digest [dict get $stored inputs]] eq [dict get $stored digest]
        }]
    }

    proc RequireCurrent {stored spec} {
        set name [file tail [dict get $spec source]]
        if {$stored eq ""} {
            lc::cannot_test "$name was not built: run PHASE=build for this test first"
        }
        if {[dict get $stored portable] ne [PortableDigest $spec]} {
            lc::cannot_test "the build of $name is stale: its source or flags have changed since"
        }
    }

    proc ReadStored {path} {
        variable format
        set stored [lc::text::read_file $path]
        if {[catch {dict get $stored format} version] || $version != $format} {
            return {}
        }
        return $stored
    }

    # A digest of the contents of FILES, in order, whatever their paths.
    proc digest {files} {
        set answer [lc::process::run [list sh -c {cat -- "$@" | sha256sum} sh {*}$files]]
        return [dict get $answer output]
    }

    # What a build depends on that is the same on the machine that debugs it.
    proc PortableDigest {spec} {
        set files [list [dict get $spec source] {*}[dict get $spec sources]]
        return [list [digest [concat $files [lc::directives::likely_headers $files {}]]] \
            [dict get $spec flags] [dict get $spec model] [dict get $spec level]]
    }

    proc StoreToolchain {board toolchain} {
        variable format
        set path [file join [lc::setting BUILD_DIR] [dict get $board name] \
            [dict get $toolchain name] toolchain.manifest]
        lc::text::write_file $path [dict create format $format toolchain $toolchain]
    }

    # The toolchains that built for the board called NAME, in the board's order.
    proc stored_toolchains {name} {
        set toolchains {}
        set folder [file join [lc::setting BUILD_DIR] $name]
        foreach path [glob -nocomplain -directory $folder */toolchain.manifest] {
            if {[set toolchain [lc::get [ReadStored $path] toolchain]] ne ""} {
                # The first releases built only C and C++, and stored no language.
                dict set toolchains [dict get $toolchain name] [dict merge {language c} $toolchain]
            }
        }
        if {![dict size $toolchains]} {
            lc::cannot_test "BUILD_DIR holds no builds for this board: run PHASE=build first"
        }
        set order [dict filter [dict get [lc::board::definition $name] toolchains] key \
            {*}[dict keys $toolchains]]
        return [dict merge $order $toolchains]
    }

    # Compiles, and returns every file that the compiler read.
    proc Compile {board toolchain spec program} {
        variable compile_ms
        set rules $program.d
        set directory [file dirname [dict get $spec source]]
        set command [command $board $toolchain $spec $program]
        set lists_inputs [[lc::recipe::of $toolchain] lists_inputs]
        set alone [expr {$lists_inputs && ![llength [dict get $spec sources]]}]
        file mkdir [file dirname $program]
        verbose -log "Compiling: [lc::text::shell_line $command]" 2
        set answer [lc::process::run [concat $command [expr {$alone ? [list -MD -MF $rules] : {}}]] \
            -directory $directory -ms $compile_ms]
        verbose -log -- [dict get $answer output] 2
        if {[dict get $answer status] ne "0" || ![file exists $program]} {
            if {[regexp -line {(?:error|failed).*"?(LC_WITNESS takes [^"]*)} [dict get $answer output] - complaint]} {
                lc::bad_input $complaint [dict create file [dict get $spec source]]
            }
            RequireModel $board $toolchain $spec $program
            lc::cannot_test "[file tail [dict get $spec source]] does not compile:\n[lc::text::shorten \
    [string trim [dict get $answer output]] 4000]"
        }
        set sources [[lc::recipe::of $toolchain] sources $spec]
        if {!$lists_inputs} {
            set wrapper [[lc::recipe::of $toolchain] wrapper $toolchain $sources]
            return [lsort -unique [concat $sources $wrapper [lc::directives::likely_headers \
                [list [dict get $spec source] {*}$sources] $command]]]
        }
        if {!$alone} {
            # With several sources, each would overwrite the rules of the one before.
            set text [dict get [lc::process::run [concat [command $board $toolchain $spec ""] -M] \
                -directory $directory -ms $compile_ms] output]
        } else {
            set text [expr {[file exists $rules] ? [lc::text::read_file $rules] : ""}]
        }
        return [lsort -unique [concat $sources [lsearch -all -inline -not -exact [files_in_rules $text $directory] \
            $program]]]
    }

    # The files that a compiler in DIRECTORY names in the TEXT of its rules for make.
    proc files_in_rules {text directory} {
        lmap word [regexp -all -inline {(?:\\[ #]|[^\s\\])+} [regsub -all -line {^(?:\\ |[^\s:])* ?:} $text ""]] {
            set path [file normalize [file join $directory [regsub {^~} [string map {{\ } " " {\#} # $$ $} $word] ./~]]]
            expr {[file isfile $path] ? $path : [continue]}
        }
    }

    # Runs the preprocessor over SOURCE, as the build of SPEC does: a dictionary of status and output.
    proc preprocess {board toolchain spec source} {
        set folder [file dirname [dict get $spec source]]
        set alone [dict replace $spec source $source sources {}]
        return [lc::process::run [concat [command $board $toolchain $alone "" $folder] -E] -directory $folder]
    }

    # Those of SPOTS whose lines the preprocessor removes when it builds SPEC.
    proc removed_lines {board toolchain spec spots} {
        set folder [file dirname [dict get $spec source]]
        set sources [lc::filter file [list [dict get $spec source] {*}[dict get $spec sources]] {
            [lc::language::of $file] ne ""
        }]
        set files [lsort -unique [lmap spot $spots {lindex $spot 0}]]
        set answers [lmap source $sources {preprocess $board $toolchain $spec $source}]
        if {[lsearch -not -exact [lc::pluck status $answers] 0] >= 0} {
            return
        }
        set file ""
        # flang puts a mark's file before its line, and leaves the file out if it stays the same.
        set output [regsub -all -line {^#line (".*") (\d+)$} [join [lc::pluck output $answers] \n] {# \2 \1}]
        foreach text [split $output \n] {
            if {[string index $text 0] eq "#" && [regexp {^#(?:line)? (\d+)(?: "(.*)"|$)} $text - line name]} {
                if {$name ne ""} {
                    set is_wanted [llength [lc::spot::namesakes $name $files]]
                    set file [expr {$is_wanted ? [file normalize [file join $folder $name]] : ""}]
                    set was_read($file) 1
                }
            } elseif {$file ne ""} {
                if {![string is space $text]} {
                    set kept([list $file $line]) 1
                }
                incr line
            }
        }
        # Fortran's own INCLUDE is no matter for the preprocessor.
        return [lc::filter spot $spots {[info exists was_read([lindex $spot 0])] && ![info exists kept($spot)]}]
    }

    # The program of lib/smallest in TOOLCHAIN's language whose name matches PATTERN, if there is one.
    proc smallest {toolchain pattern} {
        set folder [file join $::lc::root lib smallest [regsub {^c$} [dict get $toolchain language] ""]]
        return [lindex [glob -nocomplain -directory $folder $pattern] 0]
    }

    # What to build for the smallest program of MODEL, if TOOLCHAIN's language has one.
    proc smallest_spec {toolchain model} {
        if {[set source [smallest $toolchain "{,with_}$model.*"]] ne ""} {
            return [dict create source $source likely_inputs [list $source] flags {} level "" model $model \
                sources [lc::get [dict get [lc::directives::outline $source] options] -sources]]
        }
    }

    # A compiler that cannot build even the model's smallest program lacks a part, which is a
    # reason to skip and not a fault of the test.
    proc RequireModel {board toolchain spec program} {
        variable compile_ms
        set model [dict get $spec model]
        if {[set trial [smallest_spec $toolchain $model]] eq ""} {
            return
        }
        set trial [dict merge $spec $trial [dict filter $spec key level]]
        set answer [lc::process::run [command $board $toolchain $trial $program.trial] \
            -directory [file dirname [dict get $trial source]] -ms $compile_ms]
        file delete $program.trial
        if {[dict get $answer status] ne "0"} {
            set lines [split [string trim [dict get $answer output]] \n]
            set cause [lindex [concat [lsearch -all -inline -regexp $lines {error|fatal}] $lines] 0]
            lc::skip "[dict get $toolchain name] cannot build $model programs here:\
                [lc::text::shorten $cause 160]"
        }
    }
}
