# The part of a bug report that a maintainer runs: plain sources, and plain commands that have been tried.
#
# A demonstration has the `files` by their place in plain/, each as rows; the `script`; the `failure` with the line
# numbers of those files; `reword`, a command that gives other text those numbers; the debugger's `answer`; and the
# `trial`, a sentence on what the commands have done here.

lc::need bundle/layout.tcl

oo::define lc::Bundle {
    # The shortest demonstration that shows FAILURE, or else the first.  One that runs out of time ends the
    # search.  The bundle's other files are in FOLDER.
    method Demonstration {failure folder} {
        foreach {is_short as_ide} {1 0 1 1 0 0} {
            set own [my Prepared $failure $is_short $as_ide]
            if {[incr prepared($own)] == 1} {
                lappend tried [set own [dict merge $own [my Tried $own $folder]]]
                if {[dict get $own is_shown] || [dict get $own is_slow]} {
                    return $own
                }
            }
        }
        return [lindex $tried 0]
    }

    method UsesKit {} {
        return [expr {
            [my IsBuilt] && [lc::language::is_c [dict get $session source]] && ![llength [dict get $session libraries]]
            && [llength [lc::filter file $inputs {[lc::is_within $file $headers]}]] \
                && [file exists [dict get $session source]]
            && [llength [lc::process::find [dict get $session build]]]
        }]
    }

    # Only CUDA text in a Python string needs the kit's launcher, which gives it line numbers.
    method CanSpareLauncher {} {
        return [expr {
            [my IsInterpreted] && ![llength [lc::filter file $inputs {
                ![lc::is_within $file $headers] && [regexp $::lc::python::cuda_text [lc::text::read_file $file]]
            }]]
        }]
    }

    method PlainFiles {is_short} {
        set own [lc::filter file [dict get $session inputs] {![lc::is_within $file $headers]}]
        lappend own {*}[lc::filter file [lc::pluck source [dict get $session libraries]] {$file ni $own}]
        set files {}
        if {[my UsesKit]} {
            set call [lc::flags::call [dict get $session build] [file dirname [dict get $session source]]]
            foreach source [lc::filter file [lc::audit::project::inputs $call] {[lc::language::is_c $file]}] {
                dict set files $source [lc::bundle::plain::merged_rows $call $source [dict get $session inputs] \
                    $is_short]
            }
            return $files
        }
        foreach file [lc::filter file $own {[my IsText $file]}] {
            dict set files $file [lc::bundle::plain::rows [dict get $session source] [my Here $file]]
        }
        return $files
    }

    method IsText {file} {
        return [expr {[lc::language::of $file] ne "" || [regexp -nocase {\.(?:h\w*|cuh|in[cl]|def|[it]pp)$} $file]}]
    }

    # IS_SHORT is explained in plain.tcl.  AS_IDE asks for values as an IDE does, which may get other answers.
    method Prepared {failure is_short as_ide} {
        set spares_launcher [expr {$is_short && [my CanSpareLauncher]}]
        set files [expr {[my IsBuilt] || $spares_launcher ? [my PlainFiles $is_short] : {}}]
        set moves {}
        dict for {file rows} $files {
            set number 0
            foreach row $rows {
                dict set moves [file tail [lindex $row 0]]:[lindex $row 1] [file tail $file]:[incr number]
            }
        }
        set name [file tail [lc::get $failure file [dict get $session source]]]
        set place [lc::bundle::renumbered $name:[lc::get $failure line 0] $moves $name]
        set own [dict replace $failure place $place]
        set marks [expr {[lc::get $failure subject] in {steps fault callers} ? [my Marks] : {}}]
        set reword [list lc::bundle::reworded $marks $moves $name]
        dict for {field text} [dict filter $failure key expected seen message] {
            dict set own $field [{*}$reword $text]
        }
        dict set own details [lmap text [lc::get [lc::get $failure diagnosis] details] \
            {lc::bundle::renumbered $text $moves $name}]
        set commands [lmap command [expr {$as_ide ? [my Ask as_ide [my PlainCommands $failure]] : \
            [my PlainCommands $failure]}] {
            lc::bundle::renumbered [my Within $command] $moves ""
        }]
        # What a board sets for all its programs is seldom needed.
        dict set own environment [lc::filter word [dict get $session environment] \
            {!$is_short || ![regexp {^KMP_} $word]}]
        dict set own arguments [set arguments [dict get $session arguments]]
        if {$spares_launcher} {
            set level [lc::get $session level]
            dict set own arguments [lrange $arguments 1+[llength $level] end]
            dict lappend own environment {*}[lc::interpreter::plain_environment [dict get $session program] \
                [dict get $session compiler name] $level]
        }
        return [dict create files $files failure $own reword $reword commands $commands \
            script [my PlainScript $own $commands 0]]
    }

    method Marks {} {
        return [dict get [lc::directives::parse [my Here [dict get $session source]]] marks]
    }

    # The values that the source checks, by spot.
    method CheckedValues {} {
        set source [dict get $session source]
        set values {}
        dict for {line directives} [dict get [lc::directives::parse [my Here $source]] lines] {
            foreach directive [lsearch -all -inline -index 1 -exact $directives value] {
                dict lappend values [list $source $line] \
                    [string trim [lindex [lc::text::split_outside [dict get $directive text] {[=!]=} first] 0]]
            }
        }
        return $values
    }

    # A crash or a hang has no route, so there the commands do all that the source checks.
    method PlainCommands {failure} {
        set commands [lc::get $failure replay]
        if {[dict get $session via] eq "varobj" && [lc::get $failure subject] eq "value"} {
            return [concat [lrange $commands 0 end-1] [my Ask children_commands [dict get $failure expression]]]
        }
        if {[llength $commands]} {
            return $commands
        }
        set route {}
        dict for {spot expressions} [my CheckedValues] {
            lappend route [list break [my Ask location $spot] 1] [expr {[llength $route] ? "continue" : "run"}] \
                {*}[lmap expression $expressions {list value $expression 0}]
        }
        return [my Ask replay [expr {[llength $route] ? $route : "run"}]]
    }

    method Ask {args} {
        return [lc::ask_adapter [dict get $board debugger name] {*}$args]
    }

    # The folder of the bundle in which the demonstration's files lie.
    method Base {} {
        return [expr {[my IsBuilt] || [my IsInterpreted] ? "plain" : "src"}]
    }

    # TEXT with its paths counting from the folder of the main source.
    method Within {text} {
        set from [file dirname [dict get $session source]]
        set moves [list $headers [regsub -all {[^/]+} $source_folder ..]/include]
        if {![my IsInterpreted]} {
            lappend moves [dict get $session program] [my PlainProgram]
        }
        foreach library [lc::pluck program [dict get $session libraries]] {
            lappend moves $library ./[file tail $library].so
        }
        if {[my IsBuilt]} {
            lappend moves [file dirname [dict get $session program]] .
        }
        foreach path [lsort -unique [concat [list $top $from] $inputs [lmap file $inputs {file dirname $file}]]] {
            if {[lc::is_within $path $top] && ![lc::is_within $path $headers]} {
                lappend moves $path [lc::audit::standalone::relative $path $from/x]
            }
        }
        return [lc::privacy::applied [lc::privacy::folder_rules $moves] $text]
    }

    method PlainProgram {} {
        if {[my IsBuilt]} {
            return ./[regsub -all {[^\w.-]} [file rootname [file tail [dict get $session source]]] _]
        }
        return [lc::audit::standalone::relative [dict get $session program] [dict get $session source]]
    }

    # By the name that a report gives it, the command of each tool.
    method Tools {} {
        set debugger [my Ask plain_command [dict get $board debugger command]]
        set name [file tail [lindex $debugger 0]]
        set tools [list [expr {[regexp {gdb|lldb} $name] ? $name : [dict get $board debugger name]}] $debugger]
        return [lappend tools [file tail [my CompilerProgram]] [list [my CompilerProgram]]]
    }

    # The shell commands that build the program and give the debugger its COMMANDS.
    method PlainScript {failure commands is_traced} {
        set lines [expr {$source_folder eq "src" ? {} : [list \
            "cd [lc::text::shell_line [list [string range $source_folder 4 end]]]"]}]
        foreach part [expr {[my IsBuilt] ? [list {*}[dict get $session libraries] $session] : {}}] {
            set words [lreplace [dict get $part build] [my CompilerIndex] [my CompilerIndex] [lindex [my Tools] 2]]
            if {[my UsesKit] || ![llength [lc::filter file $inputs {[lc::is_within $file $headers]}]]} {
                set words [lsearch -all -inline -not -exact $words -I$headers]
            }
            set words [lc::bundle::without_repeats $words]
            if {[lindex [lsearch -all -inline $words -O*] end] ne "-O0"} {
                set words [lsearch -all -inline -not -exact $words -O0]
            }
            lappend lines [lc::text::shell_line [lmap word $words {my Within $word}]]
        }
        set arguments [lmap word [dict get $failure arguments] {my Within $word}]
        set environment [lmap word [dict get $failure environment] {string map {LANECHECK_ ""} [my Within $word]}]
        set program [expr {[my IsCore] ? "" : [my IsInterpreted] ? [lindex [my Tools] 2] : [my PlainProgram]}]
        set input [my Within [lc::get $session input]]
        if {[set folder [my Within [lc::get $session folder]]] ni {"" .}} {
            lappend lines "here=\$PWD; cd [lc::text::shell_line [list $folder]]"
            lassign [lmap path [list $program $input] {expr {$path eq "" ? "" : "\1/$path"}}] program input
        }
        if {[dict get $session via] eq "dap"} {
            return [join [list {*}$lines "python3 - <<'END'" [my DapClient $failure $program $arguments] END] \n]
        }
        set groups [my Ask batch_options $commands $program $arguments $environment $input $is_traced]
        set words [lmap group [lset groups 0 [linsert [lindex $groups 0] 0 [lindex [my Tools] 0]]] \
            {lc::text::shell_line $group}]
        return [string map {\1 {'"$here"'}} [join [lappend lines [join $words " \\\n    "]] \n]]
    }

    method DapClient {failure program arguments} {
        package require json::write
        json::write indented 0
        set values [my CheckedValues]
        set expressions [lindex [dict values $values] 0]
        lassign [split [dict get $failure place] :] file line
        if {[dict exists $failure expression]} {
            set expressions [list [dict get $failure expression]]
        } else {
            set main [my Here [dict get $session source]]
            set line [lsearch -exact -index 1 [lc::bundle::plain::rows $main $main] [lindex [dict keys $values] 0 1]]
            incr line
        }
        set lists [lmap words [list [list [lindex [my Tools] 0] -i dap] $arguments $expressions] {
            json::write array {*}[lmap word $words {json::write string $word}]
        }]
        return [string trimright [my Filled dap.py SERVER [lindex $lists 0] ARGUMENTS [lindex $lists 1] EXPRESSIONS \
            [lindex $lists 2] \
            FILE [json::write string $file] LINE $line PROGRAM [json::write string $program]]]
    }

    # Runs the commands of a DEMONSTRATION on a copy of the bundle in FOLDER.  Returns whether the failure `is_shown`,
    # the `answer`, and the `trial`.
    method Tried {demonstration folder} {
        dict with demonstration {}
        set room [lc::process::temporary_folder]
        try {
            file copy $folder $room/bundle
            my WritePlain $files $room/bundle
            set is_traced [expr {[dict get $session via] ne "dap"}]
            set tried [lc::bundle::trial::of [my PlainScript $failure $commands $is_traced] $room/bundle/[my Base] \
                [my Tools] \
                [expr {[lc::get $board has_lanes 0] && ![my IsCore] ? [dict get $board name] : ""}] \
                [list [namespace which my] Judged $failure $commands]]
        } finally {
            lc::process::release $room
        }
        if {[dict get $tried is_absent]} {
            dict append tried trial " It was seen through the debugger's interface for IDEs."
        }
        return $tried
    }

    # Whether a RUN of COMMANDS shows FAILURE, and the debugger's answer.
    method Judged {failure commands run} {
        set output [dict get $run output]
        set since_run [lc::bundle::sighting::printed_after run $output]
        set answer [lc::bundle::sighting::printed_after [lindex $commands end] $output]
        set value $answer
        if {[dict get $session via] eq "dap"} {
            set value [set answer [string trim $output]]
        } elseif {[lc::get $failure subject] eq "steps" && [string match "lines *" [dict get $failure expected]]} {
            set answer [regsub -all -line {^\+.*\n} $since_run ""]
        } elseif {[regexp {value="} $answer]} {
            set value "= [join [dict values [regexp -all -inline {value="((?:\\.|[^"\\])*)"} $answer]]]"
        }
        return [list [lc::bundle::sighting::shows $failure [dict replace $run answer $value since_run $since_run]] \
            $answer]
    }

    # Puts FILES into the bundle in FOLDER, with the program's data beside them.
    method WritePlain {files folder} {
        if {[my Base] eq "plain"} {
            file copy $folder/src $folder/plain
        }
        if {[dict size $files]} {
            foreach file [lc::filter file $inputs {![lc::is_within $file $headers] \
                && ([my IsText $file] || $file in [list [dict get $session test] {*}[dict get $session test_files]])}] {
                file delete $folder/plain/[string range [my Place $file] 4 end]
            }
        }
        dict for {file rows} $files {
            lc::text::write_file $folder/plain/[string range [my Place $file] 4 end] [lc::bundle::text_of $rows]
        }
    }
}

namespace eval lc::bundle {
    proc text_of {rows} {
        return [join [lmap row $rows {lindex $row 2}] \n]\n
    }

    # The WORDS of a build without the -f options that it has twice.  After -Xcompiler, one is another tool's.
    proc without_repeats {words} {
        lmap word $words before [lrange [linsert $words 0 ""] 0 end-1] {
            if {[string match -f* $word] && ![regexp {^-X|^--.*-options$} $before] && [incr seen($word)] > 1} {
                continue
            }
            set word
        }
    }

    # TEXT about the test, as it holds for the plain source, which has other line numbers and no MARKS.
    proc reworded {marks moves name text} {
        dict for {mark line} $marks {
            regsub -all "\\m$mark\\M" $text "line $line" text
        }
        return [renumbered $text $moves $name]
    }

    # TEXT with each FILE:LINE in it as MOVES has it.  A bare "line N" or "lines N, M" counts in the file NAME.
    proc renumbered {text moves name} {
        foreach span [lreverse [regexp -all -inline -indices {[\w.+-]+:\d+|\mline \d+|\mlines [\d, ]*\d} $text]] {
            set old [string range $text {*}$span]
            if {[regexp {^(lines? )(.*)} $old - word numbers]} {
                set new $word[join [lmap number [split [string map {" " ""} $numbers] ,] {
                    regsub {.*:} [lc::get $moves $name:$number $number] ""
                }] ", "]
            } else {
                set new [lc::get $moves $old $old]
            }
            set text [string replace $text {*}$span $new]
        }
        return $text
    }
}
