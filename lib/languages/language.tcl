# What the kit needs to know of a source language.  A language is an object in the namespace
# lc::languages with the methods below; c.tcl is one.  lc::Language has defaults for some.
#
#   extensions                 the endings of its files, each with the name of the dialect
#   built_as                   the `language` of the toolchains that build its programs
#   comment_start              what a comment starts with
#   included_language          the language of a file that it includes, where the ending does not tell
#   scan_lines LINES           three lists with an entry for each line: text, code (with comments and
#                              literals blanked) and comments (the texts of that line's comments)
#   next_code_lines SCANNED    for each line, the first one from it on where a program can stop, or 0
#   continued_lines SCANNED    by line, all the lines of its statement, where a compiler may give the code to any
#   closing_lines SCANNED LINE the lines that do nothing but end a block in which LINE lies
#   models PATH SCANNED IS_MAIN  the programming models that a file uses: kokkos, simt, offload, openacc,
#                              openmp, numba, triton and cupy
#   may_use_model TEXT         whether an included file is worth scanning for those
#   witness_sites PATH SCANNED each witness: its first and last line, the line that it speaks for,
#                              and its expressions
#   macro_uses SCANNED NAME    by line, the first word of the argument of each use of the kit's macro
#   includes TEXT ALWAYS       the names of the files that the source TEXT includes, or ALWAYS includes
#   parse_value TEXT           a printed value as {number TEXT}, {braces NAMES-AND-VALUES}, {chars BYTES TRAITS},
#                              {pointer ADDRESS BYTES TRAITS}, {missing KIND-OF-FAILURE} or {word TEXT}.  Braces may
#                              end with any-case, for their names.  TRAITS is a dictionary of what is known: the
#                              `bits` of an element, is_signed, is_padded (with blanks), and is_whole (no last NUL
#                              is left out).  An adapter makes {both VALUE VALUE} of two readings that differ
#   untyped_parts EXPRESSION VALUE   the expressions of those parts of a value that only a type explains.
#                              One that starts with "=" asks for the value of its rest, and not for a type
#   with_types EXPRESSION VALUE TYPES  the value with TYPES, the printed types of those parts, put in: as
#                              {number TEXT float|double|signed|unsigned} and {enumerator NUMBER TEXT}
#   type_name TEXT             a type in one spelling, whichever compiler and debugger spelt it
#   variables_in EXPRESSION    the plain names in it, which may be variables
#   access_path EXPRESSION     if it only names a part of a variable: the variable, then each member's name
#                              or element's number, from 0
#   variable_name TEXT         a variable's name in one spelling
#   is_made_up NAME            whether a variable of that name is the compiler's own
#   function_name TEXT         a function's name as a test writes it: with no parameters or types

namespace eval lc::languages {}

oo::class create lc::Language {
    method built_as {} {
        return c
    }

    method comment_start {} {
        return //
    }

    method included_language {} {
        return c
    }

    method may_use_model {text} {
        return 1
    }

    method variable_name {text} {
        return $text
    }

    method macro_uses {scanned macro} {}

    method continued_lines {scanned} {}
}

namespace eval lc::language {
    variable most_bytes 4000000

    proc define {name methods} {
        oo::objdefine [lc::Language create ::lc::languages::$name] $methods
    }

    # By file ending, the language and its dialect.
    proc extensions {} {
        set all {}
        foreach language [info commands ::lc::languages::*] {
            dict for {extension dialect} [$language extensions] {
                dict set all $extension [list $language $dialect]
            }
        }
        return $all
    }

    # The language of the file at PATH, or else the one called OTHERWISE, or else nothing.
    proc of {path {otherwise ""}} {
        return [lindex [concat [Lookup $path] [info commands ::lc::languages::$otherwise]] 0]
    }

    proc is_c {path} {
        return [expr {[of $path] eq "::lc::languages::c"}]
    }

    proc require_source {path} {
        if {[of $path] eq ""} {
            set expected "expected a source file: [join [dict keys [extensions]] {, }]"
            lc::bad_input [expr {[file exists $path] ? $expected : "there is no such file or folder"}] [list file $path]
        }
    }

    # Refuses the file at PATH if it is in another of the kit's languages than C, which is all that WHAT takes.
    proc require_c {what path} {
        if {[of $path] ne "" && ![is_c $path]} {
            lc::bad_input "$what takes C, C++, CUDA and HIP, but not [string totitle [dialect $path]]" [list file $path]
        }
    }

    proc dialect {path} {
        return [lindex [Lookup $path] 1]
    }

    proc Lookup {path} {
        set extension [file extension $path]
        return [lc::get [extensions] $extension [lc::get [extensions] [string tolower $extension]]]
    }

    # The file at PATH as LANGUAGE's scan_lines gives it.
    proc scan_file {language path} {
        variable most_bytes
        set where [dict create file $path]
        if {![file isfile $path] || ![file readable $path]} {
            lc::bad_input "cannot read the file" $where
        }
        if {[file size $path] > $most_bytes} {
            lc::bad_input "a source file may have at most $most_bytes bytes" $where
        }
        set text [lc::text::read_file $path]
        if {[string first \0 $text] >= 0} {
            lc::bad_input "the file holds NUL bytes; if it is UTF-16, save it as UTF-8" $where
        }
        try {
            return [$language scan_lines [split $text \n]]
        } trap {LANECHECK BAD_INPUT} {message options} {
            lc::bad_input $message [dict merge $where [lindex [dict get $options -errorcode] 2]]
        }
    }
}
