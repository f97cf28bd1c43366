# Reads C and C++ source text, for the language in c.tcl.

namespace eval lc::c {
    proc scan_lines {lines} {
        lassign {} code comments closer
        foreach line $lines {
            lassign [ScanLine $line closer] own remarks
            lappend code $own
            lappend comments $remarks
        }
        return [dict create text $lines code $code comments $comments]
    }

    # CLOSER names what ends the comment or raw string that is open at the start of the line.
    proc ScanLine {line closer_name} {
        upvar 1 $closer_name closer
        lassign {} code remarks
        set at 0
        set length [string length $line]
        while {$at < $length} {
            if {$closer ne ""} {
                set end [string first $closer $line $at]
                set next [expr {$end < 0 ? $length : $end + [string length $closer]}]
                if {$closer in {*/ \n}} {
                    lappend remarks [string range $line $at [expr {$end < 0 ? $length : $end - 1}]]
                }
                append code [string repeat " " [expr {$next - $at}]]
                set closer [expr {$end < 0 ? $closer : ""}]
                set at $next
            } elseif {
                [regexp -start $at -indices \
                    {//|/\*|\mR"[^\s()]{0,16}\(|\m\d[\w']*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.\w{0,8}){1,4}'} \
                    $line span]
            } {
                lassign $span from to
                set token [string range $line $from $to]
                append code [string range $line $at $from-1]
                switch -glob -- $token {
                    /* {
                        set closer [expr {$token eq "//" ? "\n" : "*/"}]
                        append code "  "
                    }
                    R* {
                        set closer )[string range $token 2 end-1]\"
                        append code [string repeat _ [string length $token]]
                    }
                    {["']*} {append code [string repeat _ [string length $token]]}
                    default {append code $token}
                }
                set at [expr {$to + 1}]
            } else {
                append code [string range $line $at end]
                break
            }
        }
        if {$closer eq "\n" && [string index $line end] ne "\\"} {
            set closer ""
        }
        return [list $code $remarks]
    }

    # Preprocessor lines, an opening brace or "else" alone, and witness macros are passed over.
    proc next_code_lines {scanned} {
        set stoppable {}
        set continued 0
        set in_witness 0
        foreach code [dict get $scanned code] {
            set preprocessor [expr {$continued || [regexp {^\s*#} $code]}]
            set continued [expr {$preprocessor && [regexp {\\\s*$} $code]}]
            set witness [expr {$in_witness || [regexp {^\s*LC_WITNESS\M} $code]}]
            set in_witness [expr {$witness && [string first \; $code] < 0}]
            lappend stoppable [expr {
                !$preprocessor && !$witness
                && ![regexp {^\s*(?:(?:\}\s*)?else\s*)?\{?\s*$} $code]
            }]
        }
        set next 0
        set number [llength $stoppable]
        return [lreverse [lmap flag [lreverse $stoppable] {
            set next [expr {$flag ? $number : $next}]
            incr number -1
            set next
        }]]
    }

    # The lines that close a block which is open at line NUMBER, and start no statement but an "else".
    proc closing_lines {scanned number} {
        lassign {{} 0} lines depth
        # What the line itself closes at its start lies behind a thread that stands there.
        set rest [lrange [dict get $scanned code] $number-1 end]
        lset rest 0 [string trimleft [lindex $rest 0] " \t\}"]
        foreach code $rest {
            foreach brace [regexp -all -inline {[{}]} $code] {
                if {$brace eq "\{"} {
                    incr depth
                } elseif {$depth > 0} {
                    incr depth -1
                } elseif {[regexp {^[\s\});]*(?:else\M[^;]*)?$} $code]} {
                    lappend lines $number
                }
            }
            incr number
        }
        return $lines
    }

    # For each of LINES, how many conditions it lies under, apart from a header's guard against being included twice.
    proc condition_depths {lines} {
        lassign [lsearch -all -inline -regexp $lines {^\s*#}] first second
        set depth [expr {-[regexp {^\s*#\s*ifndef\s+(\w+).*#\s*define\s+\1\M} $first$second]}]
        lmap line $lines {
            if {[regexp {^\s*#\s*(if|endif)} $line - word]} {
                incr depth [expr {$word eq "if" ? 1 : -1}]
            }
            set depth
        }
    }

    proc unconditional {lines} {
        lmap line $lines depth [condition_depths $lines] {expr {$depth > 0 ? [continue] : $line}}
    }

    # A library's header may offer code for several models, under conditions, and a program use none of them.
    proc models {path scanned is_main} {
        if {!$is_main} {
            set scanned [dict map {part lines} [dict remove $scanned comments] {unconditional $lines}]
        }
        set code [join [dict get $scanned code] \n]
        set text [join [dict get $scanned text] \n]
        set includes [join [lsearch -all -inline -regexp [dict get $scanned text] {^\s*#\s*include}]]
        set models [expr {[string match *Kokkos_Core.hpp* $includes] ? "kokkos" : ""}]
        if {[string tolower [file extension $path]] in {.cu .hip} || [regexp {\m__global__\M} $code]} {
            lappend models simt
        }
        foreach {model pragma} {offload {omp\s+target} openacc acc openmp omp} {
            if {
                [regexp -line "^\\s*#\\s*pragma\\s+$pragma\\M" $code]
                || ([string match *_Pragma* $code] && [regexp "_Pragma\\s*\\(\\s*\"\\s*$pragma\\M" $text])
            } {
                lappend models $model
            }
        }
        return $models
    }

    # Whether only a GPU's compiler can take the file.  A header may offer such code under a condition.
    proc has_gpu_code {scanned is_main} {
        set code [expr {$is_main ? [dict get $scanned code] : [unconditional [dict get $scanned code]]}]
        return [expr {[lsearch -regexp $code {<<<|^(?!.*__host__).*\m__(?:global|device)__\M}] >= 0}]
    }

    proc macro_uses {scanned macro} {
        set uses {}
        foreach code [dict get $scanned code] {
            incr number
            if {![regexp {^\s*#} $code] && [regexp "\\m$macro\\s*\\(\\s*(\\w*)" $code - argument]} {
                dict set uses $number $argument
            }
        }
        return $uses
    }
}
