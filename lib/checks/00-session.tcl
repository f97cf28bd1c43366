# `debug`: builds a program with each of the board's compilers, and runs a block of checks on it.
# The other files of this folder build on it, so its name makes it load first.

namespace eval lc::session {
    variable state {}
    variable count 0
    variable defaults {
        -model "" -flags {} -args {} -env {} -sources {} -binary "" -launch {} -name "" -mode mi
        -optimize "" -allow {}
    }
    # `lanecheck run` uses one compiler, leaves its name out of check names, and has no skips.
    variable for_user_file 0

    proc get {args} {
        variable state
        if {$state eq ""} {
            lc::bad_input "this procedure belongs inside a debug block"
        }
        return [dict get $state {*}$args]
    }

    proc put {args} {
        variable state
        dict set state {*}$args
    }

    # The adapter of the running debugger.
    proc debugger {args} {
        return [[get adapter] {*}$args]
    }

    proc run_block {source options body level} {
        variable defaults
        set options [lc::options $defaults $options]
        set folder [file dirname $::lc::script_path]
        set source [file normalize [file join $folder $source]]
        set sources [lmap other [dict get $options -sources] {file normalize [file join $folder $other]}]
        set files [lmap file [list $source {*}$sources] {
            expr {
                $file eq $source || [lc::build::language $file] ne ""
                ? [lc::directives::parse $file] : [continue]
            }
        }]
        set model [dict get $options -model]
        if {$model eq ""} {
            set model [lc::source::model $source [dict get [lindex $files 0] scanned]]
        }
        set base [dict create options $options files $files marks [lc::directives::all_marks $files] \
            spec [dict create source $source sources $sources model $model \
                flags [dict get $options -flags]]]
        foreach variant [Variants $model [dict get $options -binary]] {
            lassign $variant toolchain optimization prefix
            dict set base options -allow [expr {$optimization eq "" ? [dict get $options -allow] : {unavailable moved}}]
            if {[dict get $options -optimize] ne ""} {
                set optimization [regsub {^-O0$} [dict get $options -optimize] ""]
            }
            dict set base spec level $optimization
            set outer $::lc::report::prefixes
            lappend ::lc::report::prefixes {*}$prefix
            if {[dict get $options -name] ne ""} {
                lappend ::lc::report::prefixes [dict get $options -name]
            }
            try {
                guarded {Run [dict replace $base toolchain $toolchain] $body $level}
            } finally {
                set ::lc::report::prefixes $outer
            }
        }
    }

    # Each toolchain and optimization level to run with, and its part of the checks' names.
    proc Variants {model binary} {
        variable for_user_file
        set board $::lc::current
        if {$binary ne ""} {
            return {{{name prebuilt version "" device_code any thread_is_warp {}} "" {}}}
        }
        set variants {}
        dict for {name toolchain} [[dict get $board runner] toolchains] {
            if {![dict exists $toolchain models $model]} {
                continue
            }
            if {$for_user_file} {
                return [list [list $toolchain "" {}]]
            }
            set levels [lc::text::words [lc::setting OPTIMIZE]]
            foreach level [expr {[llength $levels] ? $levels : "-O0"}] {
                set level [expr {$level eq "-O0" ? "" : $level}]
                lappend variants [list $toolchain $level [list [string trim "$name $level"]]]
            }
        }
        if {![llength $variants]} {
            guarded {lc::skip "no compiler of board [dict get $board name] builds $model programs"}
        }
        return $variants
    }

    # Runs BODY, and records why if it ends early.
    proc guarded {body} {
        variable for_user_file
        try {
            uplevel 1 $body
        } trap {LANECHECK SKIP} {reason} {
            if {$for_user_file} {
                lc::report::problem $reason {-errorcode {LANECHECK CANNOT_TEST}}
            }
            lc::report::unchecked UNSUPPORTED session $reason
        } trap {LANECHECK CANNOT_TEST} {message options} - trap {LANECHECK BAD_INPUT} {message options} {
            lc::report::problem $message $options
            lc::report::unchecked UNRESOLVED session [lindex [split $message \n] 0]
        }
    }

