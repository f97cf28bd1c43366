# The order in which a draft is cut: first what never runs, then statements, and then parts of statements.

oo::class create lc::reduce::Passes {
    variable search state name folder

    constructor {own_search own_state own_folder} {
        lassign [list $own_search $own_state $own_folder] search state folder
        set name [dict get $state name]
    }

    method run {} {
        my Format 1000
        my Merge
        $search hopefully depth {
            my NeverRun $depth
            my Unreferenced $depth
        }
        $search cut [lc::reduce::cuts::samples [$search lines]] full 1
        my Rounds
        if {[lc::language::is_c $name]} {
            my Format 100
            lc::reduce::cvise::run $search $state $folder
            my Rounds
            my Format 100
        }
    }

    method Rounds {} {
        for {set before ""} {$before ne [$search lines]} {} {
            set before [$search lines]
            $search forget
            my Functions
            my Merge
            $search hopefully depth {
                my Declarations $depth
            }
            $search cut [lc::reduce::cuts::remarks [$search lines]] full 2
            $search cut [lc::reduce::cuts::hoists [$search lines] [my Units]] full 1
        }
    }

    method Units {} {
        return [lc::reduce::units::of [$search lines] $name]
    }

    # With a WIDTH that no statement has, each gets one line.
    method Format {width} {
        if {[lc::language::is_c $name]} {
            lc::text::write_file [set path [file join $folder unformatted.cpp]] [join [$search lines] \n]\n
            set answer [lc::process::run [list clang-format $path "-style={BasedOnStyle: LLVM, ColumnLimit: $width,\
                ReflowComments: false, SortIncludes: false, FixNamespaceComments: false, MaxEmptyLinesToKeep: 0,\
                AllowShortFunctionsOnASingleLine: [expr {$width > 100 ? "None" : "All"}]}"]]
            set formatted [split [string trimright [dict get $answer output]] \n]
            if {[dict get $answer status] eq "0" && $formatted ne [$search lines]} {
                $search offer $formatted
            }
        }
    }

    method Merge {} {
        if {[llength [lc::reduce::draft::starts [$search lines]]] > 1} {
            $search offer [lc::reduce::cuts::merged [$search lines] $name]
        }
    }

    method Delete {units depth args} {
        $search cut [lc::reduce::cuts::deletions [$search lines] $units] $depth {*}$args
    }

    method NeverRun {depth} {
        if {[lc::language::is_c $name] && ![dict get $state target faults]} {
            set truth [lc::reduce::Truth new $state [file join $folder coverage]]
            set coverage [$truth coverage [$search lines]]
            $truth destroy
            my Delete [lc::reduce::cuts::never_run [my Units] {*}[dict values $coverage]] $depth
        }
    }

    method Unreferenced {depth} {
        my Delete [lc::reduce::cuts::unreferenced [$search lines] [my Units]] $depth
    }

    method Declarations {depth} {
        my Unreferenced $depth
        set units [lc::reduce::units::declarations [my Units]]
        my Delete [lc::filter unit $units {[lc::reduce::units::name $unit [$search lines]] eq ""}] $depth 4
    }

    # The failing function comes first, because what it no longer needs can go from all others.  Then come main and its
    # callees, so that no time goes to a function that is about to vanish.
    method Functions {} {
        set done {}
        while {[set head [my NextFunction $done]] ne ""} {
            if {[my IsFailing [my Function $head]]} {
                my Statements $head full
                my Unreferenced full
            } else {
                $search hopefully depth {
                    my Statements $head $depth
                    my Unreferenced $depth
                }
            }
            lappend done $head
        }
    }

    method IsFailing {function} {
        return [lc::reduce::units::covers $function [lc::reduce::draft::here [$search lines]]]
    }

    # The function with HEAD, which may have gone.
    method Function {head} {
        return [lindex [list {*}[lsearch -all -inline -exact -index 5 [lc::reduce::units::functions [my Units]] $head] \
            {first 0 last -1 head "" arms {}}] 0]
    }

    method NextFunction {done} {
        set lines [$search lines]
        set functions [lc::reduce::units::functions [my Units]]
        set called [list main {*}[lc::reduce::cuts::words [lmap function $functions {
            expr {[dict get $function head] in $done ? [lrange $lines [dict get $function first] [dict get $function last]] : ""}
        }]]]
        set ranked [lmap function [lc::filter function $functions {[dict get $function head] ni $done}] {
            set own [regsub {^$} [string tolower [lc::reduce::units::name $function $lines]] main]
            list [expr {[my IsFailing $function] ? 0 : $own in $called ? 1 : 2}] [dict get $function head]
        }]
        return [lindex [lsort -integer -index 0 $ranked] 0 1]
    }

    method Statements {head depth} {
        my Deletions $head $depth
        set before [$search lines]
        # A constant in the place of an expression frees all that this needs.
        set operand {[[:alpha:]_][\w:]*(?:\.\w+|->\w+|\[[^][]*\]|\((?:[^()]|\([^()]*\))*\))+}
        foreach {pattern text} [list {\mreturn\s+([^;]*[[:alpha:]][^;]*);} 0 "(?:\[=<>\]|\\*|,)\\s*($operand)" 4 \
            {[^=!<>+*/-]= ([[:alpha:]_][\w:]*\([^;]*\));} {{0}} {[<,]\s*([[:alpha:]_]\w*)[;,)]} 4 \
            {^\s*#\s*pragma.*\s(\w+\s*\([^()]*\))} ""] {
            foreach nth [expr {[lc::language::is_c $name] ? {2 1 0} : {}}] {
                set function [my Function $head]
                set first [lindex [dict get $function arms] 0 0]
                if {$first ne ""} {
                    $search cut [lc::reduce::cuts::replacements [$search lines] $first [dict get $function last] $pattern $text $nth] $depth 2
                }
            }
        }
        if {$before ne [$search lines]} {
            $search forget
            my Deletions $head $depth
        }
    }

    # The outer statements go first.
    method Deletions {head depth} {
        for {set level 1} {1} {incr level} {
            set units [list [my Function $head]]
            for {set down 0} {$down < $level} {incr down} {
                set units [concat {*}[lmap unit $units {lc::reduce::units::children $unit}]]
            }
            if {![llength $units]} {
                return
            }
            my Delete $units $depth [expr {max(1, [llength $units] / 4)}]
        }
    }
}
