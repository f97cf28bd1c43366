# `debug`: builds a program with each of the board's compilers, and runs a block of checks on it.

# debug SOURCE ?OPTION VALUE ...? BODY
proc debug {source args} {
    lc::api::guarded {
        lc::api::debug $source [lrange $args 0 end-1] [lindex $args end] [expr {[info level] - 1}]
    }
}

namespace eval lc::api {
    variable session_count 0

    # BODY runs in the scope LEVEL.
    proc debug {source options body level} {
        variable is_user_file
        set options [lc::options {
            -model "" -flags {} -args {} -env {} -sources {} -binary "" -launch {} -name "" -mode mi
            -optimize "" -allow {} -compilers {} -devices one -rank {} -folder "" -input ""
        } $options]
        lc::require_one_of -mode [dict get $options -mode] {mi cli}
        lc::require_one_of -devices [dict get $options -devices] {one all}
        lc::require_one_of -allow [dict get $options -allow] {unavailable moved}
        RequireCompilers [dict get $options -compilers]
        dict set options -binary [Prebuilt [dict get $options -binary]]
        set source [beside_script $source]
        set others [lmap other [dict get $options -sources] {beside_script $other}]
        set sources [lc::directives::sources $source $others]
        set flags [concat [lc::text::words [lc::setting COMPILER_FLAGS]] [dict get $options -flags]]
        set headers [lc::directives::likely_headers [list $source {*}$others] $flags]
        set models [dict get $options -model]
        if {$models eq ""} {
            set models [lc::directives::models $sources $flags]
        }
        set model [lindex $models 0]
        set spec [dict create source $source sources $others model $model flags [dict get $options -flags] \
            with_openmp [expr {$model in {simt kokkos openacc} && "openmp" in $models}] \
            likely_inputs [list $source {*}$others {*}$headers]]
        if {$is_user_file} {
            RequireFreeLevel $options $flags
        }
        foreach variant [ByPath [variants [lc::directives::built_as $sources] $model [dict get $options -binary]]] {
            lassign $variant toolchain optimization prefix path
            if {
                [llength [dict get $options -compilers]]
                && [dict get $toolchain name] ni [dict get $options -compilers]
            } {
                continue
            }
            set own $options
            if {$optimization ne ""} {
                dict set own -allow {unavailable moved}
            }
            if {[dict get $options -optimize] ne ""} {
                set optimization [regsub {^-O0$} [dict get $options -optimize] ""]
            }
            set fields [list board [board] toolchain $toolchain options $own sources $sources via $path \
                directory [dict get $options -folder] input [dict get $options -input] \
                is_user_file $is_user_file is_users [is_users] spec [dict replace $spec level $optimization]]
            set parts [list $prefix [lc::via::label $path] [dict get $options -name]]
            lc::report::begin_path $path
            try {
                with_test_prefix [join [lc::filter part $parts {$part ne ""}] ": "] {
                    RunSession $fields $body $level
                    RerunIfDoubtful $fields $body $level
                }
            } finally {
                lc::report::end_session
            }
        }
    }

    proc RunSession {fields body level} {
        variable session [lc::Session new {*}$fields]
        try {
            guarded {Run $body $level}
        } finally {
            $session destroy
            set session ""
            lc::transcript::end
        }
    }

    # A record of an intermittent defect excuses a failure only if the check passes in another run of its session.
    # The run that gets to its end also supplies the checks that such a defect cut off.
    proc RerunIfDoubtful {fields body level} {
        set passed {}
        set doubtful [lc::report::doubtful_failures $passed]
        for {set run 1} {$run <= [lc::triage::reruns [dict values $doubtful]]} {incr run} {
            set results [lc::report::rerun {RunSession [dict replace $fields rerun $run] $body $level}]
            # A stored run may have no transcript of a rerun, and then there is no evidence against the record.
            if {[lc::pluck status $results] eq "UNSUPPORTED"} {
                return
            }
            lappend passed {*}[lc::pluck name [lc::filter result $results {[dict get $result status] eq "PASS"}]]
            foreach failure [dict values $doubtful] {
                if {[dict get $failure subject] eq "session" && [dict get $failure name] in $passed} {
                    lc::report::fill_in $results
                }
            }
            set doubtful [lc::report::doubtful_failures $passed]
        }
        foreach number [dict keys $doubtful] {
            lc::report::amend $number is_steady 1
        }
    }

    # A mistyped name would leave its block out on every board.
    proc RequireCompilers {names} {
        set known [concat [dict keys $::lc::probe::families] [dict keys [board toolchains]] [dict keys [board missing]]]
        lc::require_one_of -compilers $names [lsort -unique $known]
    }

