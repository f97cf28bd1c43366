# Reads Python source text and the CUDA text in its strings, for the language in python.tcl.

namespace eval lc::python {
    # include/lanecheck/launch.py tells CUDA text by the same words.
    variable cuda_text {__global__|__device__|(?://|/\*)\s*lc-}

    # Beside the usual lists, "cuda" has the code of the CUDA text alone.
    proc scan_lines {lines} {
        set blank [lrepeat [llength $lines] ""]
        set scanned [dict create text $lines code $blank comments $blank cuda $blank]
        set source [join $lines \n]
        set token [join {
            {#[^\n]*} {"""(?:[^"\\]|\\.|"(?!""))*"""} {'''(?:[^'\\]|\\.|'(?!''))*'''}
            {"(?:[^"\\\n]|\\.)*"} {'(?:[^'\\\n]|\\.)*'} {[^#"']+} {["']}
        } |]
        lassign {0 0 ""} index depth before
        foreach piece [regexp -all -inline $token $source] {
            set parts [split $piece \n]
            if {[string index $piece 0] eq "#"} {
                Append scanned comments $index [list [Remarks $piece]]
            } elseif {[string index $piece 0] ni {\" '}} {
                Append scanned code $index $parts
                incr depth [expr {[regexp -all {[\[(\{]} $piece] - [regexp -all {[\])\}]} $piece]}]
                set before $piece
            } else {
                # A string that is a statement of its own is documentation.
                if {$depth > 0 || ![regexp -nocase {(?:^|(?:^|[^\\])\n)[ \t]*[ru]?$} $before]} {
                    AddString scanned $index $parts
                }
                set before _
            }
            incr index [expr {[llength $parts] - 1}]
        }
        return $scanned
    }

    # Adds PARTS to the lines of the list FIELD, from INDEX on.
    proc Append {scanned_name field index parts} {
        upvar 1 $scanned_name scanned
        set all [dict get $scanned $field]
        dict set scanned $field {}
        foreach part $parts {
            lset all $index [lindex $all $index][expr {$field eq "comments" ? " " : ""}]$part
            incr index
        }
        dict set scanned $field $all
    }

    # Tools add their own comments to a line, each after another "#".
    proc Remarks {comment} {
        set rest [string trimleft $comment #]
        while {[llength [set parts [lc::text::split_outside $rest {\s#+} first]]] == 2} {
            lappend remarks [lindex $parts 0]
            set rest [lindex $parts 1]
        }
        return [lappend remarks $rest]
    }

    proc AddString {scanned_name index parts} {
        variable cuda_text
        upvar 1 $scanned_name scanned
        set text [join $parts \n]
        if {[regexp {^(?:"""|''')} $text] && [llength $parts] > 1 && [regexp $cuda_text $text]} {
            if {[set wrong [lsearch -regexp -nocase $parts {#\s*lc-}]] >= 0} {
                lc::bad_input "this is CUDA text: write // lc-..." [dict create line [expr {$index + $wrong + 1}]]
            }
            set cuda [lc::c::scan_lines [split [string range $text 3 end-3] \n]]
            Append scanned comments $index [dict get $cuda comments]
            Append scanned code $index [dict get $cuda code]
            Append scanned cuda $index [dict get $cuda code]
        } elseif {[regexp {(?://|/\*)\s*lc-\w+\s*:} $text]} {
            lc::bad_input "CUDA text with directives belongs in one string of several lines, between triple quotes" \
                [dict create line [incr index]]
        } else {
            Append scanned code $index [lrepeat [llength $parts] _]
        }
    }

    # Decorators and the words that only open a block are passed over, and in CUDA text what C passes over.
    proc next_code_lines {scanned} {
        lc::c::next_code_lines [dict create code [lmap code [dict get $scanned code] {
            regsub {^\s*(?:@.*|(?:else|try|finally)\s*:\s*|[rRuU]\s*)$} $code ""
        }]]
    }

    # A program may use CuPy for its arrays alone, so that one counts last.
    proc models {path scanned is_main} {
        set modules [Imported [join [dict get $scanned code] \n]]
        return [lc::filter model {numba triton cupy} {$model in $modules}]
    }

    proc includes {text always} {
        concat {*}[lmap module [Imported $text] {
            set path [string map {. /} [regsub {^\.} [regsub {^\.\.} $module {.@/}] ""]]
            set path [string map {@ ..} $path]
            list $path.py $path/__init__.py
        }]
    }

    # Every name that an import in CODE may mean as a module: "from a.b import c" gives a, a.b and a.b.c.
    proc Imported {code} {
        set modules {}
        foreach {- from names} [regexp -all -inline \
            {(?:^|[\n;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[^\n;#]*)} $code] {
            foreach name [split [string trim $names ()] ,] {
                if {[regexp {[\w.]+|\*} $name name]} {
                    set module [expr {[regexp {^\.*$} $from] ? "$from$name" : "$from.$name"}]
                    while {[lappend modules $module] ne "" && [regsub {(\w)\.[\w*]+$} $module {\1} module]} {}
                }
            }
        }
        return [lsort -unique $modules]
    }
}
