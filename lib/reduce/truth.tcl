# Runs a draft with no debugger, to learn what is true at its failing line, and whether it is free of undefined
# behaviour.  Without that, deleting an assignment would make any check of a value fail.
#
# A probe before the failing line tells the truth.  It has one of these modes:
#   sample   the audit's recorder notes the checked value at each pass of the sampled thread
#   value    every thread prints the value at every pass
#   count    every thread prints that it passes
#   none     there is no probe

namespace eval lc::reduce {
    variable warning_pattern {(?x)warning\ \#940.*
        |[Ww]arning:.*\[-W(?:sometimes-uninitialized|return-type|implicit-int|implicit-function-declaration
            |main|main-return-type)\]}
}

oo::class create lc::reduce::Truth {
    # The STATE is described in judge.tcl.
    # `warnings` are those of the last build that hint at undefined behaviour.
    variable state folder session warnings

    constructor {own_state own_folder} {
        lassign [list $own_state $own_folder] state folder
        set session ""
    }

    destructor {
        if {$session ne ""} {
            $session destroy
        }
    }

    # The `status`, `output` and `seconds` of a run of LINES and the `truth` that its probe gives, or else a
    # `complaint`.  Also the build's `warnings`.  If IS_GUARDED, the build looks for undefined behaviour, and unset
    # memory has other bytes than without.
    method of {lines is_guarded} {
        set mode [dict get $state target mode]
        set here [lc::reduce::draft::here $lines]
        set expression [regsub {^$} [dict get $state target expression] 0]
        set sample [lc::reduce::judge::sample $lines]
        if {$mode eq "sample"} {
            set lines [my Probed $lines $here "LC_AUDIT_SITE(0, LC_AUDIT_NUMBER(0, 0, $expression))"]
        } elseif {$mode ne "none"} {
            set lines [my Printing $lines $here [expr {$mode eq "value" ? $expression : 0}]]
        }
        if {[set complaint [my Build $lines $is_guarded [expr {$mode eq "sample"}] $sample]] ne ""} {
            return [list complaint $complaint]
        }
        set began [clock milliseconds]
        set run [my Run $is_guarded $sample {}]
        set truth [lsort [regexp -all -inline -line {lc-truth.*} [dict get $run output]]]
        if {$mode eq "sample"} {
            set passes [dict get [lc::audit_record::parse [dict get $run record]] passes]
            set truth [lmap pass [dict values [dict filter $passes key "0 * * 0 *"]] \
                {lc::get [dict get $pass values] 0}]
        }
        return [dict create status [dict get $run status] truth $truth output [dict get $run output] \
            warnings $warnings seconds [expr {([clock milliseconds] - $began) / 1000.0}]]
    }

    # What a checker of GPU code has against the last build, which has ended with STATUS, if anything.  One that could
    # not start or has run out of time has shown nothing, so any other status is an objection.
    method objection {status} {
        set usual [lc::setting TIMEOUT]
        lc::settings::assign TIMEOUT [expr {10 * $usual}]
        try {
            foreach checker [expr {[$session expects_device] \
                ? [lc::ask_adapter [$session board adapter] checker_commands] : {}}] {
                set run [my Run 0 {} $checker]
                if {[dict get $run status] ne $status} {
                    return "[lindex $checker 0] ends with [dict get $run status]:\
                        [lc::text::shorten [dict get $run output]]"
                }
            }
        } finally {
            lc::settings::assign TIMEOUT $usual
        }
    }

    # The indices of the statements of LINES that a run leaves `idle`, and of those that have `run`.
    method coverage {lines} {
        set written [my Open $lines]
        $session set build command [my Command]
        set sites {}
        foreach found [lc::libclang::parse $session [lc::libclang::units $session]] {
            foreach function [lc::get $found functions] {
                foreach site [dict get $function sites] {
                    set spot [list [file normalize [dict get $function file]] [dict get $site line]]
                    if {[dict exists $written indices $spot]} {
                        dict set sites [dict get $written indices $spot] [dict get $site alone]
                    }
                }
            }
        }
        dict for {index is_alone} $sites {
            lset lines $index [my Statement "LC_AUDIT_MARK($index)" $is_alone][lindex $lines $index]
        }
        if {![dict size $sites] || [my Build $lines 0 [llength $lines] {}] ne ""} {
            return {idle {} run {}}
        }
        set ran [dict get [lc::audit_record::parse [dict get [my Run 0 {} {}] record]] ran]
        return [list idle [lsort -integer [dict keys [dict remove $sites {*}[dict keys $ran]]]] run \
            [lsort -integer [dict keys $ran]]]
    }

    # The drafts that repeat only the launch of LINES that fails.
    method launches {lines} {
        set probed [lc::reduce::launch::recording $lines]
        if {![llength $probed]} {
            return
        }
        set target [dict get $state target]
        if {![dict get $target faults] && [set here [lc::reduce::draft::here $lines]] >= 0} {
            set probed [my Probed $probed $here [lc::reduce::launch::probe $lines]]
        }
        if {[my Build $probed 0 0 {}] eq ""} {
            return [lc::reduce::launch::drafts $lines [dict get [my Run 0 {} {}] output] \
                [expr {[dict get $target faults] ? [dict get $target status] : 0}]]
        }
    }

    method Statement {expression is_alone} {
        return [expr {$is_alone ? "if ($expression) {} else " : "(void)($expression); "}]
    }

    # LINES with EXPRESSION, which is 0, before the statement that follows the index HERE.
    method Probed {lines here expression} {
        set before [lindex [lsearch -all -inline -not -regexp [lrange $lines 0 $here] {^\s*//}] end]
        return [lreplace $lines $here $here [my Statement $expression \
            [regexp {(?:\)|\melse|\mdo|^\s*#\s*pragma.*)$} $before]]]
    }

    method Printing {lines here expression} {
        if {![lc::language::is_c [dict get $state name]]} {
            return [lreplace $lines $here $here "      print *, 'lc-truth', $expression"]
        }
        set print [expr {[dict get $state model] eq "simt" ? "printf" : "__builtin_printf"}]
        return [my Probed $lines $here [format {%s("lc-truth %%.17g\n", (double)(%s)) * 0} $print $expression]]
    }

    # Writes LINES, and makes the session of their program.
    method Open {lines} {
        set main [file join $folder probed [dict get $state name]]
        set written [lc::reduce::draft::write $lines $main parts]
        set options [dict merge {-args {} -env {} -flags {} -sources {} -optimize "" -folder "" -input ""} \
            [dict get [lc::directives::outline $main] options]]
        set models [lc::directives::models [lc::directives::sources $main [dict get $options -sources]] \
            [dict get $options -flags]]
        set spec [dict create source $main sources [dict get $options -sources] model [lindex $models 0] \
            with_openmp [expr {[lindex $models 0] in {simt kokkos openacc} && "openmp" in $models}] \
            flags [dict get $options -flags] level [regsub {^-O0$} [dict get $options -optimize] ""]]
        if {$session ne ""} {
            $session destroy
        }
        set session [lc::Session new board [dict get $state board] toolchain [dict get $state toolchain] spec $spec \
            options $options folder $folder is_user_file 1 directory [dict get $options -folder] input \
            [dict get $options -input]]
        return $written
    }

    method Command {} {
        return [lc::build::command [$session board] [$session toolchain] [$session spec] [file join $folder program]]
    }

    # Returns what the compiler has against LINES, if anything.  They have as many SITES of the audit's recorder.
    method Build {lines is_guarded sites sample} {
        if {$sites} {
            lc::text::write_file [file join $folder record.h] [my Header $sites $sample]
            foreach start [lc::reduce::draft::starts $lines] {
                lset lines $start+1 "#include \"$folder/record.h\"\n[lindex $lines $start+1]"
            }
        }
        my Open $lines
        set flags [concat [expr {$is_guarded ? [my Guards] : {}}] [expr {$sites ? "-ldl" : {}}]]
        if {[$session spec model] eq "simt"} {
            lappend flags -include stdio.h
        } elseif {[$session toolchain name] ne "nvcc"} {
            lappend flags -g0
        }
        set answer [lc::process::run [concat [my Command] $flags] -directory [file join $folder probed] -ms \
            $::lc::build::compile_ms]
        set warnings [regexp -all -inline -line $::lc::reduce::warning_pattern [dict get $answer output]]
        if {[dict get $answer status] ne "0"} {
            return [lindex [list {*}[regexp -inline -line {\merror\M.*} [dict get $answer output]] \
                [dict get $answer output]] 0]
        }
    }

    # The tables that include/lanecheck/audit.h needs.
    method Header {sites sample} {
        lassign {{{0}} ""} places warp
        if {[lc::get $sample block host] ne "host"} {
            set places "{{0, [dict get $sample passes]}}"
            set warp "{0, 0, [dict get $sample passes], [dict get $sample block], [dict get $sample thread], 1}, "
        }
        return [join [list "#define LC_AUDIT_SITES $sites" "#define LC_AUDIT_PROBES $sites" \
            "#define LC_AUDIT_PLACES $places" \
            "#define LC_AUDIT_WARPS {$warp{-1}}" "#include <lanecheck/audit.h>" ""] \n]
    }

    # The flags that warn of undefined behaviour, or trap it.
    method Guards {} {
        switch -- [$session toolchain name] {
            gfortran {return {-fcheck=bounds,do,mem,pointer -finit-integer=-1431655766 -finit-real=nan \
                -Werror=uninitialized}}
            nvcc {return --diag-error=549}
            flang {return}
        }
        set flags {-Werror=uninitialized -Wreturn-type}
        if {[$session toolchain name] ne "gcc"} {
            lappend flags -Wno-error=sometimes-uninitialized
        }
        if {[lc::language::dialect [dict get $state name]] eq "c"} {
            lappend flags -Wimplicit-int -Wimplicit-function-declaration -Wmain
        }
        if {[$session spec model] in {plain openmp} || (![$session board lanes] && [$session spec model] eq "kokkos")} {
            lappend flags -fsanitize=address,undefined -fsanitize-undefined-trap-on-error \
                -ftrivial-auto-var-init=pattern -include [file join $::lc::root lib reduce guards.h]
        }
        return $flags
    }

    # Runs the last build, under the words of a CHECKER if there are any.  Two runs with other NUMBERs hold up other
    # threads.
    method Run {number sample checker} {
        set list [expr {[lc::get $sample block] eq "host" \
            ? "0 0 [dict get $sample thread] [dict get $sample passes]" : ""}]
        lc::text::write_file [file join $folder list] $list
        set options {abort_on_error=1 detect_leaks=0 verify_asan_link_order=0 max_malloc_fill_size=1000000}
        set environment [list ASAN_OPTIONS=[join $options :] "LANECHECK_AUDIT=[expr {$number + 1}] 0" \
            LANECHECK_AUDIT_LIST=$folder/list LANECHECK_AUDIT_NAME=program]
        if {[$session board lanes]} {
            # Only a debugger needs a device to itself.
            set id [lindex [$session board device ids] 0]
            $session set device_environment [lc::ask_adapter [$session board adapter] device_environment $id]
            lappend environment LANECHECK_AUDIT_EARLY=1
        }
        set recorder [expr {[file exists $folder/record.h] \
            ? [lc::audit::with_recorder $environment] : [list env {*}$environment]}]
        return [$session run_with [list {*}[my OffOverlay $checker] {*}$recorder [file join $folder program]] \
            [$session working_folder]]
    }

    # The words of a CHECKER, changed so that only its program is on the overlay.  compute-sanitizer fails there.
    method OffOverlay {checker} {
        if {[llength $checker]} {
            return [list sh -c {export LANECHECK_PRELOAD="$LD_PRELOAD" TMPDIR="$0"; unset LD_PRELOAD; exec "$@"} \
                $folder {*}$checker sh -c {export LD_PRELOAD="$LANECHECK_PRELOAD:$LD_PRELOAD"; exec "$@"} sh]
        }
    }
}
