# Separates a C or C++ source file into code and comments, line by line.

namespace eval lc::source {
    variable most_bytes 4000000

    # A dictionary of three lists with one entry a line: text, code (comments and the insides of
    # literals blanked, columns kept) and comments (a list of the comment texts on that line).
    proc scan_file {path} {
        variable most_bytes
        set where [dict create file $path]
        if {![file isfile $path] || ![file readable $path]} {
            lc::bad_input "cannot read the file" $where
        }
        if {[file size $path] > $most_bytes} {
            lc::bad_input "a source file may have at most $most_bytes bytes" $where
        }
        set text [lc::text::read_file $path]
        if {[string first \0 $text] >= 0} {
            lc::bad_input "the file holds NUL bytes; if it is UTF-16, save it as UTF-8" $where
        }
        set lines [split $text \n]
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
                    {//|/\*|\mR"[^\s()]{0,16}\(|\m\d[\w']*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+'} \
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

    # For each line, the number of the first line from it on at which a program can stop, or 0.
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

    # The programming model of the file at PATH.
    proc model {path scanned} {
        set code [join [dict get $scanned code] \n]
        set includes [join [lsearch -all -inline -regexp [dict get $scanned text] {^\s*#\s*include}]]
        if {[string match *Kokkos_Core.hpp* $includes]} {
            return kokkos
        }
        if {[string tolower [file extension $path]] in {.cu .hip} || [regexp {\m__global__\M} $code]} {
            return simt
        }
        foreach {model pragma} {offload {omp\s+target} openacc acc} {
            if {[regexp -line "^\\s*#\\s*pragma\\s+$pragma\\M" $code]} {
                return $model
            }
        }
        return plain
    }
}
