# The runner of boards that open cores: the suite's recorded ones, or a user's own (CORE).

namespace eval lc::replay {
    namespace export toolchains prepare begin end visit_places
    namespace ensemble create
    namespace path ::lc::session

    proc toolchains {} {
        return {nvcc {name nvcc version "" models {simt {}} device_code gpu thread_is_warp {}}}
    }

    proc prepare {} {
        if {[lc::setting CORE] ne "" && !$::lc::session::for_user_file} {
            lc::bad_input "CORE goes with one source file, not with the suite"
        }
        if {$::lc::session::for_user_file} {
            if {[lc::setting CORE] eq ""} {
                lc::bad_input "board [dict get $::lc::current name] needs a core: give --core FILE"
            }
            if {![file isfile [lc::setting CORE]]} {
                lc::bad_input "cannot read the core" [dict create file [lc::setting CORE]]
            }
            put toolchain name unknown
            return [dict create program [lc::setting CORE] command {}]
        }
        if {[get spec level] ne ""} {
            lc::skip "the cores are of unoptimized code"
        }
        if {[lc::setting PHASE] ne "build"} {
            put index [lc::cores::unpack [Folder]]
            put toolchain [dict merge [get toolchain] [get index compiler]]
            verbose -log "These cores were recorded with [get index recorded]" 2
        }
        return {program "" command {}}
    }

    proc Folder {} {
        return [get folder].cores
    }

    proc begin {} {
        put adapter [lc::adapter::[dict get $::lc::current adapter] new]
        put device_environment {}
    }

    proc end {failure} {
        [get adapter] destroy
        file delete -force [Folder]
    }

    # A debugger does not forget all of one core when it opens the next, so each gets its own.
    proc Open {core} {
        [get adapter] destroy
        begin
        debugger open [lc::live::debugger_command] [file dirname $core]
        debugger open_core [file tail $core]
    }

    proc visit_places {} {
        if {$::lc::session::for_user_file} {
            lc::snapshot::visit [lc::setting CORE]
            return
        }
        put index runs [lassign [get index runs] run]
        foreach line [lc::cores::wanted_lines] {
            if {$line ni [lc::get $run lines]} {
                lc::cannot_test "the cores are stale: none was recorded for $line"
            }
        }
        file copy -force [file join [Folder] [dict get $run output]] [lc::live::output_file]
        set had_code {}
        foreach stop [dict get $run stops] {
            Open [file join [Folder] [dict get $stop core]]
            set places_by_number [lc::live::break_at_places]
            lc::live::visit_groups [debugger arrivals_in_core [dict get $stop counted]] $places_by_number
            dict for {number spot} $places_by_number {
                if {[lindex $spot 1] in [debugger lines_of $number]} {
                    dict set had_code $spot 1
                }
            }
        }
        foreach spot [dict keys [get places]] {
            put places $spot had_code [dict exists $had_code $spot]
        }
        return
    }
}
