# Finds out what this machine has for a board: debugger, device and compilers.

namespace eval lc::probe {
    variable cache {}
    # If this is not empty, the toolchains of other languages are not looked for.
    variable languages {}

    # Each compiler family's mark in the output of --version.  The first that matches counts.
    variable families {
        nvcc {release \S+ V(\d[\d.]*)}
        hipcc {HIP version: (\d[\d.]*)}
        flang {flang(?:-new)? version (\d[\d.]*)}
        gfortran {GNU Fortran \([^\n]*\) (\d[\d.]*)}
        python {^Python (\d[\d.]*)}
        clang {clang version (\d[\d.]*)}
        gcc {\) (\d[\d.]*).*Free Software Foundation}
    }
    foreach family [dict keys $families] {
        lc::settings::define [string toupper $family] ""
    }
    unset family

    # The definition of board NAME, with what was found: debugger, device, the toolchains that are
    # there, those that are not (missing), and under "lacks" the reasons why it cannot run.  "optional" names
    # the toolchains of other languages than the board's first, which only their own tests need.  Under
    # "closed_paths", a path of VIA has the reason why it cannot be taken, if there is one.
    proc board {name} {
        variable cache
        # The file is loaded even if the answer is cached, since it may define an adapter.
        set definition [lc::board::definition $name]
        if {![dict exists $cache $name]} {
            dict set cache $name [Probe $definition]
        }
        return [dict get $cache $name]
    }

    # Takes the BOARDS, by name, as another process has probed them.
    proc adopt {boards} {
        variable cache
        set cache [dict merge $cache $boards]
    }

    # From now on, looks only for the toolchains of these LANGUAGES.
    proc limit_to {own_languages} {
        variable languages $own_languages
    }

    # A prebuilt program needs no compiler, so the lack of one must not stop the board.
    proc without_compiler {name} {
        variable cache
        if {![usable $name] && ![dict size [dict get [board $name] toolchains]]} {
            dict set cache $name [Probe [dict replace [lc::board::definition $name] toolchains {}]]
        }
    }

    proc usable {name} {
        return [expr {![llength [dict get [board $name] lacks]]}]
    }

    proc require {name} {
        if {![usable $name]} {
            lc::cannot_test "board $name cannot run: [why_not $name]"
        }
    }

    proc why_not {name} {
        return [join [dict get [board $name] lacks] "; "]
    }

    proc why_no_compiler {board language model} {
        set defined [dict get [lc::board::definition [dict get $board name]] toolchains]
        set reasons [lmap {name reason} [dict get $board missing] {
            expr {[lc::board::builds [dict get $defined $name] $language $model] ? $reason : [continue]}
        }]
        set sort [expr {$language eq "c" ? "" : " in [string totitle $language]"}]
        return [join [list "no compiler of board [dict get $board name] builds $model programs$sort" {*}$reasons] ": "]
    }

    proc Probe {board} {
        variable languages
        if {[llength $languages]} {
            set board [lc::board::with_languages $board $languages]
        }
        set adapter [lc::adapter::[dict get $board adapter] new]
        set board [dict merge {debugger {} lacks {} missing {} optional {}} $board]
        dict set board lanes [$adapter has_lanes]
        foreach part {Device Debugger Toolchains Kernels} {
            try {
                $part board $adapter
            } trap {LANECHECK CANNOT_TEST} {reason} {
                dict lappend board lacks $reason
            }
        }
        $adapter destroy
        return $board
    }

    # Whether the device of BOARD still answers as it did.  If not, the board can no longer run.
    proc is_healthy {board} {
        variable cache
        set ids [dict get $board device ids]
        if {
            ![llength $ids] || (![catch {lc::ask_adapter [dict get $board adapter] find_device} device]
                && [dict get $device ids] eq $ids)
        } {
            return 1
        }
        dict set cache [dict get $board name] lacks [list "the device stopped answering"]
        return 0
    }

    proc Device {board_name adapter} {
        upvar 1 $board_name board
        set arch [lc::setting ARCH]
        if {[dict get $board device] eq ""} {
            if {[lc::setting PHASE] eq "build" && $arch ne ""} {
                dict set board device [dict create name none driver none width 0 ids {}]
            } else {
                try {
                    dict set board device [$adapter find_device]
                } trap {LANECHECK CANNOT_TEST} {reason} {
                    set hint [lc::get {build "; to build for one, set ARCH"} [lc::setting PHASE]]
                    lc::cannot_test $reason$hint
                }
            }
        }
        set is_emulated [expr {[lc::setting EMULATED] || [lc::get [dict get $board device] is_emulated 0]}]
        if {$is_emulated && [dict get $board evidence] eq "live"} {
            dict set board evidence emulated
        }
        if {$arch ne "" && [dict get $board lanes]} {
            dict set board device arch $arch
        }
    }

    proc Debugger {board_name adapter} {
        upvar 1 $board_name board
        if {[lc::setting PHASE] eq "build"} {
            return
        }
        set command [list {*}[Locate debugger [lc::setting GDB] [dict get $board debuggers]] \
            {*}[lc::text::words [lc::setting GDBFLAGS]]]
        $adapter check_arguments [lrange $command 1 end]
        set banner [$adapter banner $command]
        set identity [$adapter identify $banner]
        if {$identity eq ""} {
            lc::cannot_test "[file tail [lindex $command 0]] is not\
                [lindex [dict get $board debuggers] 0]: --version gave\
                \"[lc::text::shorten [lindex [split $banner \n] 0] 100]\""
        }
        dict set board debugger [dict replace $identity command $command]
        if {[dict exists $identity evidence]} {
            dict set board evidence [dict get $identity evidence]
        }
        foreach path [lc::filter path [lc::via::chosen] {$path ne $::lc::via::default}] {
            dict set board closed_paths $path [expr {
                [dict get $board runner] in {live core_reader} ? [$adapter why_not_via $path $command]
                : "board [dict get $board name] takes only the path $::lc::via::default"
            }]
        }
        if {[RunsKernels $board]} {
            $adapter require_gpu_support [lc::process::confined {} [$adapter session_command $command]]
        }
    }

    proc RunsKernels {board} {
        return [expr {[dict get $board lanes] && [dict get $board runner] in {live core_writer}}]
    }

    # Calls lc::cannot_test if the kernels that one of COMPILERS builds cannot be used on the board NAME.
    proc require_kernels {name compilers} {
        set board [board $name]
        if {![RunsKernels $board]} {
            return
        }
        dict set board toolchains [dict filter [dict get $board toolchains] key {*}$compilers]
        set adapter [lc::adapter::[dict get $board adapter] new]
        try {
            foreach reason [dict values [lc::trial::failures $board $adapter]] {
                lc::cannot_test "board $name cannot run: $reason"
            }
        } finally {
            $adapter destroy
        }
    }

    # A compiler whose kernels do not run counts as missing, as long as the board has another.
    proc Kernels {board_name adapter} {
        upvar 1 $board_name board
        if {!$::lc::trial::is_wanted || [llength [dict get $board lacks]] || ![RunsKernels $board]} {
            return
        }
        set failures [lc::trial::failures $board $adapter]
        set working [dict remove [dict get $board toolchains] {*}[dict keys $failures]]
        set is_left [llength [Essential [dict replace $board toolchains $working]]]
        dict for {name reason} $failures {
            if {!$is_left || [users_choice $name] ne ""} {
                lc::cannot_test $reason
            }
            dict set board missing $name $reason
        }
        dict set board toolchains $working
    }

    # The command that the user has named for the toolchain NAME, as in GCC=gcc-14.
    proc users_choice {name} {
        set setting [string toupper $name]
        return [expr {$setting in [lc::settings::names] ? [lc::setting $setting] : ""}]
    }

    # The command that the user CHOSE, or else the first of CANDIDATES that is installed.
    proc Locate {what chose candidates} {
        if {$chose ne ""} {
            set command [lc::text::words $chose]
            set candidates [list [expr {[file isfile $chose] ? [list $chose] : $command}]]
        }
        foreach candidate $candidates {
            if {[llength [set command [lc::process::find $candidate]]]} {
                return $command
            }
        }
        # A launcher may lead to another machine or a container, which has its own programs.
        if {$what eq "debugger" && [lc::setting LAUNCHER] ne ""} {
            return [lindex $candidates 0]
        }
        lc::cannot_test "no $what [lindex $candidates 0 0]"
    }

    proc Toolchains {board_name adapter} {
        upvar 1 $board_name board
        set defined [dict get $board toolchains]
        dict set board toolchains {}
        if {![dict size $defined]} {
            return
        }
        if {[lc::setting PHASE] eq "debug"} {
            set interpreted [dict filter $defined script {- toolchain} {lc::interpreter::is_used_by $toolchain}]
            if {$interpreted ne $defined} {
                dict set board toolchains [lc::build::stored_toolchains [dict get $board name]]
            }
            set defined $interpreted
        } elseif {[lc::setting COMPILER] ne ""} {
            set defined [Chosen $defined]
        }
        set first [lc::get [lindex [dict values [dict merge [dict get $board toolchains] $defined]] 0] language]
        dict for {name toolchain} $defined {
            if {[dict get $toolchain language] ne $first} {
                dict lappend board optional $name
            }
            Toolchain board $name $toolchain
        }
        if {![llength [Essential $board]]} {
            set missing [dict remove [dict get $board missing] {*}[dict get $board optional]]
            lc::cannot_test [join [dict values $missing] ", "]
        }
    }

    # The toolchains of BOARD that make it worth running: those of its first language, and those that the user named.
    proc Essential {board} {
        return [dict filter [dict get $board toolchains] script {name toolchain} {
            expr {$name ni [lc::get $board optional] || [users_choice [Family $name $toolchain]] ne ""}
        }]
    }

    # Whether the board is worth running without the toolchain NAME.  An interpreter may lack any of its packages.
    proc is_optional {board name} {
        set toolchain [lc::get [dict get $board toolchains] $name]
        return [expr {
            [lc::interpreter::is_used_by $toolchain] || ($toolchain ne "" && ![dict exists [Essential $board] $name])
        }]
    }

    # The toolchain NAME of BOARD has turned out not to work.
    proc note_missing {board name reason} {
        variable cache
        dict set cache $board missing $name $reason
        dict unset cache $board toolchains $name
    }

    proc families_in {toolchains} {
        lmap {name toolchain} $toolchains {Family $name $toolchain}
    }

    proc Family {name toolchain} {
        return [expr {[lc::get $toolchain family] eq "" ? $name : [dict get $toolchain family]}]
    }

    # Adds NAME to the board's toolchains, or to those that are missing.
    proc Toolchain {board_name name toolchain} {
        upvar 1 $board_name board
        set chose [users_choice [Family $name $toolchain]]
        set preferred [dict get $toolchain fallback_for]
        if {$chose eq "" && [dict exists $board toolchains $preferred]} {
            return
        }
        try {
            if {![dict exists $toolchain command]} {
                set command [Locate compiler $chose [dict get $toolchain compilers]]
                RequireTrial $command [dict get $toolchain trial]
                set toolchain [dict merge $toolchain [Identify $command]]
            }
            if {[set helper [dict get $toolchain helper]] ne ""} {
                set own [dict get [lc::board::definition [dict get $board name]] toolchains $helper]
                dict set toolchain helper [Locate compiler [users_choice $helper] [dict get $own compilers]]
            }
            if {[lc::interpreter::is_used_by $toolchain]} {
                set toolchain [lc::interpreter::identify $name $toolchain]
            }
            dict set board toolchains $name $toolchain
            dict unset board missing $preferred
        } trap {LANECHECK CANNOT_TEST} {reason options} - trap {LANECHECK SKIP} {reason options} {
            # The user names an interpreter for all its packages, and may lack some of them.
            if {$chose ne "" && [lindex [dict get $options -errorcode] 1] ne "SKIP"} {
                lc::cannot_test $reason
            }
            dict set board missing $name $reason[regsub {.+} [dict get $toolchain needs] { (&)}]
        }
    }

    # A compiler that refuses its toolchain's trial FLAGS lacks a part that every build would need.
    proc RequireTrial {command flags} {
        if {[llength $flags] && [dict get [set answer [lc::process::run [concat $command $flags]]] status] ne "0"} {
            lc::cannot_test [lc::text::shorten [lindex [split [dict get $answer output] \n] 0] 120]
        }
    }

    # The toolchains for COMPILER.  One of an unknown family gets the first toolchain's flags.
    proc Chosen {defined} {
        variable families
        set identity [Identify [Locate compiler [lc::setting COMPILER] {}]]
        set family [dict get $identity name]
        set own [dict filter $defined script {name toolchain} {expr {[Family $name $toolchain] eq $family}}]
        if {[dict size $own]} {
            return [dict map {- toolchain} $own {dict merge $toolchain $identity}]
        }
        if {[dict exists $families $family]} {
            lc::cannot_test "the board builds with [join [dict keys $defined] { or }], not $family"
        }
        return [dict create $family [dict merge [lindex $defined 1] $identity]]
    }

    proc Identify {command} {
        variable families
        set answer [lc::process::run [list {*}$command --version]]
        set banner [dict get $answer output]
        set name [file tail [lindex $command 0]]
        if {[dict get $answer status] ne "0"} {
            lc::cannot_test "$name --version fails: [lc::text::shorten [lindex [split $banner \n] 0]]"
        }
        set version [lindex [regexp -inline {\d+(?:\.\d+)+} $banner] 0]
        dict for {family pattern} $families {
            if {[regexp $pattern $banner - version]} {
                set name $family
                break
            }
        }
        # A board need not say what such a compiler is for.
        return [dict create name $name version $version command $command banner $banner \
            {*}[expr {$name in {flang gfortran} ? {language fortran} : {}}]]
    }

    # One line that names what really runs on BOARD.
    proc describe {board} {
        set tools [list [dict get $board debugger] {*}[dict values [dict get $board toolchains]]]
        set parts [lmap tool [lc::filter tool $tools {$tool ne ""}] {
            string cat [dict get $tool name] " " [dict get $tool version]
        }]
        set device [dict get $board device]
        lappend parts "[dict get $device name] ([dict get $device arch])"
        if {[dict get $board lanes] && [dict get $device driver] ne "none"} {
            lappend parts "driver [dict get $device driver]"
        }
        if {[dict get $board evidence] eq "stand-in"} {
            lappend parts "A STAND-IN DEBUGGER, so no result counts"
        } elseif {[dict get $board evidence] eq "emulated"} {
            lappend parts "AN EMULATOR, so no result is a GPU's"
        }
        return [join $parts ", "]
    }
}