    # The prebuilt program NAME, which may be relative to the script.
    proc Prebuilt {name} {
        if {$name eq ""} {
            return
        }
        set found [lc::filter path [list [beside_script $name] [file normalize $name]] {[file isfile $path]}]
        if {![llength [lappend found {*}[lc::directives::on_path $name]]]} {
            lc::bad_input "-binary: there is no file [beside_script $name]"
        }
        return [lc::interpreter::behind [lindex $found 0]]
    }

    # A file that fixes its own optimization would make OPTIMIZE mean nothing.
    proc RequireFreeLevel {options flags} {
        set asked [lc::text::words [lc::setting OPTIMIZE]]
        set fixed [concat [dict get $options -optimize] [lsearch -all -inline -regexp $flags {^-O\w*$}]]
        if {[llength $asked] && [dict get $options -binary] ne ""} {
            lc::bad_input "OPTIMIZE cannot apply to a prebuilt program"
        }
        if {[llength $asked] && [llength $fixed] && $asked ne [lindex $fixed end]} {
            lc::bad_input "OPTIMIZE is $asked, but the file or its flags say [lindex $fixed end]"
        }
    }

    # Each toolchain and optimization level to run with, and its part of the checks' names.
    proc variants {language model binary} {
        variable is_user_file
        if {$binary ne ""} {
            return {{{name prebuilt language c version "" device_code any thread_is_warp {}} "" ""}}
        }
        set variants {}
        dict for {name toolchain} [runner toolchains [board]] {
            if {![lc::board::builds $toolchain $language $model]} {
                continue
            }
            set levels [lc::text::words [lc::setting OPTIMIZE]]
            foreach level [expr {[llength $levels] ? $levels : "-O0"}] {
                set level [expr {$level eq "-O0" ? "" : $level}]
                set prefix [expr {!$is_user_file ? "$name $level" : [llength $levels] > 1 ? $level : ""}]
                lappend variants [list $toolchain $level [string trim $prefix]]
            }
            if {$is_user_file} {
                break
            }
        }
        if {![llength $variants]} {
            guarded {lc::skip [lc::probe::why_no_compiler [board] $language $model]}
        }
        return $variants
    }

    # Each of VARIANTS with each path of VIA at its end.  They share one build.
    proc ByPath {variants} {
        set paths [expr {[lc::setting PHASE] eq "build" ? $::lc::via::default : [lc::via::chosen]}]
        return [concat {*}[lmap variant $variants {lmap path $paths {list {*}$variant $path}}]]
    }

    proc RequirePath {} {
        if {[set reason [lc::get [lc::get [board] closed_paths] [session via]]] ne ""} {
            lc::lack $reason
        }
        if {[session via] ne $::lc::via::default && [session options -mode] eq "cli"} {
            lc::skip "a test of the command line takes no path of an IDE"
        }
    }

    # Plain runtest works in the user's folder, where only a folder with a transcript is an earlier session's.
    proc NewFolder {} {
        variable session_count
        set name [expr {[session rerun] ? "$session_count-rerun-[session rerun]" : [incr session_count]}]
        set folder [file normalize [file join sessions $name]]
        if {[file exists $folder] && ![file exists $folder/transcript.txt]} {
            incr session_count [expr {[session rerun] > 0}]
            tailcall NewFolder
        }
        file delete -force $folder
        file mkdir $folder
        return $folder
    }

    proc Run {body level} {
        if {![lc::report::is_prefix_wanted]} {
            return
        }
        lc::probe::require [board name]
        RequirePath
        if {[session spec level] ne "" && [session options -mode] eq "cli"} {
            lc::skip "command-line tests expect unoptimized code"
        }
        session set spec name [BuildName]
        session set options -args [concat [lc::interpreter::first_arguments [session toolchain] [session spec]] \
            [session options -args]]
        session set folder [NewFolder]
        lc::transcript::begin [file join [session folder] transcript.txt]
        session set output [lc::Output new [session folder]]
        if {[llength [session options -rank]]} {
            session become_rank
        }
        session set build [dict merge [list inputs [session spec likely_inputs]] [runner prepare [session]]]
        session set sources [lc::directives::add_headers [session sources] [session build inputs]]
        if {[lc::setting PHASE] eq "build"} {
            lc::journal::add {type built}
            return
        }
        if {[is_users]} {
            session follow_line_marks
        }
        session join_continued_lines
        lc::report::begin_session [session board] [Description] [session trusts_clues]
        if {[session is_user_file] && ![lc::selection::is_limited]} {
            lc::journal::add [dict create type file board [board name] script [lc::report::script]]
        }
        set failure [Debug $body $level]
        if {[lc::get $failure kind] in {hang crash} && ![lc::probe::is_healthy [board]]} {
            lc::journal::add {type sick}
            lc::cannot_test "[dict get $failure message]; the device stopped answering, so the debugger is not blamed"
        }
        check "session completes" $failure [dict create subject session routine 1 file [session spec source]]
        diagnose
    }