    proc Run {start body level} {
        variable state $start
        variable count
        set board $::lc::current
        set runner [dict get $board runner]
        lc::probe::require [dict get $board name]
        set source [get spec source]
        put spec name [BuildName]
        put folder [file normalize [file join sessions [incr count]]]
        put position ""
        put running 0
        put places {}
        try {
            if {[get spec level] ne "" && [get options -mode] eq "cli"} {
                lc::skip "command-line tests expect unoptimized code"
            }
            file delete -force [get folder]
            file mkdir [get folder]
            put build [$runner prepare]
            if {[lc::setting PHASE] eq "build"} {
                lc::records::add {type built}
                return
            }
            Describe $board
            lc::transcript::begin [file join [get folder] transcript.txt]
            set failure {}
            try {
                $runner begin
                lc::report::restart_clock
                try {
                    uplevel #$level $body
                } on return {} {} trap {LANECHECK LOST} {} {}
                if {[dict size [get places]]} {
                    run_through
                }
            } trap {LANECHECK ABORT} {message options} {
                set failure [dict create kind [lindex [dict get $options -errorcode] 2] message $message]
            } trap {TCL LOOKUP DICT} {message options} {
                if {![string match *lc::adapter::* [dict get $options -errorinfo]]} {
                    return -options $options $message
                }
                set failure [dict create kind garbage message "the debugger's answer lacks a part: $message"]
            } finally {
                $runner end [lc::get $failure kind]
            }
            lc::health::require_device $failure
            lc::report::check "session completes" $failure [dict create routine 1 file $source]
        } finally {
            lc::process::stop_unclaimed
            set state {}
            set ::lc::report::context {}
            lc::transcript::end
        }
    }

    # Programs of one script and source differ in their flags; users' files differ in their folder.
    proc BuildName {} {
        variable for_user_file
        set spec [get spec]
        set identity [list [dict get $spec flags] [dict get $spec model] [dict get $spec level] \
            [lmap source [dict get $spec sources] {file tail $source}]]
        set owner [file rootname $::lc::report::script]
        if {$for_user_file} {
            lappend identity [dict get $spec source]
            set owner files
        }
        set name [regsub -all {[^\w.-]} [file tail [dict get $spec source]] _]
        return $owner/$name-[format %08x [zlib crc32 [encoding convertto utf-8 $identity]]]
    }

    proc Describe {board} {
        variable count
        set compiler [dict filter [get toolchain] key name version]
        set sources [lmap file [get files] {dict get $file path}]
        lc::records::add [dict create type session id $count board [dict get $board name] \
            script $::lc::report::script compiler $compiler source [get spec source] \
            inputs [lc::build::with_own_headers $sources [HeaderFolders]] \
            model [get spec model] level [get spec level] \
            build [get build command] program [get build program] \
            arguments [get options -args] environment [environment] \
            transcript sessions/$count/transcript.txt output sessions/$count/output.txt]
        set level [get spec level]
        set ::lc::report::context [dict create known [lc::report::known_entries] \
            record [dict create session $count evidence [dict get $board evidence] \
                level [expr {$level eq "" ? "" : "[dict get $compiler name] $level"}]] \
            facts [dict create board [dict get $board name] arch [dict get $board device arch] \
                debugger [dict get $board debugger] compiler $compiler \
                level [expr {$level eq "" ? "-O0" : $level}]]]
    }

    # The kit's headers, and the folders that the flags name relative to the source.
    proc HeaderFolders {} {
        set folders [list [file join $::lc::root include]]
        set flags [join [concat [lc::text::words [lc::setting COMPILER_FLAGS]] [get spec flags]] \n]
        foreach {- folder} [regexp -all -inline -line {^-(?:I|iquote)\n?([^/~\n].*)$} $flags] {
            lappend folders [file join [file dirname [get spec source]] $folder]
        }
        return $folders
    }

    # The NAME=value words that the program gets and the debugger does not.
    proc environment {} {
        return [concat [dict get $::lc::current environment] \
            [lc::text::words [lc::setting DEBUGGEE_ENV]] [get options -env]]
    }
}

# debug SOURCE ?OPTION VALUE ...? BODY
proc debug {source args} {
    lc::session::guarded {
        lc::session::run_block $source [lrange $args 0 end-1] [lindex $args end] \
            [expr {[info level] - 1}]
    }
}
