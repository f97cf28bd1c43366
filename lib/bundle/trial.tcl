# Runs the commands of a bug report, so that the report can say whether they show the failure.

namespace eval lc::bundle::trial {
    # Runs SCRIPT in FOLDER up to three times, as one lucky schedule proves nothing.  TOOLS has the command for each
    # name that it uses, and it needs the device of BOARD if that is named.  The command JUDGE tells of each run whether
    # it shows the failure, and what to quote.  Returns whether it `is_shown`, that `answer`, and the `trial` in words.
    # The failure `is_absent` if the commands have ended and never shown it, and a run that was cut off `is_slow`.
    proc of {script folder tools board judge} {
        set room [lc::process::temporary_folder]
        try {
            set environment [Environment $script $folder $tools $room]
            lassign [Parts $script $tools] build rest
            # Other sessions may have the device during the build.
            set built [Run $build $folder $environment $::lc::build::compile_ms]
            if {[dict get $built status] ne "0"} {
                lc::cannot_test "the program does not build here: [lc::text::shorten [dict get $built output]]"
            }
            lappend environment {*}[OnDevice $board]
            for {set shown 0} {$shown < 3} {incr shown} {
                set run [Run $rest $folder $environment [expr {2 * [lc::patience_ms]}]]
                dict set run output [string map [list [lc::real_path $folder]/ ""] [dict get $run output]]
                lassign [{*}$judge $run] is_shown answer
                if {!$is_shown || [dict get $run status] eq "timeout"} {
                    break
                }
            }
        } trap {LANECHECK CANNOT_TEST} {message} {
            return [not_run $message]
        } finally {
            lc::lock::release
            lc::process::release $room
        }
        set is_slow [expr {[dict get $run status] eq "timeout"}]
        set seconds [expr {2 * [lc::patience_ms] / 1000}]
        return [list is_shown $is_shown is_slow $is_slow answer $answer trial [expr {
            $shown == 3 ? "These commands were run three times, and showed this each time."
            : $is_shown ? "These commands were run, and had not ended after $seconds seconds."
            : $is_slow ? "These commands were run, and had **not** come to the failure after $seconds seconds."
            : $shown ? "These commands showed this in only [lc::text::count $shown run] of [expr {$shown + 1}]."
            : "These commands were run, and did **not** show this."
        }] is_absent [expr {!$is_shown && !$is_slow && !$shown}]]
    }

    proc not_run {reason} {
        return [list is_shown 0 is_slow 0 is_absent 0 answer "" trial "These commands have **not been run**, as\
            [string trimright $reason ".\n"]."]
    }

    # The NAME=value words with which SCRIPT finds its TOOLS, and writes nowhere but in its bundle and in ROOM.
    # NVIDIA's driver starts cuda-gdb's agent from a file in TMPDIR, so that must not lie on the overlay.
    proc Environment {script folder tools room} {
        dict for {name command} $tools {
            if {[string first $name $script] >= 0 && ![llength [lc::process::find $command]]} {
                lc::cannot_test "there is no $name"
            }
            lc::text::write_file $room/bin/$name "#!/bin/sh\nPATH=[lc::text::shell_line [list $::env(PATH)]] exec\
                [lc::text::shell_line $command] \"\$@\"\n"
            file attributes $room/bin/$name -permissions +x
        }
        file mkdir $room/overlay $room/tmp
        return [list PATH=$room/bin:$::env(PATH) TMPDIR=$room/tmp {*}[lc::overlay::environment $room/overlay {} \
            [list $room/tmp {*}[lc::overlay::exempt_for_program [file dirname $folder]]]]]
    }

    # The lines at the start of SCRIPT in which one of the TOOLS writes a file, and the rest.  Both keep a first `cd`.
    proc Parts {script tools} {
        set rest [split $script \n]
        set start [lsearch -all -inline [lrange $rest 0 0] "cd *"]
        set build $start
        for {set rest [lrange $rest [llength $start] end]} {[llength $rest]} {set rest [lrange $rest 1 end]} {
            set words [split [lindex $rest 0]]
            if {![dict exists $tools [lindex $words 0]] || "-o" ni $words || [lindex $words end] eq "\\"} {
                break
            }
            lappend build [lindex $rest 0]
        }
        return [list [join [linsert $build 0 "set -e"] \n] [join [concat $start $rest] \n]]
    }

    proc Run {script folder environment milliseconds} {
        return [lc::process::run [lc::process::confined $environment [list sh -c $script]] -directory $folder \
            -tag [lc::process::new_tag] -ms $milliseconds]
    }

    # Waits for the device of BOARD, and returns the environment that chooses it.
    proc OnDevice {board} {
        if {$board eq ""} {
            return
        }
        if {![llength [set ids [lc::get [dict get [lc::probe::board $board] device] ids]]]} {
            lc::cannot_test "this machine has no such GPU"
        }
        return [lc::ask_adapter [dict get [lc::probe::board $board] adapter] device_environment \
            [lc::lock::acquire $ids]]
    }
}
