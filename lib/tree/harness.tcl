# Starts one of the tree's scripts under the tree's own gdb.exp, much as GDB's `make check-parallel` does: a
# runtest for each script, in a folder that they share.  All that the kit adds is a site.exp.

namespace eval lc::tree {
    lc::settings::define TREE_BOARD unix {[\w.+-]+(?:/[^\s\{\}(),]+)?} "one of DejaGnu's boards, such as unix/-m32"
    lc::settings::define TREE_VARIABLES "" {\s*(?:["']?[[:alpha:]_]\w*=.*)?} "NAME=value words"

    # The settings that mean nothing to GDB's harness.
    variable foreign_settings {OPTIMIZE PHASE DEBUGGEE_ENV KOKKOS_ROOT MAX_STOPS READ1 CORE CLANG VIA}
    # By board, round and temporary folder, the folder in which their scripts run and the path of the tests.
    variable places {}

    # The command that runs JOB and leaves its files in FOLDER, and the folder to run it in.  TEMPORARY is a
    # folder that lasts as long as the run.
    proc command {job folder flags temporary} {
        variable places
        set key [list [dict get $job board] [lc::get $job round 1] $temporary]
        if {![dict exists $places $key]} {
            dict set places $key [Prepared {*}$key]
        }
        lassign [dict get $places $key] objdir srcdir
        set devices [expr {[uses_device $job] ? [dict get [lc::probe::board [dict get $job board]] device ids] : {}}]
        # Python would otherwise leave its caches beside the tree's modules.
        set environment [list TMPDIR=$temporary PYTHONDONTWRITEBYTECODE=1 LANECHECK_DEVICES=$devices \
            LANECHECK_KIT_LINK=[PlainName $::lc::root $temporary]]
        set outdir [PlainName $folder $temporary]
        # The tree's own GPU lock is a file, which a script that is killed would leave in the way of all the rest.
        if {[llength $devices]} {
            lappend flags GDB_LOCK_DIR=$outdir
        }
        # The shell stays as the session's leader.  A leader adopts the first terminal that it opens, and dies when
        # a script closes that.
        return [list [list sh -c {"$@" </dev/null; exit $?} sh env {*}$environment runtest \
            --tool gdb --srcdir $srcdir --outdir $outdir \
            --target_board=[lc::setting TREE_BOARD] {*}$flags [dict get $job script]] $objdir]
    }

    # Whether JOB may run code on the board's GPU.  A board of DejaGnu's may send any script there.
    proc uses_device {job} {
        if {![llength [dict get [lc::probe::board [dict get $job board]] device ids]]} {
            return 0
        }
        set script [dict get $job script]
        return [expr {
            ![string match unix* [lc::setting TREE_BOARD]]
            || [regexp -nocase {rocm|\mhip|cuda|nvcc|amdg|opencl|offload|gpu} \
                "$script [lc::text::read_file [file join [testsuite] $script]]"]
        }]
    }

    # Pairs of a path that JOB's results may hold, which differs from run to run, and what stands for it.
    proc changing_paths {job temporary} {
        variable places
        lassign [dict get $places [list [dict get $job board] [lc::get $job round 1] $temporary]] objdir srcdir
        return [list $objdir OBJDIR $srcdir [testsuite]]
    }

    # GDB's harness puts paths into command lines and patterns as they are.
    proc IsPlain {path} {
        return [regexp {^[A-Za-z0-9_./+@-]+$} $path]
    }

    proc PlainFolder {temporary} {
        variable spare
        if {![IsPlain $temporary] && ![info exists spare]} {
            set spare [lc::process::temporary_folder /tmp]
        }
        set folder [file join [expr {[IsPlain $temporary] ? $temporary : $spare}] tree-[clock microseconds]]
        file mkdir $folder
        return $folder
    }

    # PATH, or a link to it that the harness can take.
    proc PlainName {path temporary} {
        if {[IsPlain $path]} {
            return $path
        }
        file link -symbolic [set link [file join [PlainFolder $temporary] link]] $path
        return $link
    }

    # Makes the folder in which the scripts of a ROUND on the board NAME run.
    proc Prepared {name round temporary} {
        set board [lc::probe::board $name]
        set objdir [file join [real_path [lc::setting OUT]] lanecheck-runs $name objdir-$round]
        if {![IsPlain $objdir]} {
            set objdir [PlainFolder $temporary]
        }
        set srcdir [testsuite]
        if {![IsPlain $srcdir]} {
            set srcdir [file join [PlainName [file dirname [file dirname $srcdir]] $temporary] \
                {*}[lrange [file split $srcdir] end-1 end]]
        }
        set variables [dict merge [list GDB_PARALLEL yes enable_libctf yes] [Triplets $srcdir] [Timeout] \
            [Debugger $board $objdir] [Compilers $board] [UsersVariables]]
        set lines [lmap {variable value} $variables {list set $variable $value}]
        if {[file exists [set boards [file join $srcdir lib append_gdb_boards_dir.exp]]]} {
            lappend lines [list set srcdir $srcdir] [list source $boards]
        }
        # The driver ignores this signal, and the programs under test must not inherit that.
        lappend lines {trap SIG_DFL SIGHUP} [Locking]
        # Each runtest would end by starting the debugger once more, for a version that the kit has already.
        lappend lines {trace add variable current_target_name write {apply {args {catch {rename ::gdb_version ""}}}}}
        lc::text::write_file [file join $objdir site.exp] [join $lines \n]\n
        return [list $objdir $srcdir]
    }

    # The script that waits for the devices.  It runs before runtest opens its log, so the guard does not count
    # the wait, and in an interpreter of its own, so the tree's scripts see nothing of the kit.
    proc Locking {} {
        set script [list apply {
            {root folder} {
                proc verbose {args} {}
                source -encoding utf-8 [file join $root lib lanecheck.tcl]
                lc::settings::assign LOCK_DIR $folder
                foreach id [lsort $::env(LANECHECK_DEVICES)] {
                    lc::lock::acquire [list $id]
                }
            }
        } $::lc::root [lc::setting LOCK_DIR]]
        return [list if {$env(LANECHECK_DEVICES) ne ""} "\[interp create\] eval [list $script]"]
    }

    # Each runtest would otherwise guess this for itself.
    proc Triplets {srcdir} {
        set answer [lc::process::run [list sh [file join $srcdir .. .. config.guess]]]
        set own [string trim [dict get $answer output]]
        if {[dict get $answer status] eq "0" && [regexp {^[\w.]+(?:-[\w.]+)+$} $own]} {
            return [list build_triplet $own host_triplet $own target_triplet $own]
        }
    }

    # GDB's harness waits for 10 seconds unless it is told otherwise.
    proc Timeout {} {
        if {[info exists ::TIMEOUT] || [info exists ::TIMEOUT_SCALE]} {
            set seconds [expr {[info exists ::TIMEOUT] ? $::TIMEOUT : 10}]
            return [list gdb_test_timeout [expr {entier(ceil($seconds * [lc::setting TIMEOUT_SCALE]))}]]
        }
    }

    # The harness takes GDB as one word, so a longer command becomes a script in OBJDIR.
    proc Debugger {board objdir} {
        set command [lc::ask_adapter [dict get $board adapter] plain_command [dict get $board debugger command]]
        set program [lindex $command 0]
        set variables {}
        if {[regexp -line {^--?data-directory(?:=|\n)(.+)$} [join $command \n] words data] && [IsPlain $data]} {
            set command [split [string map [list \n$words ""] [join $command \n]] \n]
            set variables [list GDB_DATA_DIRECTORY $data]
        }
        # GDB's boards would look for the server beside the folder that the scripts run in.
        foreach server [list [file join [file dirname $program] .. gdbserver gdbserver] ${program}server] {
            if {[file executable $server] && [IsPlain $server]} {
                dict set variables GDBSERVER $server
            }
        }
        # GDB's library knows only its own prompt.
        if {
            [dict get $board debugger name] eq "cuda-gdb"
            && [string first cuda-gdb [lc::text::read_file [file join [testsuite] lib gdb.exp]]] < 0
        } {
            lappend command -iex "set prompt (gdb) "
        }
        set command [lc::process::launched $command]
        if {[llength $command] > 1 || ![IsPlain $program]} {
            set wrapper [file join $objdir debugger]
            lc::text::write_file $wrapper "#!/bin/sh\nexec [lc::text::shell_line $command] \"\$@\"\n"
            file attributes $wrapper -permissions +x
            set program $wrapper
        }
        return [dict replace $variables GDB $program]
    }

    # The harness finds its own compilers, but for those that the user has named and for nvcc, which only
    # exported scripts use.
    proc Compilers {board} {
        set variables {}
        if {[lc::setting COMPILER_FLAGS] ne ""} {
            dict set variables CFLAGS_FOR_TARGET [lc::text::words [lc::setting COMPILER_FLAGS]]
        }
        dict for {name toolchain} [dict get $board toolchains] {
            set command [dict get $toolchain command]
            if {$name eq "nvcc"} {
                dict set variables NVCC_FOR_TARGET $command
            } elseif {[dict get $toolchain language] ne "c"} {
                set is_named [expr {[lc::setting COMPILER] ne "" || [lc::probe::users_choice $name] ne ""}]
                if {$is_named && [dict get $toolchain language] eq "fortran"} {
                    dict set variables F90_FOR_TARGET $command
                }
            } elseif {[lc::setting COMPILER] eq "" && ($name eq "clang" || [lc::probe::users_choice $name] eq "")} {
                continue
            } elseif {[dict get $board adapter] eq "rocgdb" && [dict exists $toolchain models simt]} {
                dict set variables HIP_COMPILER_FOR_TARGET $command
            } else {
                dict set variables CC_FOR_TARGET [Sibling $command {clang++ clang g++ gcc c++ cc}]
                dict set variables CXX_FOR_TARGET [Sibling $command {clang++ clang++ clang clang++ gcc g++ cc c++}]
            }
        }
        return $variables
    }

    # COMMAND with the base name of its program changed by MAP.
    proc Sibling {command map} {
        set program [lindex $command 0]
        return [lreplace $command 0 0 [file join [file dirname $program] [string map $map [file tail $program]]]]
    }

    proc UsersVariables {} {
        concat {*}[lmap word [lc::text::words [lc::setting TREE_VARIABLES]] {
            if {![regexp {^([[:alpha:]_]\w*)=(.*)$} $word - name value]} {
                lc::bad_input "TREE_VARIABLES takes NAME=value words, not \"$word\""
            }
            if {$name in {GDB TOOL_EXECUTABLE}} {
                lc::bad_input "TREE_VARIABLES must not set $name, or the results would name another debugger: set GDB"
            }
            list $name $value
        }]
    }

    # Finds the mistakes in the settings before a run starts.
    proc require_settings {} {
        UsersVariables
        if {[lc::setting PHASE] ne "all"} {
            lc::bad_input "GDB's scripts build and debug in one go, so PHASE cannot apply to them"
        }
    }
}
