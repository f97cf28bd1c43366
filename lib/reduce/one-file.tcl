# Puts a source and its headers into one text, with the branches that the preprocessor takes.
#
# A row is a line of that text: its file, its number there, and its text.  CALL is the program's build, as
# lc::flags::call describes one.

namespace eval lc::reduce::one_file {
    # The rows of SOURCE with those of the HEADERS that it includes.  The command READ gives the lines of a file.
    proc rows {call source headers read} {
        if {![lc::language::is_c $source]} {
            return [ByName $source $headers $read]
        }
        set entered [Entered [Preprocessed $call $source $source] [dict get $call folder] $source]
        return [WithoutDeadBranches $call $source [Expanded $source $entered $headers $read]]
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

    proc Expanded {file entered headers read} {
        set real [lmap header $headers {lc::real_path $header}]
        set rows {}
        set forced [lmap line [lc::filter line [dict keys $entered] {$line < 0}] {list $file $line ""}]
        foreach row [concat $forced [rows_of $file $read]] {
            lassign $row - line text
            lassign [lc::get $entered $line] inner within
            if {$inner ne "" && [set index [lsearch -exact $real [lc::real_path $inner]]] >= 0} {
                lappend rows {*}[Expanded [lindex $headers $index] $within $headers $read]
            } elseif {$inner ne "" || ![IsSpent $text $headers]} {
                lappend rows $row
            }
        }
        return $rows
    }

    # Whether TEXT means nothing once the HEADERS are in their place.
    proc IsSpent {text headers} {
        if {[regexp {^\s*#\s*include\s*[<"](?:\.\.?/)*([^>"]+)} $text - name]} {
            return [llength [lc::filter header $headers {[string range $header end-[string length $name] end] eq \
                "/$name"}]]
        }
        return [regexp {^\s*#\s*pragma\s+once} $text]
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
        lassign {{} {} -1} kept open index
        foreach row $rows {
            incr index
            set word [lindex [regexp -inline {^\s*#\s*(if|ifn?def|elif|else|endif)\M} [lindex $row 2]] 1]
            set stays [expr {"stays" in $open && "dead" ni $open}]
            if {[string match if* $word]} {
                lappend open [expr {
                    $stays || [regexp {__CUDA_ARCH|DEVICE_COMPILE|__NVPTX|__AMDGCN} $row]
                    ? "stays" : ""
                }]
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
