# The driver's side of an audit: it checks the call, starts one job for it, and draws a progress bar.
#
#   audit ?--time=SECONDS? ?--only-file=GLOB? ?--function=GLOB? ?--argument=WORD? SOURCE...
#   audit --project=FILE|--build=COMMAND --program=FILE ...

namespace eval lc::driver {
    proc audit {call} {
        lc::need audit/project/project.tcl audit/project/watch.tcl
        set request [lc::audit_call::request $call]
        lc::probe::limit_to c
        set board [lc::audit_call::board $request [dict get $call boards]]
        dict set request right_before [lc::audit_call::right_before]
        set job [dict create board $board file "" script audit/[dict get $request name] audit $request]
        set plan [dict create jobs [list $job] boards [list $board] idle {} unrun {} flags {} is_sampled 1]
        lc::trial::leave_out
        lc::out::claim report.html junit.xml
        Begin $plan
        lc::audit_call::with_progress [list lc::audit_call::progress_of $job] {lc::jobs::run_all $plan}
        set journal [lmap entry [lc::merge::journal $plan] {lc::audit_call::with_rerun $entry $board}]
        RequireKernels $journal
        # The setting was the project's and not the user's, so it needs no warning.
        if {[dict get $request project] ne ""} {
            lc::settings::assign COMPILER ""
        }
        return [Conclude $plan $journal]
    }
}

namespace eval lc::audit_call {
    variable timer ""

    proc request {call} {
        set given {}
        foreach flag [dict get $call flags] {
            if {![regexp {^--(time|only-file|function|argument|project|build|program)=(.*)$} $flag - name value]} {
                lc::bad_input "audit does not take $flag"
            }
            dict lappend given $name $value
        }
        lassign [lmap name {project build program} {lindex [lc::get $given $name] end}] database build program
        set seconds [lindex [lc::get $given time 20] end]
        if {![regexp "^(?:[lindex $::lc::settings::positive 0])\$" $seconds]} {
            lc::bad_input "--time takes a number of seconds above 0, not \"$seconds\""
        }
        set sources [lmap test [dict get $call tests] {lc::flags::absolute $test [pwd]}]
        set ways [expr {($database ne "") + ($build ne "") + ([llength $sources] > 0)}]
        if {$ways != 1 || ($program eq "") != ([llength $sources] > 0)} {
            lc::bad_input "an audit takes either source files, or --program and one of --build and -p"
        }
        set request [dict create seconds $seconds only_files [lc::get $given only-file] \
            functions [lc::get $given function] directory [pwd] findings [lc::setting OUT]/findings project ""]
        set built_from [expr {$program eq "" ? [OfSources $sources] : [OfProject $database $build $program]}]
        set request [dict merge $request $built_from]
        if {[dict exists $given argument]} {
            dict set request options -args [dict get $given argument]
            dict set request directory [pwd]
        }
        return $request
    }

    # The directives for the whole file still say how to build and start it.
    proc OfSources {sources} {
        foreach source $sources {
            lc::language::require_c "an audit" $source
            lc::language::require_source $source
        }
        set others [lassign $sources main]
        set options [dict get [lc::directives::outline $main] options]
        if {[dict exists $options -binary]} {
            lc::bad_input "an audit builds the program itself" [list file $main]
        }
        set options [dict filter $options key -flags -args -env -sources -optimize]
        dict lappend options -sources {*}[lc::filter other $others {$other ni [lc::get $options -sources]}]
        set flags [concat [lc::text::words [lc::setting COMPILER_FLAGS]] [lc::get $options -flags]]
        set files [lc::directives::sources $main [dict get $options -sources]]
        set model [lindex [lc::directives::models $files $flags] 0]
        return [dict create source $main name [file tail $main] options $options model $model \
            directory [expr {[dict exists $options -args] ? [file dirname $main] : [pwd]}]]
    }

