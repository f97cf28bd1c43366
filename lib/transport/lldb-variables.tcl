# Values as lldb-dap shows them.

lc::need transport/dap-variables.tcl

oo::class create lc::LldbVariables {
    superclass lc::DapVariables
    variable uses_scopes enumerators

    method use_scopes {} {
        set uses_scopes 1
    }

    method text_of {expression level} {
        return [dict get [my Watched $expression $level] text]
    }

    method Listed {name level} {
        return [expr {[info exists uses_scopes] ? [next $name $level] : ""}]
    }

    # An object with no members has no children, and its type and address for a text.
    method Node {row} {
        set node [next $row]
        if {[dict get $node reference] == 0 && [regexp { @ 0x\w+$} [dict get $node text]]} {
            return [dict replace $node text {{}}]
        }
        # Only its type tells that a watch expression is an array.
        if {[dict get $node form] eq "struct" && [regexp {\[(\d*)\](?:\[\d*\])*$} [dict get $node type] - count]} {
            return [dict replace $node form array count [expr {$count eq "" ? 0 : $count}]]
        }
        return $node
    }

    # A reference to an object has that object's children.  Any other has one, whose name starts with "&".
    method Referred {reference} {
        set first [lindex [my Children $reference] 0]
        if {[regexp {^[&*]} [lc::get $first name]]} {
            return $first
        }
        return [dict replace $reference form [expr {[lc::get $first name] eq {[0]} ? "array" : "struct"}]]
    }

    method Show {language node args} {
        if {[dict get $node form] eq "scalar"} {
            dict set node text [my AsGdbPrints [dict get $node text] [dict get $node type]]
        }
        return [next $language $node {*}$args]
    }

    # The language reads values in GDB's spelling, in which a character comes after its number.
    method AsGdbPrints {text type} {
        if {[regexp {^'(.+)'$} $text - character]} {
            binary scan [lc::text::unescape $character] cu number
            set is_signed [expr {![regexp {unsigned|uint} $type] && $::tcl_platform(machine) eq "x86_64"}]
            return "[expr {$number - 256 * ($is_signed && $number > 127)}] $text"
        }
        # A wide character comes after its code point, or after its bytes.
        if {[regexp {^U\+(?:0x)?([[:xdigit:]]+) } $text - code]} {
            return [scan $code %llx]
        }
        if {[regexp {^(.+) L'.+'$} $text - bytes]} {
            # LLDB does not escape a backslash there, and a digit after \0 is a byte of its own.
            set bytes [string map {\\0 \\x00} [regsub -all {\\(?![x0abefnrtv])} $bytes {\\x5c}]]
            if {[binary scan [lc::text::unescape $bytes] i number]} {
                return $number
            }
        }
        if {[regexp {^<(?:error: )?.*(?:not available|optimized out|no location)} $text]} {
            return "<optimized out>"
        }
        return [lc::get {NaN nan -NaN -nan +Inf inf -Inf -inf} $text [regsub {^(-?[\d.]+)E} $text {\1e}]]
    }

    method Scalar {language node} {
        set value [next $language $node]
        set type [dict get $node type]
        if {[lindex $value 0] eq "word" && [regexp {^\w+(?: \| \w+)*$} [dict get $node text]]} {
            set type [my Enumeration $type [regexp -all -inline {\w+} [dict get $node text]]]
            set value [list word [regsub {.*\|.*} [lindex $value 1] (&)]]
        }
        return [$language with_types part $value [dict create part $type]]
    }

    # The declaration of the enumeration TYPE, with those of its enumerators that are among NAMES.
    method Enumeration {type names} {
        set type [regsub -all {\m(?:const|volatile) | ?&} $type ""]
        set known [lmap name $names {
            foreach qualified [list ${type}::$name $name] {
                if {![info exists enumerators($type,$name)]} {
                    try {
                        set enumerators($type,$name) [my text_of "(long long)$qualified" 0]
                    } trap {LANECHECK ABORT refused} {} {}
                }
            }
            expr {[info exists enumerators($type,$name)] ? "$name = $enumerators($type,$name)" : [continue]}
        }]
        return "enum {[join $known {, }]}"
    }
}
