# Puts an exported script together: its head, the procedures of templates/ that it uses, and its checks.  All of
# a user's text goes through `word`, `pattern_word` or `Comment`, so it stays text.

namespace eval lc::export {
    # Whether the script's expectations hold for one width of wave only.
    variable needs_width 0

    # TEXT as a Tcl word in quotes.  A tab would ask GDB to complete the line.
    proc word {text} {
        set word ""
        foreach character [split [regsub -all {[][\\"$\{\}]} [string map {\t " "} $text] {\\&}] ""] {
            append word [expr {[regexp {[ -~]} $character] ? $character : [format {\u%04x} [scan $character %c]]}]
        }
        return \"$word\"
    }

    # PATTERN, in which every brace has a backslash, as a Tcl word.
    proc pattern_word {pattern} {
        return [expr {[regexp {[][\\"$]} $pattern] ? "\{$pattern\}" : "\"$pattern\""}]
    }

    # The lines of a command of WORDS, which are Tcl already.
    proc command {args} {
        set lines [list [lindex $args 0]]
        foreach word [lrange $args 1 end] {
            if {[string length "[lindex $lines end] $word"] <= 64} {
                lset lines end "[lindex $lines end] $word"
            } else {
                lset lines end "[lindex $lines end] \\"
                lappend lines "    $word"
            }
        }
        return $lines
    }

    # The lines of HEAD with the result of a command as its last word.
    proc bracketed {head procedure args} {
        set lines [command "$head \[$procedure" {*}$args]
        return [lreplace $lines end end "[lindex $lines end]\]"]
    }

    proc block {head body} {
        return [list "$head \{" {*}[lmap line $body {regsub {^.} $line {    &}}] \}]
    }

    proc prefixed {prefix body} {
        return [expr {[llength $body] ? [block "with_test_prefix [word $prefix]" $body] : {}}]
    }

    proc trimmed {body} {
        return [lrange $body [expr {[lindex $body 0] eq ""}] end]
    }

    proc Comment {text {indent ""}} {
        set lines [list #]
        foreach word [regexp -all -inline {\S+} [regsub -all {[^ -~]|\\$} $text ?]] {
            if {[string length "[lindex $lines end] $word"] > 76 && [lindex $lines end] ne "#"} {
                lappend lines #$indent
            }
            lset lines end "[lindex $lines end] [regsub {\\$} $word {\\?}]"
        }
        return $lines
    }

    # The text of the script whose checks are the lines BODY.
    proc script {body} {
        variable needs_width
        set start [StartProcedure]
        set build [Build]
        if {[dialect] eq "hip"} {
            set guard [block "if \{ !\[has_waves_of [width]\] \}" return]
            set body [list "" {*}[block with_rocm_gpu_lock \
                [trimmed [concat [expr {$needs_width ? $guard : {}}] $body]]]]
        }
        set procedures [Procedures [join [concat $start $body] \n]]
        if {[string match *may_be_unavailable* $procedures]} {
            lappend build "" "# Whether the compiler may have dropped a value." \
                "set may_be_unavailable [allows unavailable]"
        }
        set text [join [list {*}[Head] "" {*}$build "" {*}$start {*}$procedures {*}$body] \n]\n
        # GDB's files have a tab for every eight spaces of an indent.
        while {[regsub -all -line {^(\t*) {8}} $text "\\1\t" text]} {}
        return $text
    }

    proc Head {} {
        variable copy_names
        variable board
        variable results
        variable left_out
        set lines [Comment "Check what GDB shows at the marked lines of [lindex $copy_names 1].  The expected values\
            follow from the program, and none was taken from a debugger."]
        set failed [lc::filter check $results {[dict get $check status] in {FAIL KFAIL} && ![lc::get $check follows 0]}]
        if {[llength $failed]} {
            set tools [lmap key {debugger compiler} {
                string cat [dict get $board $key name] " " [dict get $board $key version]
            }]
            lappend lines # {*}[Comment "With [join $tools { and }], this went wrong:"]
        }
        foreach check [lrange $failed 0 4] {
            lappend lines {*}[Comment "- [regsub {^[^:]*: } [dict get $check name] {}]: [lc::get $check message]" "  "]
        }
        if {[llength $left_out]} {
            lappend lines # "# Not checked here:"
        }
        foreach {what why} $left_out {
            lappend lines {*}[Comment "- $what: $why" "  "]
        }
        return $lines
    }

    # The procedure with which each run starts.
    proc StartProcedure {} {
        set options [plan options]
        set body [list {clean_restart $::testfile}]
        set commands {"set print elements unlimited" "set print repeats unlimited"}
        # The program's own output could be taken for GDB's, or fill Expect's buffer.
        lappend commands [join [list "set args" {*}[lmap word [lc::get $options -args] {
            lc::text::shell_line [list $word]
        }] {*}[expr {
            [dict exists $options -input] ? [list < \
                [lc::text::shell_line [list [dict get $options -input]]]] : {}
        }] "> /dev/null"]]
        if {[dict exists $options -folder]} {
            lappend commands "set cwd [dict get $options -folder]"
        }
        foreach assignment [concat [lc::get $options -env] [lc::text::words [lc::setting DEBUGGEE_ENV]]] {
            lappend commands "set environment $assignment"
        }
        set titles {}
        foreach text $commands {
            lappend body {*}[command gdb_test_no_output [word $text] {*}[own_title $text titles]]
        }
        set words [lc::get $options -args]
        foreach {text -} [plan setup] {
            lappend body {*}[command check_output [word $text] {""} {""} [word [title $text titles]]]
            lappend words {*}[regexp -all -inline {\S+} $text]
        }
        foreach file $words {
            if {[file isfile [file join [file dirname [sources main]] ./$file]]} {
                leave_out "the file $file" "it is no source, so put it where the test can find it"
            }
        }
        return [list "# Start GDB anew, with the program loaded." "" {*}[block "proc start_gdb \{\}" $body]]
    }

    # The lines that build the program, or end the test where it cannot run.
    proc Build {} {
        variable name
        variable copy_names
        set paths [list [sources main] {*}[lc::get [plan options] -sources]]
        set endings [lmap path $paths {string range [dict get $copy_names $path] [string length $name] end}]
        set variables [lmap path $paths {string cat {$srcfile} [regsub {^1$} [incr number] ""]}]
        set lines [list {*}[Template native] "" "standard_testfile[expr {$endings eq ".c" ? "" : " $endings"}]" ""]
        set flags [Flags]
        if {[dialect] eq "cuda"} {
            return [concat [Template cuda-start] [list ""] $lines \
                [bracketed "set flags" list -std=c++17 -g -G {*}[lmap flag $flags {word $flag}]] \
                [block "if \{ !\[build_cuda_executable \$flags [join $variables]\] \}" return]]
        }
        set options [concat debug nowarnings [lc::get {hip hip} [dialect]] [lmap flag $flags {
            # DejaGnu reads its command line as a Tcl list.
            word [expr {[regexp {^-(?:[lL]|Wl,)} $flag] ? "libs" : "additional_flags"}]=[list $flag]
        }]]
        # A gcc with an offload compiler would also build for a GPU, and run the regions there.
        set on_host {}
        if {[dialect] eq "host" && ("-fopenmp" in $flags || "-fopenacc" in $flags)} {
            set on_host [block {if { [test_compiler_info "gcc-*"] }} \
                [list "lappend options additional_flags=-foffload=disable"]]
        }
        set languages [lmap ending $endings {expr {[dialect] eq "host" && ![string match *.c $ending] ? "c++" : ""}}]
        if {[llength [lsort -unique $languages]] == 1} {
            lappend lines {*}[bracketed "set options" list {*}$options {*}[lindex $languages 0]] {*}$on_host
            set files [expr {[llength $variables] == 1 ? {$srcfile} : "\[list [join $variables]\]"}]
            set call "build_executable \"failed to prepare\" \$testfile $files \$options"
        } else {
            lappend lines {*}[bracketed "set options" list {*}$options] {*}$on_host \
                {set cxx_options [concat $options c++]}
            set call "build_executable_from_specs \"failed to prepare\" \$testfile \$cxx_options"
            foreach variable $variables language $languages {
                append call " $variable " [expr {$language eq "" ? {$options} : {$cxx_options}}]
            }
        }
        return [concat [expr {[dialect] eq "hip" ? [list {*}[Template hip-start] ""] : {}}] $lines \
            [block "if \{ \[$call\] \}" return]]
    }

    # The compiler's flags.  The program's own headers lie beside it now, so their folders are dropped.
    proc Flags {} {
        variable model
        variable copy_names
        set flags [lc::get {openmp -fopenmp offload -fopenmp openacc -fopenacc} $model]
        set has_witness [dict size [dict filter $copy_names key */lanecheck/witness.h]]
        if {[dialect] eq "cuda" && [regexp {pragma\s+omp} [code]]} {
            lappend flags -Xcompiler -fopenmp
        } elseif {[dialect] eq "hip" || ([dialect] eq "host" && $has_witness)} {
            lappend flags -std=c++17
        }
        if {[is_optimized]} {
            lappend flags {*}[lc::get {cuda -dopt=on} [dialect]] [plan options -optimize]
        }
        set own [regsub -all -line {^(-I|-iquote|-isystem|-idirafter)\n} [join [plan options -flags] \n] {\1}]
        foreach flag [split $own \n] {
            if {[regexp {^-(?:I|iquote|isystem|idirafter)(.+)} $flag - folder] && ![is_installed $folder/]} {
                continue
            }
            if {[regexp {^(?:-include|-imacros|-L[^/]|@)|^[^-].*\.(?:a|o|so)$} $flag]} {
                leave_out "the file of the flag $flag" "it is not copied, so put it where the test can find it"
            }
            lappend flags {*}[expr {$flag in $flags && [string match -fopen* $flag] ? {} : [list $flag]}]
        }
        return $flags
    }

    proc Template {name} {
        return [split [string trim [lc::text::read_file [file join $::lc::root lib export templates $name.exp]]] \n]
    }

    # The lines of those of the templates' procedures that TEXT needs.  A dialect's own replace the common ones.
    proc Procedures {text} {
        set all {}
        foreach template [list stops values frames {*}[lc::get {cuda cuda hip hip} [dialect]]] {
            set chunk {}
            foreach line [Template $template] {
                lappend chunk $line
                if {$line eq "\}"} {
                    regexp -line {^proc (\w+)} [join $chunk \n] - name
                    dict set all $name [trimmed $chunk]
                    set chunk {}
                }
            }
        }
        if {[dialect] ne "host" && ![has_flat_launch]} {
            dict set all thread_condition [dict get $all thread_condition_in_3d]
        }
        set used {}
        while {1} {
            set words [regexp -all -inline {\w+} [regsub -all -line {^(?:\s*#|proc ).*|\$\w+} $text ""]]
            set more [lc::filter name [dict keys $all] {$name in $words && $name ni $used}]
            if {![llength $more]} {
                break
            }
            lappend used {*}$more
            set text [join [concat {*}[lmap name $more {dict get $all $name}]] \n]
        }
        set lines [concat {*}[lmap {name lines} $all {expr {$name in $used ? [list "" {*}$lines] : {}}}]]
        return [lmap line $lines {string map {thread_condition_in_3d thread_condition} $line}]
    }
}