    proc OfProject {database build program} {
        if {[lc::setting COMPILER] ne ""} {
            lc::bad_input "with --build or -p, the compiler is the one that the project names"
        }
        if {$build eq ""} {
            set project [lc::audit::project::of $database $program]
        } else {
            puts stderr "Building: $build"
            set project [with_progress {list "running the build" 0} {lc::audit::watch::project $build $program}]
        }
        set leader [lc::audit::project::leading_unit $project]
        set model [lc::audit::project::model_of $leader]
        lc::settings::assign COMPILER [lc::text::shell_line [dict get $leader command]]
        return [dict create source [dict get [lindex [dict get $project units] 0] source] name [file tail $program] \
            board [lc::audit::project::board_of $leader] project $project options [list -model $model] model $model]
    }

    proc board {request named} {
        if {[llength $named] > 1} {
            lc::bad_input "an audit takes one board"
        }
        set name [lindex [concat $named [lc::get $request board]] 0]
        if {$name eq ""} {
            set name [lc::plan::board_for c [dict get $request model] 0]
        }
        if {[dict get [lc::board::definition $name] runner] ne "live"} {
            lc::bad_input "an audit needs a running program, and board $name has none"
        }
        foreach source [list [dict get $request source] {*}[lc::get [dict get $request options] -sources]] {
            if {[lc::is_within $source [dict get $request findings]]} {
                lc::bad_input "an audit replaces the findings in its folder, so give another with --out" \
                    [list file $source]
            }
        }
        return $name
    }

    # By file name and line, the line's text and the variables that the baseline has always read right there.
    proc right_before {} {
        set before {}
        set run [lc::baseline::earlier_run]
        foreach session [expr {$run eq "" ? {} : [lc::get [lc::stored::details [dict get $run path]] sessions]}] {
            foreach file [lc::get [lc::get $session audit] files] {
                set texts([dict get $file file]) [split [dict get $file text] \n]
            }
            foreach line [lc::get [lc::get $session audit] lines] {
                set text [lindex $texts([dict get $line file]) [dict get $line line]-1]
                dict set before [file tail [dict get $line file]] [dict get $line line] \
                    [list $text {*}[lc::get $line right_variables]]
            }
        }
        return $before
    }

    # A finding is run again as the test that it has become.
    proc with_rerun {entry board} {
        if {![dict exists $entry finding]} {
            return [dict remove $entry rerun]
        }
        set test [dict get $entry finding]
        set job [dict create board $board file $test script [file tail $test]]
        set whole [list name [file tail $test] subject script status FAIL]
        return [dict replace $entry rerun [lc::rerun::command $job $whole]]
    }

    # What JOB is doing, and which part of that is done.
    proc progress_of {job} {
        set path [file join [lc::jobs::folder $job] progress]
        return [expr {[file exists $path] ? [lc::text::read_file $path] : {starting 0}}]
    }

    # Runs BODY, and shows the progress that the command ASK gives: as a bar on a terminal, and else in plain lines.
    proc with_progress {ask body} {
        variable timer
        set is_terminal [expr {![catch {fconfigure stderr -mode}]}]
        if {$is_terminal} {
            Draw $ask
        } else {
            set timer [after 10000 [list [namespace current]::Tell $ask 10]]
        }
        try {
            uplevel 1 $body
        } finally {
            after cancel $timer
            if {$is_terminal} {
                puts -nonewline stderr \r\033\[K
            }
        }
    }

    proc Draw {ask} {
        variable timer [after 200 [list [namespace current]::Draw $ask]]
        lassign [{*}$ask] what part
        set bar [string repeat # [expr {int(30 * min(1, max(0, $part)))}]]
        puts -nonewline stderr [format "\r\[%-30s\] %s\033\[K" $bar $what]
    }

    # The lines come every 10 seconds at first, and then ever more rarely.
    proc Tell {ask seconds} {
        set pause [expr {min(120, 10 * (1 + $seconds / 40))}]
        variable timer [after [expr {1000 * $pause}] [list [namespace current]::Tell $ask [expr {$seconds + $pause}]]]
        puts stderr "lanecheck: [lindex [{*}$ask] 0] ($seconds s so far)"
    }
}
