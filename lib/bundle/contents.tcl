# What goes into a bundle: a folder that shows a failure where the kit is not installed.

lc::need bundle/layout.tcl audit/project/project.tcl audit/project/copies.tcl audit/standalone.tcl

namespace eval lc::bundle {
    # Writes the bundle FOLDER for failures of the run in RUN_FOLDER, which share a session.  The command has worded
    # each failure.  ARGS has, for each failure, its index in results.json
    # and the file with its wording, which starts after its path.  FLAGS may name `--data` files of the program, the
    # `--defect` that it shows, and the runs of a `--second-debugger` and a `--second-compiler`.
    proc main {flags run_folder folder args} {
        set given {}
        foreach flag $flags {
            dict lappend given {*}[lrange [regexp -inline {^--([\w-]+)=(.*)} $flag] 1 2]
        }
        set results [lc::stored::required_details $run_folder]
        foreach {name value} [dict filter [lc::get $results settings] key TIMEOUT TIMEOUT_SCALE] {
            lc::settings::assign $name $value
        }
        set failures [lmap {index file} $args {
            dict replace [lindex [dict get $results checks] $index] wording [lc::text::read_file $file]
        }]
        set bundle [lc::Bundle new $results $run_folder [dict get [lindex $failures 0] session] [lc::get $given data]]
        set first [lindex $failures 0]
        set id [lindex [concat [lc::get $given defect] [lc::get $first known] \
            [lc::get [lc::get $first diagnosis] defect]] 0]
        set record [lindex [lc::filter own [lc::known::defects {*}[lc::known::own_files] {*}[lc::known::user_files]] \
            {[dict get $own id] eq $id}] 0]
        $bundle write [regsub {^~} $folder ./~] $failures $record [concat {*}[lmap role {debugger compiler} {
            expr {[dict exists $given second-$role] ? [list $role {*}[dict get $given second-$role]] : {}}
        }]]
        $bundle destroy
        return 0
    }

    proc warn_unless_shown {tried} {
        if {![dict get $tried is_shown]} {
            lc::text::say "warning: the report says: [string map {** ""} [dict get $tried trial]]"
        }
    }
}

