# The order in which a draft is cut: first what never runs, then statements, and then parts of statements.

oo::class create lc::reduce::Passes {
    # `is_direct` is set once a shortcut has been taken.  The keys of `started` are the drafts from which shortcuts have
    # been sought, and those of `offered` are the shortcuts.
    variable search state name folder is_direct started offered

    constructor {own_search own_state own_folder} {
        lassign [list $own_search $own_state $own_folder] search state folder
        set name [dict get $state name]
        set is_direct 0
    }

    method run {} {
        try {
            my Merge
            my shortcut
            my Format 1000 assume
            # Without its system headers, a program that has lost its main compiles much faster.
            $search hopefully depth {
                my NeverRun $depth
                my [expr {$is_direct ? "Declarations" : "Unreferenced"}] $depth
            }
            $search cut [lc::reduce::cuts::samples [$search lines]] full 1
            my Rounds
            if {[lc::language::is_c $name]} {
                lc::reduce::cvise::run $search $state $folder
                my Rounds
            }
        } trap {LANECHECK OVER} {} {}
        my Format 100 offer_late
    }

    # Constants often lose the failure, so they wait until deletions have made each try cheap.
    method Rounds {} {
        for {set before ""} {$before ne [$search lines]} {} {
            set before [$search lines]
            $search forget
            my Functions Deletions
            my Merge
            my shortcut
            $search hopefully depth {my Declarations $depth}
            if {[llength [$search lines]] > 0.7 * [llength $before]} {
                my Functions Constants
                $search hopefully depth {my Signatures $depth}
                $search cut [lc::reduce::cuts::remarks [$search lines]] full 2
                $search cut [lc::reduce::cuts::hoists [$search lines] [my Units]] full 1
            }
        }
    }

    method Units {} {
        return [lc::reduce::units::of [$search lines] $name]
    }

    # HOW is the search's method that takes the result.
    method Format {width how} {
        if {[lc::language::is_c $name] && [set formatted [my Formatted $width]] ne [$search lines]} {
            $search $how $formatted
        }
    }

    # With a WIDTH that no statement has, each gets one line.  So does each macro.
    method Formatted {width} {
        lc::text::write_file [set path [file join $folder unformatted.cpp]] [join [$search lines] \n]\n
        set answer [lc::process::run [list clang-format $path "-style={BasedOnStyle: LLVM, ColumnLimit: $width,\
            ReflowComments: false, SortIncludes: false, FixNamespaceComments: false, MaxEmptyLinesToKeep: 0,\
            AllowShortFunctionsOnASingleLine: [expr {$width > 100 ? "None" : "All"}]}"]]
        set text [regsub -all {\s*\\\n\s*} [string trimright [dict get $answer output]] " "]
        return [expr {[dict get $answer status] eq "0" ? [split $text \n] : [$search lines]}]
    }

    method Merge {} {
        set drafts [lmap renames {0 1} {lc::reduce::cuts::merged [$search lines] $name $renames}]
        foreach draft [lrange $drafts 0 [expr {[lindex $drafts 0] ne [lindex $drafts 1]}]] {
            if {[llength [lc::reduce::draft::starts [$search lines]]] > 1} {
                $search offer $draft
            }
        }
    }

    # Tries to go straight to the failing line, and returns whether that has been done.  Only a check that follows the
    # program can bear made-up data.
    method shortcut {} {
        if {!$is_direct && [lc::language::is_c $name] && [incr started([set lines [my Formatted 1000]])] == 1} {
            if {[dict get $state target follows]} {
                set is_direct [my Choose [lc::reduce::shortcuts::of [lc::reduce::cuts::in_first_block $lines] $name] 0]
            }
            if {!$is_direct && [dict get $state board lanes]} {
                set is_direct [my Choose [my AskTruth launches $lines] 1]
            }
        }
        return $is_direct
    }

    # Whether one of the DRAFTS has become the best, without what it does not name.
    # Where a struct is RECORDED as bytes, it needs all its members.
    method Choose {drafts recorded} {
        set pruned [lmap draft $drafts {
            lc::reduce::cuts::applied $draft [list [lc::reduce::cuts::pruning $draft $name $recorded]]
        }]
        foreach family [list [lmap draft $pruned {lc::reduce::shortcuts::lightened $draft}] $pruned] {
            set new [lc::filter draft $family {
                [llength $draft] < [llength [$search lines]] && [incr offered($draft)] == 1
            }]
            if {[$search choose $new]} {
                return 1
            }
        }
        return 0
    }

    method AskTruth {question lines} {
        set truth [lc::reduce::Truth new $state [file join $folder $question]]
        try {
            return [$truth $question $lines]
        } finally {
            $truth destroy
        }
    }

    method Delete {units depth args} {
        $search cut [lc::reduce::cuts::deletions [$search lines] $units] $depth {*}$args
    }

    method NeverRun {depth} {
        if {[lc::language::is_c $name] && ![dict get $state target faults]} {
            set coverage [my AskTruth coverage [$search lines]]
            my Delete [lc::reduce::cuts::never_run [my Units] {*}[dict values $coverage]] $depth
        }
    }

    method Unreferenced {depth} {
        my Delete [lc::reduce::cuts::unreferenced [$search lines] [my Units] $name] $depth
    }

    # Cuts unused parameters and the initializers of constructors.  A callee's change may free its caller's parameters.
    method Signatures {depth} {
        for {set before ""} {$before ne [$search lines] && [lc::language::is_c $name]} {} {
            set before [$search lines]
            $search cut [lc::reduce::cuts::replacements $before 0 [llength $before] {^[^?]*\)( : .*) \{$} " " 0] $depth
            for {set index 0} {$index < [llength [set functions [lc::reduce::units::functions [my Units]]]]} \
                {incr index} {
                $search cut [list [lc::reduce::parameters::cut [$search lines] [lindex $functions $index]]] $depth
            }
        }
    }

    method Declarations {depth} {
        my Unreferenced $depth
        set units [lc::reduce::units::declarations [my Units]]
        my Delete [lc::filter unit $units {[lc::reduce::units::name $unit [$search lines]] eq ""}] $depth \
            [expr {$is_direct ? 1000 : 4}]
    }

    # Applies the method PASS to each function.  The failing one comes first, because what it no longer needs can go
    # from all others.  Those seldom matter to the failure, so the debugger is asked only once for them all.
    method Functions {pass} {
        set failing [lc::pluck head [lc::filter function [lc::reduce::units::functions [my Units]] \
            {[my IsFailing $function]}]]
        foreach head $failing {
            $search hopefully depth {my $pass $head $depth}
        }
        $search hopefully depth {
            my Unreferenced $depth
            for {set done $failing} {[set head [my NextFunction $done]] ne ""} {lappend done $head} {
                if {$depth eq "quick"} {
                    my $pass $head quick
                } else {
                    $search hopefully inner {my $pass $head $inner}
                }
                my Unreferenced $depth
            }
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

    # The callees of main come next, so that no time goes to a function that is about to vanish.
    method NextFunction {done} {
        set lines [$search lines]
        set functions [lc::reduce::units::functions [my Units]]
        set called [list main {*}[lc::reduce::cuts::words [lmap function $functions {
            expr {[dict get $function head] in $done ? [lrange $lines [dict get $function first] \
                [dict get $function last]] : ""}
        }]]]
        set ranked [lmap function [lc::filter function $functions {[dict get $function head] ni $done}] {
            set own [regsub {^$} [string tolower [lc::reduce::units::name $function $lines]] main]
            list [expr {$own eq "main" ? 0 : $own in $called ? 1 : 2}] [dict get $function head]
        }]
        return [lindex [lsort -integer -index 0 $ranked] 0 1]
    }

    # A constant in the place of an expression frees all that this needs.  A pragma's clauses go in the same way.
    method Constants {head depth} {
        set operand {[[:alpha:]_][\w:]*(?:\.\w+|->\w+|\[[^][]*\]|\((?:[^()]|\([^()]*\))*\))+}
        set changes [list {\mreturn\s+([^;]*[[:alpha:]][^;]*);} 0 "\[=<>,(\]\\s*($operand)" 4 \
            {[^=!<>+*/-]= ([[:alpha:]_][\w:]*\([^;]*\));} {{0}} {[(,=]\s*([[:alpha:]_]\w*)[;,)]} 4 \
            {^\s*#\s*pragma.*\s(\w+\s*\([^()]*\))} ""]
        foreach {pattern text} [expr {[lc::language::is_c $name] ? $changes : {}}] {
            foreach nth {2 1 0} {
                set function [my Function $head]
                if {[set first [lindex [dict get $function arms] 0 0]] ne ""} {
                    $search cut [lc::reduce::cuts::replacements [$search lines] $first [dict get $function last] \
                        $pattern $text $nth] $depth 2
                }
            }
        }
    }

    # The outer statements go first.  What is sure to fail is not tried: a call on the way to the failing line, the
    # last return, or a declaration that is still in use.
    method Deletions {head depth} {
        set path [lc::reduce::cuts::callers [$search lines] [my Units]]
        set loops [lc::filter unit [lc::reduce::units::children [my Function $head]] {
            [regexp {^(?:while|for|do)\M} [dict get $unit head]] && [my Names $unit $path]
        }]
        $search cut [lrange [lc::reduce::cuts::hoists [$search lines] $loops] 0 0] $depth
        for {set level 1} {1} {incr level} {
            set units [list [set function [my Function $head]]]
            for {set down 0} {$down < $level} {incr down} {
                set units [concat {*}[lmap unit $units {lc::reduce::units::children $unit}]]
            }
            if {![llength $units]} {
                break
            }
            set calls [lc::filter unit $units {[my Names $unit $path]}]
            set last [lindex [lc::reduce::units::children $function] end]
            my Delete [lc::filter unit $units {
                ![llength [lc::reduce::units::declared $unit]] && $unit ni [lrange $calls 0 0]
                && !($unit eq $last && [regexp {^return\M} [dict get $unit head]] \
                    && ![regexp {\mmain\M|^(?:static\s+)?void\s+\w} $head])
            }] $depth
            my Delete [lc::reduce::cuts::unused_locals [$search lines] [my Function $head]] $depth
        }
    }

    # Whether UNIT has one of the NAMES.
    method Names {unit names} {
        set words [lc::reduce::cuts::words [lrange [$search lines] [dict get $unit first] [dict get $unit last]]]
        return [expr {[llength [lc::filter word $words {$word in $names}]] > 0}]
    }
}
