# Puts a source and its headers into one text, with the branches that the preprocessor takes.
#
# A row is a line of that text: its file, its number there, and its text.  CALL is the program's build, as
# lc::flags::call describes one.

lc::need audit/project/project.tcl

namespace eval lc::reduce::one_file {
    # The rows of SOURCE with those of the HEADERS that it includes.  The command READ gives the lines of a file.
    proc rows {call source headers read} {
        if {![lc::language::is_c $source]} {
            return [ByName $source $headers $read]
        }
        set entered [Entered [Preprocessed $call $source $source] [dict get $call folder] $source]
        set seen [lmap file [Files $entered] {lc::real_path $file}]
        return [WithoutDeadBranches $call $source [Expanded $source $entered $seen $headers $read]]
    }

    proc rows_of {file read} {
        lmap text [{*}$read $file] {list $file [incr number] $text}
    }

    # The lines of FILE, a part of the program of the source MAIN, without the comments that match PATTERN.
    proc without_comments {main pattern file} {
        set text [lc::text::read_file $file]
        set tokens {R"\((?:[^)]|\)+[^)"])*\)+"|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'}
        set comments {//[^\n]*|/\*(?:[^*]|\*+[^*/])*\*+/}
        set language [[lc::language::of $file [[lc::language::of $main c] included_language]] built_as]
        if {$language eq "python"} {
            set tokens "\"\"\"(?:\[^\"\]|\"(?!\"\"))*\"\"\"|'''(?:\[^'\]|'(?!''))*'''|$tokens|'\[^'\\n\]*'"
            set comments {#[^\n]*}
        } elseif {$language eq "fortran"} {
            lassign {{"[^"\n]*"|'[^'\n]*'|[!cC*]\$[^\n]*} {![^\n]*}} tokens comments
            if {[regexp -nocase {\.(?:f|for|f77)$} $file]} {
                append comments {|(?:^|\n)[cC*](?!\$)[^\n]*}
            }
        }
        lassign {"" 0} kept done
        foreach span [regexp -all -inline -indices "$tokens|$comments" $text] {
            set token [string range $text {*}$span]
            if {![regexp "^(?:$tokens)" $token] && [regexp -nocase $pattern $token]} {
                append kept [string range $text $done [lindex $span 0]-1] [regsub -all {[^\n]} $token ""] " "
                set done [expr {[lindex $span 1] + 1}]
            }
        }
        lmap line [split $kept[string range $text $done end] \n] {string trimright $line}
    }

    # What the preprocessor makes of FILE, in the place of SOURCE.
    proc Preprocessed {call source file} {
        set alone [lc::audit::project::alone $call $source]
        set options [lmap option [dict get $alone options] {
            expr {[lindex $option 0] eq "" ? [list "" $file] : $option}
        }]
        set answer [lc::process::run [list {*}[dict get $call command] {*}[lc::flags::words $options] -w -E] \
            -directory [dict get $call folder] -ms $::lc::build::compile_ms]
        if {[dict get $answer status] ne "0"} {
            lc::cannot_test "cannot preprocess $source: [lc::text::shorten [dict get $answer output]]"
        }
        return [dict get $answer output]
    }

    # By the line of each #include of SOURCE, the file that it has entered and the same for that.  The marks in the
    # preprocessor's OUTPUT tell.  What the command line includes has lines up to 0.
    proc Entered {output folder source} {
        set open [list [list $source {}]]
        set forced -1000
        foreach {- line name flag} [regexp -all -inline -line {^# (\d+) "(.*)" ([12])} $output] {
            if {$flag == 1} {
                lappend open [list [lc::flags::absolute [string map {\\\\ \\ \\\" \"} $name] $folder] {}]
            } elseif {[llength $open] > 1} {
                lassign [lindex $open end] file inner
                set open [lrange $open 0 end-1]
                set outer [lindex $open end 1]
                if {[string match <* [file tail $file]]} {
                    set outer [dict merge $outer $inner]
                } else {
                    set key [expr {[string match <* $name] ? [incr forced] : $line - 1}]
                    dict set outer $key [lc::get $outer $key [list $file $inner]]
                }
                lset open end 1 $outer
            }
        }
        return [lindex $open 0 1]
    }

    proc Files {entered} {
        concat {*}[lmap entry [dict values $entered] {list [lindex $entry 0] {*}[Files [lindex $entry 1]]}]
    }

    # nvcc preprocesses only for the GPU, so a header that is not among those SEEN may still be one for the host.
    proc Expanded {file entered seen headers read} {
        set real [lmap header $headers {lc::real_path $header}]
        set rows {}
        set forced [lmap line [lc::filter line [dict keys $entered] {$line < 0}] {list $file $line ""}]
        foreach row [concat $forced [rows_of $file $read]] {
            lassign $row - line text
            lassign [lc::get $entered $line] inner within
            set named [Named $text $headers]
            if {$inner eq "" && [llength $named] && 1 ni [lmap own $named {expr {[lc::real_path $own] in $seen}}]} {
                lappend seen [lc::real_path [set inner [lindex $named 0]]]
            }
            if {$inner ne "" && [set index [lsearch -exact $real [lc::real_path $inner]]] >= 0} {
                lappend rows {*}[Expanded [lindex $headers $index] $within $seen $headers $read]
            } elseif {$inner ne "" || !([llength $named] || [regexp {^\s*#\s*pragma\s+once} $text])} {
                lappend rows $row
            }
        }
        return $rows
    }

    # Those of HEADERS that the line TEXT may include.
    proc Named {text headers} {
        if {[regexp {^\s*#\s*include\s*[<"](?:\.\.?/)*([^>"]+)} $text - name]} {
            return [lc::filter header $headers {[string range $header end-[string length $name] end] eq "/$name"}]
        }
    }

    # Fortran's own INCLUDE is no matter for the preprocessor.
    proc ByName {file headers read} {
        concat {*}[lmap row [rows_of $file $read] {
            set own {}
            if {[regexp -nocase {^\s*#?\s*include\s*['"<](.*)['">]} [lindex $row 2] - name]} {
                set own [lc::spot::namesakes [file tail $name] $headers]
            }
            expr {
                [llength $own] ? [ByName [lindex $own 0] \
                    [lsearch -all -inline -not -exact $headers [lindex $own 0]] $read] : [list $row]
            }
        }]
    }

    # ROWS without their conditionals.  One that tells a GPU's code from the host's stays, as both are compiled.
    proc WithoutDeadBranches {call source rows} {
        set rows [Joined $rows]
        set opening {^\s*#\s*(if|ifn?def|elif|else)\M}
        set index -1
        set marked [lmap row $rows {
            incr index
            expr {[regexp $opening [lindex $row 2]] ? "[lindex $row 2]\nlanecheck_branch_$index" : [lindex $row 2]}
        }]
        set folder [lc::process::temporary_folder]
        try {
            lc::text::write_file [set file [file join $folder [file tail $source]]] [join $marked \n]\n
            set alone [dict replace $call options [lc::flags::without [dict get $call options] -include]]
            set taken [regexp -all -inline {lanecheck_branch_\d+} [Preprocessed $alone $source $file]]
        } finally {
            lc::process::release $folder
        }
        set sided [SidedConditionals $rows]
        lassign {{} {} -1} kept open index
        foreach row $rows {
            incr index
            set word [lindex [regexp -inline {^\s*#\s*(if|ifn?def|elif|else|endif)\M} [lindex $row 2]] 1]
            set stays [expr {"stays" in $open && "dead" ni $open}]
            if {[string match if* $word]} {
                lappend open [expr {$stays || [dict exists $sided $index] ? "stays" : ""}]
            }
            if {$word ni {"" endif} && [lindex $open end] ne "stays"} {
                lset open end [expr {"lanecheck_branch_$index" in $taken ? "taken" : "dead"}]
            }
            if {"dead" ni $open && ($word eq "" || [lindex $open end] eq "stays")} {
                lappend kept $row
            }
            set open [expr {$word eq "endif" ? [lrange $open 0 end-1] : $open}]
        }
        return $kept
    }

    # As keys, the index of each #if among ROWS that may choose one branch for a GPU and another for the host.  It asks
    # for a compiler's own macro, or for one that depends on such a macro.
    proc SidedConditionals {rows} {
        lassign {{} {} {} -1} sided macros open index
        foreach row $rows {
            incr index
            if {![regexp {^\s*#\s*(if|elif|endif|define|undef)\w*(.*)} [lindex $row 2] - word rest]} {
                continue
            }
            set names [regexp -all -inline {\w+} $rest]
            set asks [llength [lc::filter name $names {
                [dict exists $macros $name] || [regexp {__CUDA_ARCH|DEVICE_COMPILE|__NVPTX|__AMDGCN} $name]
            }]]
            lappend open {*}[expr {$word eq "if" ? $index : {}}]
            if {$word eq "endif"} {
                set open [lrange $open 0 end-1]
            } elseif {$word in {if elif} && $asks} {
                dict set sided [lindex $open end] ""
            } elseif {$word in {define undef} && ($asks || 1 in [lmap start $open {dict exists $sided $start}])} {
                dict set macros [lindex $names 0] ""
            }
        }
        return $sided
    }

    # ROWS with each line of the preprocessor's in one piece.
    proc Joined {rows} {
        set joined {}
        foreach row $rows {
            if {[regexp {^(\s*#.*)\\$} [lindex $joined end 2] - start]} {
                lset joined end 2 "[string trimright $start] [string trimleft [lindex $row 2]]"
            } else {
                lappend joined $row
            }
        }
        return $joined
    }
}
