# The ways to make a draft smaller.  A cut is a dictionary from the index of a line to its new text, or to nothing.

namespace eval lc::reduce::cuts {
    proc applied {lines cuts} {
        set cut [dict merge {*}$cuts]
        set index -1
        lmap line $lines {
            expr {
                ![dict exists $cut [incr index]] ? $line : [dict get $cut $index] eq ""
                ? [continue] : [dict get $cut $index]
            }
        }
    }

    # The cut that deletes LINES from FIRST to LAST, but for the settings and the starts of sources.
    proc range {lines first last} {
        for {set cut {}} {$first <= $last} {incr first} {
            if {
                ![lc::reduce::draft::is_setting [lindex $lines $first]]
                && ![string match {* lanecheck-file: *} [lindex $lines $first]]
            } {
                dict set cut $first ""
            }
        }
        return $cut
    }

    # A cut for each of UNITS that does not hold the failing line.
    proc deletions {lines units} {
        set here [lc::reduce::draft::here $lines]
        lmap unit $units {
            expr {
                [lc::reduce::units::covers $unit $here]
                ? [continue] : [range $lines [dict get $unit first] [dict get $unit last]]
            }
        }
    }

    proc words {text} {
        return [regexp -all -inline {\m[[:alpha:]_]\w*} [string tolower $text]]
    }

