# The structure of a draft, by whole lines.
#
# A unit is a statement or a declaration, with the comments and pragmas before it.  It has its `first` and `last` line,
# the code of its `head`, and its `arms`: for each block within, its first and last line and its units.

namespace eval lc::reduce::units {
    # The outermost units of LINES, which are in the language of the file NAME.
    proc of {lines name} {
        set scanned [lc::reduce::draft::scanned $lines $name]
        set code [lmap text [dict get $scanned code] {string trim $text}]
        if {![lc::language::is_c $name]} {
            set position 0
            return [FortranUnits [lc::fortran::statements $scanned] position 0]
        }
        # For each line, the depth of braces at its start, and the least that it has.
        lassign {0 {}} depth depths
        foreach text $code {
            lassign [list $depth $depth] start least
            foreach brace [expr {[string match #* $text] ? {} : [regexp -all -inline {[\{\}]} $text]}] {
                set least [expr {min($least, [incr depth [expr {$brace eq "\{" ? 1 : -1}]])}]
            }
            lappend depths [list $start $least]
        }
        return [CUnits $code [lappend depths [list $depth $depth]] 0 [expr {[llength $code] - 1}]]
    }

    proc CUnits {code depths from to} {
        set units {}
        for {set line $from} {$line <= $to} {incr line} {
            lassign [list $line [lindex $depths $line 0] "" {} 0] first base head arms parentheses
            for {} {$line <= $to} {incr line} {
                for {set end $line} {$end <= $to && [lindex $depths $end 1] > $base} {incr end} {}
                if {$end > $line} {
                    lappend arms [list $line [expr {$end - 1}] [CUnits $code $depths $line [expr {$end - 1}]]]
                    set line [expr {min($end, $to)}]
                }
                set text [lindex $code $line]
                if {[regexp {^#\s*(?:pragma|if|el)} $text]} {
                    continue
                }
                append head [expr {[llength $arms] ? "" : " $text"}]
                incr parentheses [expr {[regexp -all {\(} $text] - [regexp -all {\)} $text]}]
                set sequel [expr {[regexp {^\s*do\M} $head] ? {^while\M} : {^(?:else\M|catch\M|;)}}]
                if {
                    [lindex $depths $line+1 0] <= $base && $parentheses <= 0 && [regexp {^#|[;:\}]$} $text]
                    && ![regexp $sequel [lindex $code $line+1]]
                } {
                    break
                }
            }
            set line [expr {min($line, $to)}]
            lappend units [dict create first $first last $line head [string trim $head] arms $arms]
        }
        return $units
    }

    # The units of STATEMENTS from the variable POSITION up to the end of their block.  The first starts at line FROM.
    proc FortranUnits {statements position_name from} {
        upvar 1 $position_name position
        set opener {(?x)^(?:\w+\s*:\s*)?(?:program\M|module\s+(?!procedure)\w+$
            |(?:[\w\s(),=*]+\s)?(?:subroutine|function)\s+\w+|do(?:\s+[a-z]|$)|if\s*\(.*\)\s*then$|select\s
            |associate\s*\(|block$|(?:abstract\s+)?interface\M|type(?:\s*,|\s*::|\s+(?!is\M)\w))}
        set divider {(?x)^(?:else|case\M
            |end\s*(?:$|do|if|select|program|module|subroutine|function|type|interface|block|associate))}
        set units {}
        while {$position < [llength $statements] && ![regexp $divider [lindex $statements $position 2]]} {
            lassign [lindex $statements $position] - last head
            set arms {}
            for {set is_open [regexp $opener $head]} {[incr position] < [llength $statements] && $is_open} {} {
                set inner [FortranUnits $statements position $last]
                set closer [lindex $statements [expr {min($position, [llength $statements] - 1)}]]
                lappend arms [list $last [expr {[lindex $closer 0] - 2}] $inner]
                set last [lindex $closer 1]
                set is_open [expr {![string match end* [lindex $statements $position 2]]}]
            }
            lappend units [dict create first $from last [expr {$last - 1}] head $head arms $arms]
            set from $last
        }
        return $units
    }

    proc children {unit} {
        return [concat {*}[lmap arm [dict get $unit arms] {lindex $arm 2}]]
    }

    # UNITS and all those within them.
    proc all {units} {
        return [concat {*}[lmap unit $units {linsert [all [children $unit]] 0 $unit}]]
    }

    proc covers {unit index} {
        return [expr {[dict get $unit first] <= $index && $index <= [dict get $unit last]}]
    }

    proc is_function {unit} {
        set head [Bare $unit]
        return [expr {
            [llength [dict get $unit arms]] && ([regexp {^program\M|\m(?:subroutine|function)\s+\w+} $head]
                || ([regexp {^(?:[^=]|operator\s*\W*=)*\(.*\{$} $head]
                    && ![regexp {^(?:namespace|typedef|enum)\M} $head]))
        }]
    }

    # The functions among UNITS, also those in classes, namespaces and modules.
    proc functions {units} {
        concat {*}[lmap unit $units {
            set inner [children $unit]
            set own [lsearch -all -inline -index 5 -regexp $inner {\m(?:subroutine|function)\s+\w+}]
            expr {[is_function $unit] ? [linsert $own 0 $unit] : [functions $inner]}
        }]
    }

    # UNITS and those within them that lie in no function.
    proc declarations {units} {
        concat {*}[lmap unit $units {
            linsert [expr {[is_function $unit] ? {} : [declarations [children $unit]]}] 0 $unit
        }]
    }

    # UNIT's head without what may stand before the declared name and has brackets.
    proc Bare {unit} {
        set attribute {(?:__attribute__|__launch_bounds__|alignas)\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)}
        set head [regsub -all $attribute [dict get $unit head] ""]
        while {[regsub -all {<[^<>()]*>} $head "" head]} {}
        return [string trim [regsub {^template\M} $head ""]]
    }

    # The names of the variables that the statement UNIT declares, in lower case.
    proc declared {unit} {
        set head [string tolower [Bare $unit]]
        while {[regsub -all {\([^()]*\)|\[[^][]*\]|\{[^{}]*\}} $head "" head]} {}
        set keywords {^(?:return|delete|else|goto|throw|case|do|for|while|call|use|print|write|if|implicit|stop|end)\M}
        if {
            [regexp $keywords $head] || ![regexp {^(?:.*\s::|(?:[\w:]+[\s*&]+)+)\s*(\w+\s*(?:[=;,\{].*)?)$} $head - \
                names]
        } {
            return
        }
        return [dict values [regexp -all -inline {(?:^|,)[\s*&]*([[:alpha:]_]\w*)} $names]]
    }

    # The name that UNIT of LINES declares, if it has one that its users must spell.
    proc name {unit lines} {
        set head [Bare $unit]
        if {[regexp {^(?:#\s*define|module|.*\msubroutine|.*\mfunction)\s+(\w+)} $head - name]} {
            return $name
        }
        if {
            [regexp {^(?:#|extern\s*"|(?:namespace|using\s+namespace|program|use|implicit|contains)\M)} $head]
            || [regexp {\m(?:enum|operator|static_assert)\M} $head]
        } {
            return
        }
        if {[regexp {^typedef\M} $head] && [llength [dict get $unit arms]]} {
            set head [lindex $lines [dict get $unit last]]
        } elseif {[regexp {^(?:struct|class|union)\s+(\w+)\s*(?:final\s*)?[:;\{]} $head - name]} {
            return $name
        }
        return [lindex [regexp -inline {^[^(=\[;\{]*\m(\w+)\s*[(=\[;\{]} [regsub {\(\s*\*} $head " "]] 1]
    }
}
