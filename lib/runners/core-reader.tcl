# The runner of boards that open cores: the suite's recorded ones, or a user's own (CORE).

lc::need runners/live.tcl

oo::class create lc::runner::core_reader {
    superclass lc::runner::live
    variable folder runs

    method toolchains {board} {
        return {nvcc {name nvcc language c version "" models {simt {}} device_code gpu thread_is_warp {}}}
    }

    method prepare {session} {
        set folder ""
        set core [lc::setting CORE]
        if {[$session is_user_file]} {
            if {$core eq ""} {
                lc::bad_input "board [$session board name] needs a core: give --core FILE"
            }
            if {![file isfile $core]} {
                lc::bad_input "cannot read the core" [dict create file $core]
            }
            $session set toolchain name unknown
            return [dict create program $core command {}]
        }
        if {$core ne ""} {
            lc::bad_input "CORE goes with one source file, not with the suite"
        }
        if {[$session spec level] ni {"" release}} {
            lc::skip "the cores are of unoptimized code"
        }
        if {[lc::setting PHASE] ne "build"} {
            set folder [lc::process::temporary_folder [$session folder]]
            set index [lc::cores::unpack $session $folder]
            set runs [dict get $index runs]
            $session set size "stored cores"
            $session set toolchain [dict merge [$session toolchain] [dict get $index compiler]]
            verbose -log "These cores were recorded with [dict get $index recorded]" 2
        }
        return {program "" command {}}
    }

    method begin {session} {
        $session new_debugger
    }

    method end {session failure} {
        $session drop_debugger
        lc::process::release $folder
    }

    method OpenCore {session core} {
        $session open_core $core
        foreach action [$session setup] {
            $session set_up [lindex $action 1]
        }
    }

    method fault_core {session extent} {
        set runs [lassign $runs run]
        if {[dict get $run failure] ne ""} {
            lc::skip "there is nothing to open, as the driver has written [dict get $run failure seen]"
        }
        return [list [file join $folder $extent.core] {}]
    }

    method Trace {session} {
        set runs [lassign $runs run]
        foreach line [lc::cores::line_names $session [$session lines]] {
            if {$line ni [lc::get $run lines]} {
                lc::cannot_test "the cores are stale: none was recorded for $line"
            }
        }
        file copy -force [file join $folder [dict get $run output]] [[$session output] path]
        foreach stop [dict get $run stops] {
            my OpenCore $session [file join $folder [dict get $stop core]]
            tracer set_breakpoints
            tracer note [$session debugger arrivals_in_core [dict get $stop counted]]
            tracer clear_breakpoints
        }
    }

    # A user's core shows one moment, at which threads may stand anywhere.
    method observe {session lines} {
        if {![$session is_user_file]} {
            return [next $session $lines]
        }
        set core [$session build program]
        try {
            my OpenCore $session $core
        } trap {LANECHECK ABORT refused} {message} {
            lc::bad_input "not a GPU core that this debugger can open: $message" [dict create file $core]
        }
        set groups [lmap group [$session debugger all_groups] {my InOwnFrame $session $group}]
        lc::Tracer create tracer $session $lines
        tracer note $groups
        set more [dict create extent moment route [list [list core [file tail $core]]]]
        if {![llength [concat {*}[lc::pluck visits [dict values [tracer observations]]]]]} {
            dict set more elsewhere [lc::text::some [lsort -unique [lmap group $groups {
                lc::spot::show_frame [dict get $group frame]
            }]]]
        }
        return [list [tracer observations $more][tracer destroy] {}]
    }

    # GROUP with its innermost frame in the user's files; a trap or an assert stops in a library.
    method InOwnFrame {session group} {
        set frames [lc::observe::frames $session $group {stack 0}]
        set level 0
        foreach frame $frames {
            foreach file [dict keys [$session sources files]] {
                if {[lc::spot::is_in_file $frame $file]} {
                    return [dict replace $group frame $frame library_frames $level]
                }
            }
            incr level [expr {![dict exists $frame has_no_level]}]
        }
        return [dict replace $group frame [lindex $frames 0]]
    }
}