oo::define lc::Bundle {
    # All that can be refused comes before the first file is written.
    method write {folder failures record seconds} {
        set names [lc::privacy::name_rules {}]
        set private [concat [lc::privacy::folder_rules [my HomeMoves ~]] $names]
        set copies [dict merge [my Sources $failures] [my Prebuilt $private]]
        set rules [concat [my Moves ""] $names]
        set texts [my Texts $failures $rules]
        my Copy $copies $folder
        set demonstration [my Demonstration [lindex $failures 0] $folder]
        my WritePlain [dict get $demonstration files] $folder
        lc::bundle::warn_unless_shown $demonstration
        # In a source or a command, a name may be a variable's.
        dict set demonstration answer [lc::privacy::applied $rules [dict get $demonstration answer]]
        dict set texts REPORT.md [lc::privacy::applied [my Moves ""] [my Report $demonstration $record $seconds]]
        my PackKit $folder/kit.tar.gz
        dict for {name text} $texts {
            lc::text::write_file $folder/$name $text
        }
        file attributes $folder/reproduce.sh -permissions +x
        foreach name [dict keys [dict merge $copies $texts]] {
            if {[lc::privacy::is_in_file $private $folder/$name] || [lc::privacy::applied $private $name] ne $name} {
                lc::text::say "warning: $folder/$name holds your home folder, host name or user name. It is unchanged,\
                    because the failure may depend on it."
            }
        }
    }

    # Copies FILES, which are by their place, into FOLDER.
    method Copy {files folder} {
        dict for {name path} $files {
            file mkdir [file dirname $folder/$name]
            file copy -force [lc::real_path $path] $folder/$name
            file attributes $folder/$name -permissions u+w
        }
    }

    method PackKit {archive} {
        set room [lc::process::temporary_folder]
        my Copy [dict merge [my Kit] [my UsersBoards]] $room
        exec tar --numeric-owner --owner=0 --group=0 -C $room -cz kit > $archive
        lc::process::release $room
    }

    # The files that the kit writes, by name.  RULES are for prose alone: in a command, a name may be a variable's.
    method Texts {failures rules} {
        set texts [dict create reproduce.sh [my Script $failures]]
        foreach failure $failures {
            set place [expr {[lc::get $failure file] eq "" ? [dict get $failure script] : [dict get $failure file]}]
            lappend wordings [lc::privacy::applied $rules $place[dict get $failure wording]]
            dict set texts evidence/failure-[llength $wordings].txt [lindex $wordings end]
            if {[my HasCommands]} {
                dict set texts evidence/replay-[llength $wordings].gdb [my Commands $failure]
            }
        }
        foreach part {transcript output} {
            # Results may come from someone else, and must not draw other files into a bundle.
            set path [lc::real_path $run_folder/[lc::get $session $part]]
            set is_kept [expr {[lc::is_within $path $run_folder] && [file isfile $path]}]
            dict set texts evidence/$part.txt [lc::privacy::applied $rules \
                [expr {$is_kept ? [lc::text::read_file $path] : ""}]]
        }
        return $texts
    }

    # The file that is INPUT on this machine.  The suite may have run on another.
    method Here {input} {
        set kit [dict get $results kit]
        set has_moved [expr {![file exists $input] && [lc::is_within $input $kit]}]
        return [expr {$has_moved ? "$::lc::root[string range $input [string length $kit] end]" : $input}]
    }

    # By place in the bundle, the program's files.  None may have changed since the run.
    method Sources {failures} {
        set sources {}
        foreach input $inputs {
            set path [my Here $input]
            if {![file isfile $path] || ![file readable $path]} {
                lc::bad_input "cannot read $path"
            }
            if {($path eq $input && [my IsNewer $path]) || ![my HasSameLines $path $input $failures]} {
                lc::bad_input "$path has changed since the run: run it again"
            }
            dict set sources [my Place $input] $path
        }
        return $sources
    }

    # Tcl's own file times are whole seconds.
    method IsNewer {path} {
        set answer [lc::process::run [list test $path -nt $run_folder/results.json]]
        return [expr {[dict get $answer status] eq "0" && [file mtime $path] <= [clock seconds]}]
    }

    # A file's time says nothing when the results came from another machine or version of the kit.  The lines
    # are compared without blanks and whatever depends on the encoding.
    method HasSameLines {path input failures} {
        foreach failure [lc::filter own $failures {[lc::get $own file] eq $input && [lc::get $own source] ne ""}] {
            set line [lindex [split [lc::text::read_file $path] \n] [dict get $failure line]-1]
            if {[regsub -all {[^!-~]} $line ""] ne [regsub -all {[^!-~]} [dict get $failure source] ""]} {
                return 0
            }
        }
        return 1
    }

    method Prebuilt {private} {
        set path [dict get $session program]
        if {[my IsBuilt] || [my IsInterpreted]} {
            return
        }
        if {![file isfile $path] || ![file readable $path]} {
            lc::bad_input "cannot read $path"
        }
        if {![lc::privacy::is_in_file $private $path]} {
            return [list $program $path]
        }
        lc::text::say "warning: $path is left out: it holds your home folder, host name or user name. To pass it on all\
            the same, copy it into the bundle as \"$program\"."
    }

    # Judging lives in the library alone, so --check brings it along.  The known failures stay out, or they
    # would excuse the very failure.
    method Kit {} {
        set parts [list lib boards include {*}[expr {[my IsOfSuite] ? "testsuite" : "testsuite/lib testsuite/config"}]]
        set files {}
        foreach name [concat {*}[lmap part $parts {lc::files_below $::lc::root $part}]] {
            if {![string match testsuite/cores/* $name] && [file extension $name] ne ".defect"} {
                dict set files kit/$name $::lc::root/$name
            }
        }
        return $files
    }

    # A user's board may be `like` another one in its folder.
    method UsersBoards {} {
        set own [lc::get $board file]
        if {$own eq "" || [lc::is_within $own [dict get $results kit]]} {
            return
        }
        return [concat {*}[lmap path [glob -nocomplain -types f -directory [file dirname $own] *.exp] {
            set is_board [string match *define_board* [lc::text::read_file $path]]
            expr {$is_board ? [list kit/boards/[file tail $path] $path] : {}}
        }]]
    }
}