    # Returns the failure that ended the session early, if one did.
    proc Debug {body level} {
        set failure {}
        try {
            report [runner begin [session]]
            CutKnownHangShort
            if {[session terminal] ne ""} {
                lc::cli::greet
            }
            lc::report::restart_clock
            try {
                uplevel #$level $body
            } on return {} {} trap {LANECHECK LOST} {} {}
            if {[dict size [session lines]]} {
                run_through
            }
            CheckExtensions
            diagnose
        } trap {LANECHECK ABORT} {message options} {
            set failure [abort_failure $message $options]
            require_start $failure
            if {[dict get $failure kind] eq "hang" && [is_users] && [session is_moving]} {
                set failure [explain_hang $failure]
            }
            # The suite's own programs stay within the limit, so there it is the debugger that exceeds it.
            if {[dict get $failure kind] eq "too many stops" && [is_users]} {
                lc::bad_input "$message: raise that limit, or check a line that has fewer"
            }
        } trap {TCL LOOKUP DICT} {message options} {
            if {![string match *lc::adapter::* [dict get $options -errorinfo]]} {
                return -options $options $message
            }
            set failure [dict create kind garbage message "the debugger's answer lacks a part: $message"]
        } finally {
            runner end [session] [lc::get $failure kind]
        }
        return $failure
    }

    # A hang would keep the device from all other sessions for a minute.  A user's own TIMEOUT stands.
    proc CutKnownHangShort {} {
        if {[session adapter] ne "" && ![info exists ::TIMEOUT] && [lc::report::expects_hang]} {
            debugger limit_waits [expr {entier(5000 * [lc::setting TIMEOUT_SCALE])}]
        }
    }

    # A pretty-printer or a stop hook that fails leaves no other trace than its words.
    proc CheckExtensions {} {
        if {
            [is_users] && [holds live] && [session terminal] eq ""
            && [llength [set errors [debugger extension_errors]]]
        } {
            check "extensions work" [lc::judge::failure "wrong output" "no error" [lindex $errors 0] route run] \
                [dict create subject command file [session spec source]]
        }
    }

    # The failure for an error that lc::abort has raised.
    proc abort_failure {message options} {
        lassign [dict get $options -errorcode] - - kind seen
        return [dict create kind $kind message $message {*}[expr {$seen eq "" ? {} : [list seen $seen]}]]
    }

    # Programs of one script and source differ in their flags; users' files differ in their folder.
    proc BuildName {} {
        set spec [session spec]
        set identity [list [dict get $spec flags] [dict get $spec model] [dict get $spec level] \
            [lmap source [dict get $spec sources] {file tail $source}]]
        set owner [file rootname [lc::report::script]]
        if {[session is_user_file]} {
            lappend identity [dict get $spec source]
            set owner files
        }
        set name [regsub -all {[^\w.-]} [file tail [dict get $spec source]] _]
        return $owner/$name-[format %08x [zlib crc32 [encoding convertto utf-8 $identity]]]
    }

    # The session as results.json has it.
    proc Description {} {
        set id [file tail [session folder]]
        return [dict create id $id compiler [dict filter [session toolchain] key name version] \
            source [session spec source] model [session spec model] level [session spec level] \
            via [session via] inputs [own_inputs] libraries {} test $::lc::api::script_path \
            test_files $::lc::api::sourced \
            build [session build command] program [session build program] \
            arguments [session options -args] environment [session environment] \
            folder [session options -folder] input [session options -input] \
            transcript sessions/$id/transcript.txt output sessions/$id/output.txt]
    }

    # The files of the program that are not the system's: those with directives, those that the source
    # reaches by itself, and those in a folder that the user names.
    proc own_inputs {} {
        set flags [concat [lc::text::words [lc::setting COMPILER_FLAGS]] [session spec flags]]
        set folder [file dirname [session spec source]]
        set folders [list $folder [file join $::lc::root include] {*}[lc::directives::include_folders $flags $folder]]
        return [lc::filter file [session build inputs] {
            [dict exists [session sources files] $file] || (![lc::flags::is_systems $file]
                && ($file in [session spec likely_inputs]
                    || [llength [lc::filter own $folders {[string first $own/ $file] == 0}]]))
        }]
    }
}

# On the rocm-object board, runs BODY for ARCH alone, so that scripts can share the builds among jobs.
proc with_architecture {arch body} {
    lc::api::runner limit_to $arch
    try {
        uplevel 1 $body
    } finally {
        lc::api::runner limit_to ""
    }
}
