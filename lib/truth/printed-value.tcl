# Reads the values that GDB prints, and holds them against expected ones.

namespace eval lc::printed {
    variable most_depth 100

    # TEXT as a tree: {number TEXT}, {braces NAMES-AND-MEMBERS}, {chars BYTES},
    # {pointer ADDRESS BYTES}, {missing WHY} or {word TEXT}.
    proc parse {text} {
        if {[string is entier -strict $text]} {
            return [list number $text]
        }
        if {[string match "{<* variable, no debug info>} *" $text]} {
            return {missing "no such symbol"}
        }
        # libstdc++'s printer puts a comma before a vector's elements.
        regsub -all {(std::vector\S* of length \d+), capacity \d+} $text {\1} text
        variable tokens [regexp -all -inline \
            {"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+'|[{},<>()=]|[^\s{},<>()="']+|\S} $text]
        variable position 0
        set value [Member 0]
        if {$position < [llength $tokens]} {
            return [list word $text]
        }
        return [lindex $value 1]
    }

    # Reads up to the next comma or closing brace of this level; returns a name and a tree.
    proc Member {depth} {
        variable tokens
        variable position
        variable most_depth
        lassign {} name words inner
        set open 0
        while {$position < [llength $tokens]} {
            set token [lindex $tokens $position]
            if {$open == 0 && $token in {, \}}} {
                break
            }
            incr position
            if {$open == 0 && $token eq "="} {
                set name [join $words ""]
                set words {}
            } elseif {$open == 0 && $token eq "\{" && $depth < $most_depth} {
                set inner [Braces [expr {$depth + 1}]]
            } else {
                set open [expr {max(0, $open + ($token in {< (}) - ($token in {> )}))}]
                lappend words $token
            }
        }
        return [list $name [expr {$inner ne "" ? $inner : [Scalar $words]}]]
    }

    proc Braces {depth} {
        variable tokens
        variable position
        set members {}
        while {$position < [llength $tokens] && [lindex $tokens $position] ne "\}"} {
            lassign [Member $depth] name member
            # The table pointer is the compiler's, and an empty class has only a remark.
            if {![string match _vptr* $name] && $member ne {word <Nodatafields>}} {
                lappend members $name $member
            }
            if {[lindex $tokens $position] eq ","} {
                incr position
            }
        }
        if {[incr position] > [llength $tokens]} {
            return {word unclosed}
        }
        return [list braces $members]
    }

    proc Scalar {words} {
        # A reference is "@ADDRESS: VALUE", perhaps after its type.
        set reference [lsearch -glob $words @*0x*:]
        set words [lrange $words $reference+1 end]
        set first [lindex $words 0]
        set last [lindex $words end]
        set text [join $words ""]
        if {[regexp {^<(optimizedout|unavailable|syntheticpointer|error)} $text - why]} {
            return [list missing [expr {$why eq "error" ? "unreadable" : "optimized out"}]]
        }
        if {[string match {"*"} $last]} {
            set bytes [lc::formula::unescape [string range $last 1 end-1]]
            return [expr {[llength $words] == 1 ? [list chars $bytes] : [list pointer $first $bytes]}]
        }
        if {$first eq "(" && [set address [lsearch -inline -glob $words 0x*]] ne ""} {
            set first $address
        }
        set first [lc::get {true 1 false 0} $first $first]
        if {[regexp {^-?(?:0x[[:xdigit:]]+|(?:0|[1-9]\d*)(?:\.\d*)?(?:e[-+]?\d+)?|inf|nan)$} $first]} {
            return [list number $first]
        }
        return [list word $text]
    }

    # Nothing if SEEN, a tree, is the formula value EXPECTED; else the kind of failure.
    # TOLERANCE is a number, or a number and "%".
    proc difference {expected seen {tolerance 0}} {
        lassign $expected type content
        lassign $seen form first
        if {$form eq "missing"} {
            return $first
        }
        switch -- $type {
            braces {return [BracesDifference $content $seen $tolerance]}
            text {
                # As the result of expr, text that looks like a number would be respelt.
                set text [lindex $seen end]
                set same [expr {$form ne "braces" && [string trimright $text \0] eq $content}]
            }
            default {
                set same [expr {
                    $form in {number pointer}
                    && [SameNumber $type $content $first $tolerance]
                }]
            }
        }
        return [expr {$same ? "" : "wrong value"}]
    }

    proc BracesDifference {expected seen tolerance} {
        lassign $seen form members
        # An array whose bounds are gone is printed with one element.
        set inner $seen
        while {[lindex $inner 0] eq "braces" && [llength [lindex $inner 1]] == 2} {
            set inner [lindex $inner 1 1]
        }
        if {[lindex $inner 0] eq "missing"} {
            return [lindex $inner 1]
        }
        if {$form eq "chars"} {
            # GDB leaves the last NUL of a character array out.
            if {2 * [string length $members] + 2 == [llength $expected]} {
                append members \0
            }
            binary scan $members cu* bytes
            set members {}
            foreach byte $bytes {- wanted} $expected {
                if {$byte ne "" && $byte > 127 && [lindex $wanted 1] < 0} {
                    incr byte -256
                }
                lappend members "" [list number $byte]
            }
            if {2 * [llength $bytes] != [llength $expected]} {
                return "wrong value"
            }
        } elseif {$form ne "braces" || [llength $members] != [llength $expected]} {
            return "wrong value"
        }
        set worst ""
        foreach {wanted_name wanted} $expected {name member} $members {
            set kind [difference $wanted $member $tolerance]
            if {$kind eq "wrong value" || $wanted_name ni [list "" $name]} {
                return "wrong value"
            }
            if {$kind ne ""} {
                set worst $kind
            }
        }
        return $worst
    }

    proc SameNumber {type expected text tolerance} {
        if {[string match -nocase *nan* $expected$text]} {
            return [expr {[string match -nocase *nan* $expected] && [string match *nan $text]}]
        }
        if {![string is double -strict $text] && ![string is entier -strict $text]} {
            return 0
        }
        if {$text == $expected} {
            return 1
        }
        if {abs($text) == Inf || abs($expected) == Inf} {
            return 0
        }
        lassign $tolerance margin percent
        if {$percent ne ""} {
            set margin [expr {abs($expected) * $margin / 100.0}]
        }
        if {abs($text - $expected) <= $margin && $margin > 0} {
            return 1
        }
        switch -- $type {
            float - double {
                # Nine digits name one float without being its exact value.
                set float [lc::formula::to_float $text]
                if {[format %.9g $float] eq $text && ($type eq "float" || $float != $text)} {
                    return [expr {$float == [lc::formula::to_float $expected]}]
                }
                return [expr {double($text) == $expected}]
            }
            u64 {return [expr {[string is entier $text] && $text + (1 << 64) == $expected}]}
            char {return [expr {$expected > 127 && $text + 256 == $expected}]}
        }
        return 0
    }
}
