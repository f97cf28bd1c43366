# GDB_TREE: the sources of GDB or ROCgdb, and the tests in them.  docs/gdb-developers.md is the reference.

namespace eval lc::tree {
    lc::settings::define GDB_TREE ""

    # The tree's folder of tests.  GDB_TREE may name that or its parent too.
    proc testsuite {} {
        set top [lc::setting GDB_TREE]
        foreach folder [list [file join $top gdb testsuite] [file join $top testsuite] $top] {
            if {[file isfile [file join $folder lib gdb.exp]] && [file isfile [file join $folder config unix.exp]]} {
                return $folder
            }
        }
        set hint [expr {
            [file exists [file join $top config.status]] ? "; this is a build folder, so name its sources" : ""
        }]
        lc::bad_input "$top is not the top of GDB's sources: it has no gdb/testsuite/lib/gdb.exp$hint"
    }

    # Whether PATH lies in the tree, once symbolic links are followed.
    proc holds {path} {
        if {[lc::setting GDB_TREE] eq "" || [catch testsuite]} {
            return 0
        }
        return [expr {[string first [real_path [lc::setting GDB_TREE]]/ [real_path $path]/] == 0}]
    }

    proc real_path {path} {
        return [file dirname [file normalize [file join $path x]]]
    }

    # The tests that the pattern TEST names, as gdb.x/name.  Each has its harness: "gdb" for one of the
    # tree's own, and "kit" for a script in the kit's form or a source with directives.
    proc tests {test} {
        set top [testsuite]
        set pattern [regsub {^(?:\./)?(?:gdb/)?testsuite/|^\./|/$} [string trimright $test /] ""]
        if {[file exists ./$test] || [file pathtype $test] eq "absolute"} {
            if {[string first [real_path $top]/ [set path [real_path [file join [pwd] $test]]]] == 0} {
                set pattern [string range $path [string length [real_path $top]/] end]
            }
        }
        set names [Named $pattern]
        set scripts [lsearch -all -inline $names *.exp]
        set tests [concat {*}[lmap name $scripts {
            list $name [expr {[is_in_kits_form [file join $top $name]] ? "kit" : "gdb"}]
        }]]
        foreach name [WithDirectives [lsearch -all -inline -not $names *.exp]] {
            if {$name eq $pattern || ![IsPartOfAnother $name]} {
                dict set tests $name kit
            }
        }
        return $tests
    }

    # The scripts and sources that PATTERN names by their path, their folder or their base name.  A tree has
    # thousands, so only the folders that it can mean are read.
    proc Named {pattern} {
        set top [testsuite]
        if {[regexp {^gdb\.[^/]+/[^/]+$} $pattern] && [file isfile [file join $top $pattern]]} {
            return [list $pattern]
        }
        set extensions [list .exp {*}[dict keys [lc::language::extensions]]]
        set first [lindex [split $pattern /] 0]
        return [concat {*}[lmap folder [lsort [glob -nocomplain -tails -types d -directory $top gdb.*]] {
            if {$first ne $pattern && ![string match $first $folder]} {
                continue
            }
            set is_whole [string match $pattern $folder]
            lc::filter name [lsort [glob -nocomplain -tails -directory $top $folder/*]] {
                [file extension $name] in $extensions
                && ($is_whole || [string match $pattern $name] || [string match $pattern [file tail $name]])
            }
        }]]
    }

    proc all_scripts {} {
        return [lsort [glob -nocomplain -tails -directory [testsuite] gdb.*/*.exp]]
    }

    # The kit's scripts open their sessions with procedures that GDB's library does not have.
    proc is_in_kits_form {script} {
        set text [lc::text::read_file $script]
        return [expr {
            ([string first debug $text] >= 0 || [string first run_directives $text] >= 0)
            && [regexp -line {^[ \t]*(?:debug(?:_cli)? \S+ .*[\{\\]$|run_directives \S)} $text]
            && ![is_in_gdbs_form $script]
        }]
    }

    proc is_in_gdbs_form {script} {
        return [regexp -line {^[^#]*\m(?:standard_testfile|prepare_for_testing|build_executable|clean_restart)\M} \
            [lc::text::read_file $script]]
    }

    # Those of the source files NAMES that state something to check.
    proc WithDirectives {names} {
        set found {}
        for {set at 0} {$at < [llength $names]} {incr at 1000} {
            set answer [lc::process::run [list grep -liE \
                {(//|/\*|^\s*\*|[!#]|^c)\s*lc-[a-z]|\<LC_WITNESS\s*\(} -- \
                {*}[lrange $names $at $at+999]] -directory [testsuite]]
            lappend found {*}[lc::filter name [split [dict get $answer output] \n] {$name in $names}]
        }
        return $found
    }

    # Whether a script in the kit's form, or another source's lc-sources, already builds the source NAME.
    proc IsPartOfAnother {name} {
        set path [file join [testsuite] $name]
        set answer [lc::process::run [list grep -rlwF -e [file tail $name] [file dirname $path]]]
        foreach other [lc::filter other [split [dict get $answer output] \n] {$other ni [list "" $path]}] {
            if {[file extension $other] eq ".exp"} {
                if {[is_in_kits_form $other]} {
                    return 1
                }
            } elseif {[lc::language::of $other] ne ""} {
                if {[file normalize $path] in [lc::get [dict get [lc::directives::outline $other] options] -sources]} {
                    return 1
                }
            }
        }
        return 0
    }
}
