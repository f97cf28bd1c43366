# Writes a finding as a folder that needs nothing of the audited project: a test, its data, and finding.json.

namespace eval lc::audit::standalone {
    # A larger data file is linked to, and not copied.
    variable most_bytes 64000000

    # Writes the test for SUSPECT into FINDING, and returns its main file.  PROGRAM has the `files` to copy, the
    # `sources`, the compiler's `options`, the `tools`, and `settings`: more directives, each with its words.  It starts
    # in `folder`, with `arguments` and `input`, and reads `data`.  If it `stays`, it must start in that very folder.
    proc write {finding program site suspect} {
        dict with program {}
        set base [lc::audit::copies::common_folder [concat $files $data \
            [expr {[llength $data] ? [list $folder/x] : {}}]]]
        set copies [lc::audit::copies::make $files $base $finding \
            [list [dict get $site file] [list [Insertion $site $suspect]]]]
        foreach copy [dict values $copies] {
            Silence $copy
        }
        set others [lassign $sources main]
        set main [dict get $copies $main]
        set kept [lmap file $data {Keep $file [lc::audit::copies::place $base $finding $file]}]
        if {[llength $data]} {
            file mkdir [set start [lc::audit::copies::place $base $finding $folder]]
            lappend settings folder [list [relative $start $main]]
            set arguments [lmap word $arguments {
                expr {$word in $data ? [relative [lc::audit::copies::place $base $finding $word] $start/x] : $word}
            }]
        } elseif {$stays} {
            lappend settings folder [list $folder]
        }
        if {$input ne ""} {
            file copy -force $input [file dirname $main]
            lappend settings input [list [file tail $input]]
        }
        if {[lc::audit::findings::is_unheld $suspect]} {
            lappend settings allow unavailable
        }
        set others [lmap other $others {
            expr {[dict exists $copies $other] ? [relative [dict get $copies $other] $main] : $other}
        }]
        Append $main [list flags [Flags $options $base $finding $main] sources $others args $arguments {*}$settings]
        foreach copy [dict values $copies] {
            lc::audit::copies::write_bytes $copy [string map {\0 lc-} [lc::audit::copies::read_bytes $copy]]
        }
        lc::text::write_file [file join $finding finding.json] [lc::text::json \
            {format number compiler strings debugger strings data strings} [dict create format 1 \
                test [string range $main [string length $finding]+1 end] {*}$tools data \
                [lmap file $kept {relative $file $finding/x}]]]\n
        return $main
    }

    # The user's files that the compilers of UNITS read.  libclang has not read those that are not audited.
    proc files_of {units} {
        set units [lc::filter unit $units {[lc::language::is_c [dict get $unit source]]}]
        set answers [lc::process::run_all [lmap unit $units {
            set options [lc::flags::words [lc::flags::without [dict get $unit options] ""]]
            list [list env {*}[dict get $unit environment] {*}[dict get $unit command] {*}$options -w -MM \
                [dict get $unit source]] \
                -directory [dict get $unit folder]
        }] list]
        concat [lc::pluck source $units] {*}[lmap unit $units answer $answers {
            lc::filter file [lc::build::files_in_rules [dict get $answer output] [dict get $unit folder]] {
                [dict get $answer status] eq "0" && ![lc::flags::is_toolchains $file]
            }
        }]
    }

    proc Keep {file copy} {
        variable most_bytes
        file mkdir [file dirname $copy]
        if {![file exists $copy] && [file size $file] > $most_bytes} {
            file link -symbolic $copy $file
        } elseif {![file exists $copy]} {
            file copy [lc::real_path $file] $copy
        }
        return $copy
    }

    # OPTIONS as words, with the paths that have been copied from BASE to FINDING counting from MAIN.
    proc Flags {options base finding main} {
        return [lc::flags::words [lmap option $options {
            lassign $option name path
            set is_read [expr {[string match /* $path] && $name ne "-L"}]
            set own [expr {$is_read ? [lc::audit::copies::place $base $finding $path] : ""}]
            expr {$own ne "" && [file exists $own] ? [list $name [relative $own $main]] : $option}
        }]]
    }

    # Adds a directive to MAIN for each of SETTINGS that has words.
    proc Append {main settings} {
        set text "\n"
        foreach {name words} $settings {
            if {[llength $words]} {
                append text "// lc-$name: [lc::text::shell_line $words]\n"
            }
        }
        lc::audit::copies::write_bytes $main [lc::audit::copies::read_bytes $main][encoding convertto utf-8 $text]
    }

    # Where the directives go, and their text.  They go at the end of the line, or before the statement if the line has
    # a comment, a backslash or a raw string.  A NUL stands in for "lc-" until Silence has run.
    proc Insertion {site suspect} {
        set comments [lmap {name text} [lc::audit::findings::directives $site $suspect] {
            string cat "/* \0$name" [expr {$text eq "" ? "" : ": $text"}] " */"
        }]
        set offset [dict get $site offset]
        regexp {^[^\r\n]*} [string range [lc::audit::copies::read_bytes [dict get $site file]] $offset end] rest
        if {[regexp {/[*/]|\\|R"} $rest]} {
            return [list $offset "[join $comments] "]
        }
        return [list [expr {$offset + [string length $rest]}] "  [join $comments]"]
    }

    # Turns the directives that the user's file already has into ordinary comments, so that the test checks only the
    # finding.
    proc Silence {path} {
        set directive "(/\[/*\]\[/*!<\\s\]*|\n\[\\s*\]*)lc-([join [lc::directives::known_names] |])\\M"
        set bytes [lc::audit::copies::read_bytes $path]
        lc::audit::copies::write_bytes $path [regsub -all -nocase $directive $bytes {\1\2}]
    }

    # PATH as it is named from the folder of FILE.
    proc relative {path file} {
        set base [lc::audit::copies::common_folder [list [file join $path x] $file]]
        set climbs [expr {[llength [file split $file]] - [llength [file split $base]] - 1}]
        return [lc::audit::copies::place $base [file join . {*}[lrepeat $climbs ..]] $path]
    }
}
