# Puts a compiler's command line together.

namespace eval lc::build {
    # The command that builds SPEC as PROGRAM (or has no -o), to be run in FOLDER, by default the source's.
    # The user's flags come last, so that they win and their libraries link.
    proc command {board toolchain spec program {folder ""}} {
        set model [dict get $spec model]
        set recipe [lc::recipe::of $toolchain]
        set sources [$recipe sources $spec]
        set own [concat [dict get $toolchain flags] [dict get $toolchain models $model]]
        if {[GoesByEndings $spec $sources] && [regexp {^-x cu(?:da)? } $own]} {
            set own [lrange $own 2 end]
        }
        # A program of another model may have OpenMP on the host as well.
        if {[lc::get $spec with_openmp 0]} {
            lappend own {*}[lc::get [dict get $toolchain models] openmp]
        }
        if {[dict get $spec level] eq "release"} {
            set own [concat [lc::filter flag $own {$flag ni {-g -G -O0}}] [dict get $toolchain release]]
        } elseif {[dict get $spec level] ne ""} {
            lappend own {*}[dict get $toolchain optimized] [dict get $spec level]
        }
        set flags [concat [lc::text::words [lc::setting COMPILER_FLAGS]] [dict get $spec flags]]
        # nvcc has no flag that takes debug information back, so the kit carries out -g0 for it.
        if {[dict get $toolchain name] eq "nvcc" && "-g0" in $flags} {
            set own [lc::filter flag $own {$flag ni {-g -G}}]
            set flags [lc::filter flag $flags {$flag ne "-g0"}]
        }
        if {[dict get $toolchain name] in {clang hipcc}} {
            set flags [lmap flag $flags {lc::get {-rdc=true -fgpu-rdc} $flag $flag}]
        }
        set link [dict get $toolchain link]
        set extra {compile {} link {}}
        if {[info commands ::lc::model::$model] ne ""} {
            set extra [::lc::model::$model $board $toolchain]
        }
        set inputs {}
        set folder [expr {$folder eq "" ? [file dirname [dict get $spec source]] : $folder}]/
        foreach source $sources {
            set name $source
            if {[string first $folder $source] == 0} {
                set name [regsub {^[-@]} [string range $source [string length $folder] end] {./&}]
            }
            lappend inputs {*}[InputWords $toolchain $name]
            if {[lc::language::dialect $source] ni {c fortran} && "-lstdc++" ni $link} {
                lappend link -lstdc++
            }
        }
        lappend flags {*}[dict get $extra link]
        if {"-x" in $own} {
            set flags [ForLinkers $toolchain $flags $folder]
        }
        return [concat [$recipe wrapper $toolchain $sources] [dict get $toolchain command] \
            [Expand $board $toolchain $own] [$recipe flags $spec $program] \
            [list -I[file join $::lc::root include]] [dict get $extra compile] $inputs \
            [expr {$program eq "" ? {} : [list -o $program]}] \
            $flags [Expand $board $toolchain $link]]
    }

    # FLAGS, with their objects and libraries marked as such.  After -x, a compiler takes every file for a source.
    proc ForLinkers {toolchain flags folder} {
        set files [lc::flags::values [lc::flags::spelled $flags $folder] ""]
        concat {*}[lmap flag $flags {
            if {$flag ni $files || ![regexp {\.(?:[ao]|(so[.\d]*))$} $flag - shared]} {
                list $flag
            } elseif {[dict get $toolchain name] ne "nvcc"} {
                list -x none $flag
            } else {
                # nvcc cannot take -x back, and has a linker of its own for device code.  It splits what is not quoted.
                regsub {^.*[\s,].*$} $flag {"&"} flag
                list -Xlinker $flag {*}[expr {$shared eq "" ? [list -Xnvlink $flag] : {}}]
            }
        }]
    }

    # Whether SOURCES are CUDA files beside plain C or C++, which may clash with the names that CUDA declares.
    proc GoesByEndings {spec sources} {
        set others [lc::filter source $sources {[file extension $source] ne ".cu"}]
        if {[llength $others] in [list 0 [llength $sources]] || [dict get $spec model] ne "simt"} {
            return 0
        }
        if {[lsearch -not -regexp $others {\.(?:c|cc|cpp|cxx)$}] >= 0} {
            return 0
        }
        return [expr {
            1 ni [lmap file [concat $others [lc::directives::likely_headers $others [dict get $spec flags] 1]] {
                lc::c::has_gpu_code [lc::language::scan_file [lc::language::of $file c] $file] [expr {$file in $others}]
            }]
        }]
    }

    # A compiler takes a file named like x.CPP or x.Cc for an object file unless it is told.
    proc InputWords {toolchain name} {
        set extension [file extension $name]
        if {$extension in [list .C [string tolower $extension]]} {
            return [list $name]
        }
        if {[lc::language::dialect $name] in {c c++} && [dict get $toolchain name] in {gcc clang}} {
            return [list -x [lc::language::dialect $name] $name -x none]
        }
        # Fortran's endings in capitals ask for the preprocessor.  Those in mixed case are all of fixed form.
        if {[lc::language::dialect $name] eq "fortran" && $extension ne [string toupper $extension]} {
            return [list {*}[lc::get {flang {-ffixed-form -x f95}} [dict get $toolchain name] {-x f77}] $name -x none]
        }
        return [list $name]
    }

    # What TOOLCHAIN builds for, so that its code runs on ARCH.  One that knows only some architectures lists
    # them from old to new, and a device runs code for an older one.
    proc Architecture {toolchain arch} {
        set known [lc::get $toolchain arches]
        if {![llength $known]} {
            return $arch
        }
        regexp {^(\D*)(\d*)} $arch - family number
        set fitting [lc::filter own $known {[regexp {^(\D*)(\d+)$} $own - own_family own_number]
            && $own_family eq $family && $number ne "" && $own_number <= $number}]
        if {![llength $fitting]} {
            lc::cannot_test "[dict get $toolchain name] builds for [join $known {, }], and $arch runs none of them"
        }
        return [lindex $fitting end]
    }

    # @ARCH@ is the device's architecture, @ROOT@ the kit, @PREFIX@ where the compiler is installed, and
    # @HELPER@ the program of the toolchain's helper.
    proc Expand {board toolchain flags} {
        set compiler [lc::real_path [lindex [dict get $toolchain command] 0]]
        set values [list @ARCH@ [Architecture $toolchain [dict get $board device arch]] @ROOT@ $::lc::root \
            @PREFIX@ [file dirname [file dirname $compiler]] @HELPER@ [lindex [lc::get $toolchain helper] 0]]
        lmap flag $flags {string map $values $flag}
    }
}
