# Where the files of one session go in a bundle, and how paths are rewritten to match.

oo::class create lc::Bundle {
    # `inputs` are the files that the program is built from or needs, and `top` is the folder that becomes src/.
    # In the bundle, the main source is built and run in `source_folder`, and `program` is the program or the core.
    variable results run_folder session board headers inputs top source_folder program home_folders

    # RESULTS are those of the run in FOLDER.  The program reads the files in DATA.
    constructor {own_results folder session_id data} {
        lassign [list $own_results $folder] results run_folder
        set session [my Find [dict get $results sessions] id $session_id]
        set board [my Find [dict get $results boards] name [dict get $session board]]
        if {![dict exists $board debugger command]} {
            lc::bad_input "the results name no debugger for board [dict get $session board]"
        }
        if {[dict get $session program] eq ""} {
            lc::bad_input "board [dict get $board name] built no program for this failure: bundle it from a live board"
        }
        set headers [dict get $results kit]/include
        set home_folders [lc::privacy::home_folders]
        my LayOut $data
    }

    method Find {items key value} {
        return [lindex [lc::filter item $items {[lc::get $item $key] eq $value}] 0]
    }

    method LayOut {data} {
        set top [file dirname [dict get $session source]]
        if {[lc::get $session input] ne ""} {
            lappend data [dict get $session input]
        }
        foreach word [expr {[lc::get $session folder] eq "" ? {} : [dict get $session arguments]}] {
            set path [lc::flags::absolute $word [dict get $session folder]]
            lappend data {*}[expr {![string match /* $word] && [file isfile $path] ? [list $path] : {}}]
        }
        set inputs [lsort -unique [concat $data [dict get $session inputs] [dict get $session test_files] \
            [my NamedFiles [lrange [dict get $session build] 1 end]] [my NamedFiles [dict get $session arguments]]]]
        # A prebuilt program keeps its place among the sources, where the test looks for it.
        set is_prebuilt [expr {![my IsBuilt] && ![my IsCore] && ![my IsInterpreted]}]
        foreach file [concat $inputs [expr {$is_prebuilt ? [list [dict get $session program]] : {}}]] {
            while {![lc::is_within $file $headers] && ![lc::is_within $file $top] && $top ne "/"} {
                set top [file dirname $top]
            }
        }
        set source_folder [file dirname [my Place [dict get $session source]]]
        set program program
        if {$is_prebuilt} {
            set program [my Place [dict get $session program]]
        } elseif {[my IsCore]} {
            set program $source_folder/[file tail [dict get $session program]]
        }
    }

    method IsBuilt {} {
        return [llength [dict get $session build]]
    }

    method IsCore {} {
        return [expr {[dict get $board evidence] eq "core"}]
    }

    # The board's entry for the session's compiler, if it has one.
    method Compiler {} {
        return [my Find [dict get $board compilers] name [dict get $session compiler name]]
    }

    # Whether the program is one of the board's tools, as Python is, and has the source as an argument.
    method IsInterpreted {} {
        return [expr {![my IsBuilt] && [lc::get [my Compiler] command] eq [list [dict get $session program]]}]
    }

    # The user's files among WORDS, with the libraries of -L and -l.  A file elsewhere on the machine is the
    # system's or a tool's, and stays out.
    method NamedFiles {words} {
        foreach folder [lsearch -all -inline $words -L?*] {
            foreach name [lsearch -all -inline $words -l?*] {
                set stem [string range $folder 2 end]/lib[string range $name 2 end]
                lappend words $stem.so $stem.a
            }
        }
        lmap word $words {
            # nvcc is given the name of a library in quotes.
            set word [string trim $word \"]
            set is_relative [expr {![string match /* $word]}]
            set path [my WithoutDots [expr {$is_relative ? "$top/$word" : $word}]]
            if {
                $path eq [dict get $session program] || !($is_relative || [lc::is_within $path $top])
                || [lc::is_within $path $run_folder/lanecheck-build] || ![file isfile $path]
            } {
                continue
            }
            set path
        }
    }

    # Links are not resolved, since the program looks for the file under the link's name.
    method WithoutDots {path} {
        set parts {}
        foreach part [lc::filter part [split $path /] {$part ni {"" .}}] {
            set parts [expr {$part eq ".." ? [lrange $parts 0 end-1] : [linsert $parts end $part]}]
        }
        return /[join $parts /]
    }

    # Where PATH goes in the bundle.
    method Place {path} {
        foreach folder [list $headers $top] place {include src} {
            if {[lc::is_within $path $folder]} {
                return $place[string range $path [string length [string trimright $folder /]] end]
            }
        }
        lc::bad_input "$path is not a file of the program"
    }

    # The rules of lc::privacy that make paths count from the bundle's FOLDER, or from its top if that is empty.
    method Moves {folder {home ~}} {
        set up [expr {$folder eq "" ? "." : [regsub -all {[^/]+} $folder ..]}]
        set moves {}
        if {![my IsInterpreted]} {
            lappend moves [dict get $session program] $up/$program
        }
        # A Fortran compiler writes its module files beside the program.
        if {[my IsBuilt] && $folder ne ""} {
            lappend moves [file dirname [dict get $session program]] $up
        }
        foreach library [lc::pluck program [dict get $session libraries]] {
            lappend moves $library $up/[file tail $library].so
        }
        foreach path [lsort -unique [concat [list $headers $top] $inputs [lmap file $inputs {file dirname $file}]]] {
            lappend moves $path [expr {$folder eq "" ? "" : "$up/"}][my Place $path]
        }
        if {$folder eq ""} {
            lappend moves $run_folder RESULTS [dict get $results kit] KIT
        }
        return [lc::privacy::folder_rules [concat $moves [my HomeMoves $home]]]
    }

    method HomeMoves {substitute} {
        return [concat {*}[lmap folder $home_folders {list $folder $substitute}]]
    }

    # TEXT for use in the bundle's FOLDER.
    method Moved {text {folder ""}} {
        return [lc::privacy::applied [my Moves $folder] $text]
    }

    # WORDS as a line of reproduce.sh that runs in the bundle's FOLDER.  Until they are quoted, a control character
    # stands for the home folder.
    method ScriptLine {words folder} {
        return [my Quoted $words [my Moves $folder \1]]
    }

    # Tools stay where they are, also those beside the sources.
    method ToolLine {words} {
        return [my Quoted $words [lc::privacy::folder_rules [my HomeMoves \1]]]
    }

    method Quoted {words rules} {
        return [string map {\1 {'"$HOME"'}} [lc::text::shell_line [lmap word $words {
            lc::privacy::applied $rules $word
        }]]]
    }
}
