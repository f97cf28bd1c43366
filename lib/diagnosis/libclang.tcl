# Has libclang read a session's sources, through the program find-sites.
#
# A unit is one source and how it is compiled: source, folder, command (the compiler), environment and options.
# If it is known which files the source includes, `reads` lists them.

# The units, if an audit has found them, and by file and unit the outlines that have been read.
lc::declare_field units
lc::declare_field outlines

namespace eval lc::libclang {
    variable parse_ms 300000

    # The command with which the kit has built SESSION's program, as lc::flags::call describes one.
    proc build_call {session} {
        set folder [file dirname [$session spec source]]
        set command [$session toolchain command]
        set words [lrange [$session build command] [llength $command] end]
        return [dict create folder $folder command $command family [$session toolchain name] environment {} \
            options [lc::flags::without [lc::flags::spelled $words $folder] -o]]
    }

    proc units {session} {
        if {[llength [$session units]]} {
            return [$session units]
        }
        set call [build_call $session]
        set options [concat [lc::flags::spelled [lrange [dict get $call command] 1 end] [dict get $call folder]] \
            [lc::flags::with_environment $call]]
        lmap source [list [$session spec source] {*}[$session spec sources]] {
            dict replace $call source $source options [lc::flags::anchored $options [dict get $call folder]]
        }
    }

    # For each of UNITS, what find-sites finds when it is given ARGUMENTS, or else a `failure` that says why it finds
    # nothing.  The command REPORT is told which part of the work is done.
    proc parse {session units {arguments {}} {report list}} {
        variable parse_ms
        if {![file executable [lc::helper find-sites]]} {
            return [lrepeat [llength $units] {failure "lanecheck was built without libclang"}]
        }
        set outputs [lmap unit $units {file join [$session folder] sites-[incr count].json}]
        set jobs [lmap unit $units output $outputs {
            set command [list [lc::helper find-sites] {*}$arguments $output [dict get $unit source] \
                {*}[flags $unit [lc::get [lc::get [$session board] device] arch]]]
            verbose -log "Parsing: [lc::text::shell_line $command]" 2
            list [list env {*}[dict get $unit environment] {*}$command] -directory [dict get $unit folder] -ms $parse_ms
        }]
        package require json
        lmap answer [lc::process::run_all $jobs $report] output $outputs {
            if {[dict get $answer status] ne "0"} {
                list failure [lc::text::shorten [string trim "libclang failed on it. [dict get $answer output]"]]
            } else {
                set lines [split [string trimright [lc::text::read_file $output]][file delete $output] \n]
                set functions [lassign [lmap line $lines {
                    expr {[info exists read($line)] ? $read($line) : [set read($line) [json::json2dict $line]]}
                }] found]
                dict replace $found functions $functions
            }
        }
    }

    # What source-clues.tcl needs to know of SPOT: the `outline` of its file, and the `options` with which that is
    # compiled.  Several units may read the file and compile different parts, so one that has the line is preferred.
    proc facts {session spot} {
        lassign $spot file line
        set is_other [expr {[lc::language::of $file] ne "" && ![lc::language::is_c $file]}]
        set units [lc::filter unit [units $session] {
            !$is_other && [lc::language::is_c [dict get $unit source]] && $file in [lc::get $unit reads [list $file]]
        }]
        set own [lc::filter unit $units {[dict get $unit source] eq $file}]
        set readings {}
        foreach unit [concat $own [lc::filter unit $units {$unit ni $own}]] {
            if {![dict exists [$session outlines] [set key [list $file $unit]]]} {
                $session set outlines $key [Facts $session $file $unit]
            }
            if {[set facts [$session outlines $key]] eq ""} {
                continue
            }
            if {[lc::clues::has_code_at $facts $line] || [dict exists $facts outline failure]} {
                return $facts
            }
            lappend readings $facts
        }
        return [lindex [list {*}$readings {outline {} options {}}] 0]
    }

    # Nothing if UNIT does not read FILE.
    proc Facts {session file unit} {
        set outline [lindex [parse $session [list $unit] [list --outline $file]] 0]
        if {[dict exists $outline failure]} {
            Warn "$file: its diagnoses have no clues from the source: [dict get $outline failure]"
        } elseif {[lc::real_path $file] ni [lmap path [dict get $outline files] {lc::real_path $path}]} {
            return
        } elseif {[llength [dict get $outline errors]]} {
            lassign [lindex [dict get $outline errors] 0] path line message
            Warn "$path:$line: clues from the source may be missing, as libclang cannot parse this: $message"
        }
        return [dict create outline $outline options [dict get $unit options]]
    }

    proc Warn {message} {
        lc::journal::add [dict create type warning message $message]
    }
}