    # The declarations among UNITS that neither main nor any unnamed code leads to.  FILE tells the language.
    # Those that are INSEPARABLE go only with the unit around them.
    proc unreferenced {lines units file {inseparable {}}} {
        set spelling [expr {[lc::language::is_c $file] ? "cat" : "tolower"}]
        set owners [lrepeat [llength $lines] ""]
        set named {}
        foreach unit [lc::reduce::units::declarations $units] {
            if {
                [set name [string $spelling [lc::reduce::units::name $unit $lines]]] ni {"" main}
                && $unit ni $inseparable
            } {
                lappend named $name $unit
                for {set index [dict get $unit first]} {$index <= [dict get $unit last]} {incr index} {
                    lset owners $index $name
                }
            }
        }
        set mentions {}
        foreach line $lines owner $owners {
            # A file or a folder often has the name of a function.
            if {[regexp { (?:lanecheck-file|lc-flags|lc-folder):} $line]} {
                continue
            }
            dict lappend mentions $owner {*}[regexp -all -inline {\m[[:alpha:]_]\w*} \
                [set line [string $spelling $line]]]
            foreach {- start} [regexp -all -inline {(\w+)\s*##} $line] {
                dict lappend mentions $owner {*}[dict keys $named $start*]
            }
        }
        for {set pending [list ""]} {[llength $pending]} {} {
            set pending [lassign $pending name]
            foreach word [lsort -unique [lc::get $mentions $name]] {
                if {[incr live($word)] == 1} {
                    lappend pending $word
                }
            }
        }
        return [Outermost [lmap {name unit} $named {expr {[info exists live($name)] ? [continue] : $unit}}]]
    }

    # One cut of all that is unreferenced in LINES.  A conditional of the preprocessor goes only if it is left empty.
    # If it KEEPS_MEMBERS, every struct that stays has its layout.
    proc pruning {lines file {keeps_members 0}} {
        set units [lc::reduce::units::of $lines $file]
        set members [concat {*}[lmap unit [expr {$keeps_members ? [lc::reduce::units::declarations $units] : {}}] {
            set is_type [regexp {\m(?:struct|class|union)\M} [dict get $unit head]]
            expr {$is_type ? [lc::reduce::units::children $unit] : {}}
        }]]
        set cut [dict merge {*}[deletions $lines [unreferenced $lines $units $file $members]]]
        lassign {{} -1 -1} open last_kept index
        foreach line $lines {
            incr index
            if {![regexp {^\s*#\s*(if|el|endif)} $line - word]} {
                set last_kept [expr {[dict exists $cut $index] ? $last_kept : $index}]
                continue
            }
            dict unset cut $index
            lappend open {*}[expr {$word eq "if" ? {{}} : {}}]
            lset open end [set own [list {*}[lindex $open end] $index ""]]
            if {$word eq "endif"} {
                set open [lrange $open 0 end-1]
                lappend cut {*}[expr {$last_kept < [lindex $own 0] ? $own : {}}]
            }
        }
        return $cut
    }

    # The declarations in FUNCTION whose names no later line has, but for other such declarations.
    proc unused_locals {lines function} {
        set locals {}
        foreach unit [lc::reduce::units::all [lc::reduce::units::children $function]] {
            if {
                [llength [lc::reduce::units::declared $unit]]
                && ![lc::reduce::units::covers $unit [lc::reduce::draft::here $lines]]
            } {
                dict set locals [dict get $unit last] $unit
            }
        }
        set unused {}
        for {set index [dict get $function last]} {$index > [dict get $function first]} {incr index -1} {
            set unit [lc::get $locals $index]
            if {
                $unit ne "" && ![llength [lc::filter name [lc::reduce::units::declared $unit] \
                    {[info exists used($name)]}]]
            } {
                set unused [linsert $unused 0 $unit]
                set index [dict get $unit first]
            } else {
                array set used [concat {*}[lmap word [words [lindex $lines $index]] {list $word 1}]]
            }
        }
        return $unused
    }

    # The names of the failing function, and of the functions among UNITS that lead to it.
    proc callers {lines units} {
        set here [lc::reduce::draft::here $lines]
        lassign {} callers pending
        foreach function [lc::reduce::units::functions $units] {
            set name [string tolower [lc::reduce::units::name $function $lines]]
            lappend pending {*}[expr {[lc::reduce::units::covers $function $here] ? [list $name] : {}}]
            foreach word [lsort -unique [words [lrange $lines [dict get $function first] [dict get $function last]]]] {
                dict lappend callers $word $name
            }
        }
        for {set index 0} {$index < [llength $pending]} {incr index} {
            lappend pending {*}[lc::filter name [lc::get $callers [lindex $pending $index]] {$name ni $pending}]
        }
        return $pending
    }

    proc Outermost {units} {
        set end -1
        lmap unit $units {
            expr {[dict get $unit first] > $end ? [set end [dict get $unit last]] : [continue]}
            set unit
        }
    }

    # The statements among UNITS that have some of the lines IDLE, and none of those that have RUN.  A function that
    # never runs is left whole, to go once nothing names it.
    proc never_run {units idle run} {
        set statements [lc::reduce::units::all [concat {*}[lmap function [lc::reduce::units::functions $units] {
            expr {[HasAny $function $run] ? [lc::reduce::units::children $function] : {}}
        }]]]
        return [Outermost [lc::filter unit $statements {[HasAny $unit $idle] && ![HasAny $unit $run]}]]
    }

    proc HasAny {unit indices} {
        set before [lsearch -integer -bisect $indices [dict get $unit last]]
        return [expr {$before >= 0 && [lindex $indices $before] >= [dict get $unit first]}]
    }

    # Cuts that leave one arm in the place of its branch, loop, block or namespace, or a statement without its `if`.
    proc hoists {lines units} {
        set cuts {}
        foreach unit [lc::reduce::units::all $units] {
            dict with unit {}
            if {![regexp {^(?:(?:if|for|while|do|try|namespace|extern|block)\M|\{)} $head]} {
                continue
            }
            foreach arm [expr {[llength $arms] ? $arms : [Braceless $lines $first $last]}] {
                lappend cuts [dict merge [range $lines $first [expr {[lindex $arm 0] - 1}]] \
                    [range $lines [expr {[lindex $arm 1] + 1}] $last]]
            }
        }
        return [lc::filter cut $cuts {![dict exists $cut [lc::reduce::draft::here $lines]]}]
    }

    proc Braceless {lines first last} {
        set head [lsearch -start $first -regexp $lines {^\s*(?:if|for|while)\M}]
        return [expr {$head >= 0 && $head < $last ? [list [list [expr {$head + 1}] $last]] : {}}]
    }

    # Cuts of the single lines that are no code: directives, and pragmas.  Without its number of threads, a check might
    # be true only on this machine.
    proc remarks {lines} {
        lmap index [lsearch -all -regexp $lines {^\s*(?:(?://|!) lc-(?!sample|env.*NUM_THREADS)|#\s*pragma\M)}] \
            {list $index ""}
    }

    # Cuts that each replace a match of PATTERN's group in the lines from FIRST to LAST by TEXT.  A line gets one, at
    # its match number NTH.
    proc replacements {lines first last pattern text nth} {
        for {set cuts {}} {$first <= $last} {incr first} {
            set line [lindex $lines $first]
            set span [lindex [regexp -all -inline -indices $pattern $line] [expr {2 * $nth + 1}]]
            if {
                $span ne "" && ![regexp {^\s*(?://|! )} $line] &&
                ![regexp {^\s*#} $line] == ($text ne "")
                && ![string match num_threads* [string range $line {*}$span]]
            } {
                lappend cuts [list $first [string replace $line {*}$span $text]]
            }
        }
        return $cuts
    }

    # Cuts that sample an earlier pass, or a thread with a lower number.
    proc samples {lines} {
        set cuts {}
        foreach index [lc::reduce::draft::checks $lines] {
            if {[regexp {^(.* lc-sample: )(.*)} [lindex $lines $index] - start text]} {
                set sample [lc::sample::parse $text]
                foreach {field least} {passes 1 passes 2 block 0 thread 0 thread 1} {
                    if {[string is integer -strict [lc::get $sample $field]] && [dict get $sample $field] > $least} {
                        lappend cuts [list $index $start[lc::sample::show [dict replace $sample $field $least]]]
                    }
                }
            }
        }
        return $cuts
    }

    # LINES with their sample in block 0, if it is in a block.
    proc in_first_block {lines} {
        foreach index [lc::reduce::draft::checks $lines] {
            lset lines $index [regsub {( lc-sample: .*\mblock )\d+} [lindex $lines $index] {\10}]
        }
        return $lines
    }

    # LINES as one source with the ending of NAME.  What several have from the same header is there once.  If it
    # RENAMES, a static name that an earlier source has too gets another.
    proc merged {lines name renames} {
        set starts [lc::reduce::draft::starts $lines]
        set sources [lmap start $starts end [concat [lrange $starts 1 end] [llength $lines]] \
            {lrange $lines $start $end-1}]
        set merged [lrange $lines 0 [lindex $starts 0]]
        set sources [expr {[lc::language::is_c $name] ? $sources : [ModulesFirst $sources]}]
        set all_units [lmap source $sources {lc::reduce::units::of [lrange $source 1 end] $name}]
        set all_texts [lmap source $sources units $all_units {
            lmap unit $units {lrange [lrange $source 1 end] [dict get $unit first] [dict get $unit last]}
        }]
        # Only one copy of a header's code has its checks.
        foreach text [lsort -command {apply {{one other} {expr {[llength $one] - [llength $other]}}}} \
            [concat {*}$all_texts]] {
            dict set fullest [Code $text] $text
        }
        set seen {}
        foreach source $sources units $all_units texts $all_texts {
            set own [concat {*}[lmap text $texts {
                expr {
                    [Code $text] eq "" || [regexp {#\s*(?:if|el|end|pragma omp \w*\s*declare)} $text] ? $text
                    : [dict exists $seen [Code $text]] ? {} : [dict get $fullest [Code $text]]
                }
            }]]
            foreach unit $units text $texts {
                set static [expr {
                    [regexp {^static\M} [dict get $unit head]] && ![dict exists $seen [Code $text]]
                    ? [lc::reduce::units::name $unit {}] : ""
                }]
                if {$renames && $static ne "" && [regexp "\\m$static\\M" $merged]} {
                    set own [lmap line $own {regsub -all "\\m$static\\M" $line ${static}_[llength $merged]}]
                }
                dict set seen [Code $text] 1
            }
            if {[lc::language::dialect [lindex $source 0]] eq "c" && [lc::language::dialect $name] ni {c fortran}} {
                set own [list "extern \"C\" \{" {*}$own "\}"]
            }
            lappend merged {*}$own
        }
        return $merged
    }

    proc Code {lines} {
        return [lsearch -all -inline -not -regexp $lines {^\s*(?://|! )}]
    }

    # Fortran's SOURCES, each after those whose modules it uses.
    proc ModulesFirst {sources} {
        for {set ordered {}} {[llength $sources]} {set sources [lreplace $sources $next $next]} {
            set modules [lmap source $sources {
                regexp -all -inline -line {^\s*module\s+(\w+)\s*$} \
                    [string tolower [join $source \n]]
            }]
            set waits [lmap source $sources own $modules {
                set used [dict values [regexp -all -inline -line {^\s*use\M[\s:]*(\w+)} \
                    [string tolower [join $source \n]]]]
                llength [lc::filter module $used {$module ni $own && $module in [concat {*}$modules]}]
            }]
            lappend ordered [lindex $sources [set next [expr {max(0, [lsearch -exact $waits 0])}]]]
        }
        return $ordered
    }
}
