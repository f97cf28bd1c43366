# Whether a defect record speaks of a session, and what it says of the version of its tool there.

namespace eval lc::known {
    # What a record may ask of a session on the probed BOARD.
    proc facts {board compiler level via} {
        return [dict create board [dict get $board name] arch [dict get $board device arch] \
            driver [lc::get [dict get $board device] driver] debugger [dict get $board debugger] \
            compiler $compiler level [expr {$level eq "" ? "-O0" : $level}] via $via]
    }

    # What the record of SYMPTOM says of its tool's version: seen, read, fixed, spared or untried.
    proc standing {symptom facts} {
        set fields [dict merge [dict get $symptom record] $symptom]
        set version [version [dict get $fields tool] $facts]
        foreach {key operator standing} {fixed-in >= fixed not-in "" spared seen-in "" seen read-in "" read} {
            if {[dict exists $fields $key] && [lc::versions::within $version $operator[dict get $fields $key]]} {
                return $standing
            }
        }
        return untried
    }

    # A front end has the version of the project that it is a part of, and nvcc runs the tools of its own release.
    proc version {tool facts} {
        set relatives {gcc gfortran llvm {clang flang} ptxas nvcc nvlink nvcc}
        set names [list [string tolower $tool] {*}[lc::get $relatives $tool]]
        foreach own [list [dict get $facts debugger] [dict get $facts compiler]] {
            if {[string tolower [lc::get $own name]] in $names} {
                return [lc::get $own version]
            }
        }
        return [lc::get [list driver [lc::get $facts driver] rocm [lc::get [dict get $facts debugger] rocm]] $tool]
    }

    # Whether RECORD blames the debugger or the compiler.  An assembler or a linker is a part of the compiler.
    proc role {record facts} {
        set tool [dict get $record tool]
        if {[string match -nocase *$tool [lc::get [dict get $facts debugger] name]]} {
            return debugger
        }
        set compilers [list ptxas nvlink nvcc [lc::get [dict get $facts compiler] name]]
        return [expr {$tool in $compilers ? "compiler" : $tool}]
    }

    # Whether the conditions among FIELDS hold.
    proc applies {fields facts} {
        dict for {key -} [dict filter $fields key board arch level via] {
            if {![lc::text::matches_any [Alternatives $fields $key] [dict get $facts $key]]} {
                return 0
            }
        }
        foreach key {debugger compiler} {
            if {[dict exists $fields $key] && ![IsTool [Alternatives $fields $key] [dict get $facts $key]]} {
                return 0
            }
        }
        return 1
    }

    proc Alternatives {fields key} {
        lmap part [split [dict get $fields $key] ,] {string trim $part}
    }

    # An alternative is a name and any number of versions; 13 covers 13.0 and 13.2.1.
    proc IsTool {alternatives tool} {
        foreach alternative $alternatives {
            set versions [lassign [regexp -all -inline {\S+} $alternative] name]
            set patterns [lmap version $versions {string cat $version .*}]
            if {
                [string equal -nocase $name [lc::get $tool name]]
                && (![llength $versions] || [lc::text::matches_any $patterns [dict get $tool version].])
            } {
                return 1
            }
        }
        return 0
    }
}
