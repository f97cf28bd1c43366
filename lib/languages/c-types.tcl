# C and C++ types as debuggers print them, for the language in c.tcl.

namespace eval lc::c {
    proc untyped_parts {expression value} {
        set parts {}
        MapDoubtful $expression $value part leaf {
            dict set parts $part 1
            if {[HasHighElement $leaf]} {
                dict set parts [SignProbe $part] 1
            }
            set leaf
        }
        return [dict keys $parts]
    }

    proc with_types {expression value types} {
        return [MapDoubtful $expression $value part leaf {
            if {[lindex $leaf 0] eq "chars"} {
                TypedText $leaf [dict get $types $part] [lc::get $types [SignProbe $part]]
            } else {
                Typed $leaf [lc::get $types $part]
            }
        }]
    }

    # Whether LEAF is a string with an element that is negative if its type is signed.
    proc HasHighElement {leaf} {
        lassign $leaf form bytes traits
        if {$form ne "chars"} {
            return 0
        }
        set bits [lc::get $traits bits 8]
        return [expr {[tcl::mathfunc::max 0 {*}[lc::unicode::units $bytes $bits]] >> ($bits - 1)}]
    }

    # Asks whether the elements of ARRAY are signed.  The names char and wchar_t do not tell.
    proc SignProbe {array} {
        return "=(int) ((typeof(($array)\[0\])) -1 < 0)"
    }

    # GDB prints an array of characters as a string, without its last NUL and with no signs.
    proc TypedText {leaf type is_signed} {
        lassign $leaf - bytes traits
        if {[regexp {^[^\{]*\*[^][]*$} $type]} {
            return [list pointer "" $bytes $traits]
        }
        if {[regexp {^[^\{]*\[(\d+)\][^][]*$} $type - length]} {
            if {[llength [lc::unicode::units $bytes [lc::get $traits bits 8]]] + 1 == $length} {
                append bytes \0
            }
            dict set traits is_whole 1
        }
        if {$is_signed in {0 1}} {
            dict set traits is_signed $is_signed
        }
        return [list chars $bytes $traits]
    }

    # VALUE with BODY's result in place of each leaf whose meaning depends on its type.  BODY runs LEVEL
    # scopes up, with the leaf and an expression for it in the variables named.
    proc MapDoubtful {expression value part_name leaf_name body {level 1}} {
        lassign $value form content
        if {$form eq "both"} {
            return [list both {*}[lmap own [lrange $value 1 end] {
                MapDoubtful $expression $own $part_name $leaf_name $body [expr {$level + 1}]
            }]]
        }
        if {$form eq "braces"} {
            set is_array [expr {[lsearch -not -exact [lmap {name -} $content {set name}] ""] < 0}]
            return [list braces [concat {*}[lmap {name member} $content {
                if {$is_array} {
                    set inner "($expression)\[0\]"
                } elseif {[regexp {^(?:static )?(\w+)$} $name - field]} {
                    set inner "($expression).$field"
                } elseif {[regexp {^(?:<.*)?$} $name]} {
                    # The members of a base class or of an anonymous union count as the object's own.
                    set inner $expression
                } else {
                    # A pretty-printer's name for a part is no expression.
                    set inner void
                }
                list $name [MapDoubtful $inner $member $part_name $leaf_name $body [expr {$level + 1}]]
            }]]]
        }
        # Every type that can hold a small whole number, or an address, means the same by it.
        if {
            $form ni {number word chars} || ($form eq "number" && [regexp {^(?:\d{1,7}$|0x)} $content])
            || ($form eq "chars" && [dict exists [lindex $value 2] is_whole])
        } {
            return $value
        }
        upvar $level $part_name part $leaf_name leaf
        set part $expression
        set leaf $value
        return [uplevel $level $body]
    }

    proc Typed {leaf type} {
        lassign $leaf form text
        if {[regexp {^[^\{]*\menum\M[^\{]*\{(.*)\}[ &]*$} $type - enumerators]} {
            return [expr {$form eq "word" ? [Enumerator $text $enumerators] : $leaf}]
        }
        switch -regexp -- [regsub -all {\m(?:const|volatile) | ?&} [type_name $type] ""] {
            {^(?:float|f32)$} {return [list {*}$leaf float]}
            {^(?:(?:long )?double|f64)$} {return [list {*}$leaf double]}
            {^unsigned [\w ]+$} {return [list {*}$leaf unsigned]}
            {^(?:signed char|char|short|int|long|long long|__int128)$} {return [list {*}$leaf signed]}
        }
        return $leaf
    }

    # TEXT is an enumerator or flags such as (a|b|unknown:0x4), and ENUMERATORS is the inside of its type.
    proc Enumerator {text enumerators} {
        set numbers {}
        set number -1
        foreach {- name given} [regexp -all -inline {([^\s,=](?:[^,=<]|<[^=]*?>)*)(?:= (-?\d+))?} $enumerators] {
            dict set numbers [string map {" " ""} $name] [set number [expr {$given eq "" ? $number + 1 : $given}]]
        }
        set number 0
        foreach flag [split [regsub {^\((.*\|.*|unknown:.*)\)$} $text {\1}] |] {
            if {![regexp {^unknown:(0x\w+)$} $flag - bits] && [set bits [lc::get $numbers $flag]] eq ""} {
                return [list word $text]
            }
            set number [expr {$number | $bits}]
        }
        return [list enumerator $number $text]
    }

    proc type_name {text} {
        # A GPU debugger names the address space, as in "@local int", and C names "struct" and its like.
        set text [regsub -all {@\w+|\m(?:struct|class|union|enum)\M} $text ""]
        set parts [regexp -all -inline {[\w:\s]+|\S} $text]
        return [string trim [join [lmap part $parts {Specifiers [regexp -all -inline {\S+} $part]}] ""]]
    }

    # WORDS such as "long unsigned int const" in one order, and without those that are implied.
    proc Specifiers {words} {
        set sizes [lsearch -all -inline -regexp $words {^(?:short|long)$}]
        set base [lc::filter word $words {$word ni {const volatile signed unsigned short long}}]
        if {[llength $sizes] && $base eq "int"} {
            set base {}
        } elseif {![llength $sizes] && ![llength $base] && ("signed" in $words || "unsigned" in $words)} {
            set base int
        }
        set leading [lc::filter word {const volatile signed unsigned} {
            $word in $words && ($word ne "signed" || $base eq "char")
        }]
        return [join [concat $leading $sizes $base]]
    }
}
