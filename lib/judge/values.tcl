# Holds a value that the debugger shows against the expected one.

namespace eval lc::judge {
    proc equal {expected seen} {
        return [expr {$expected eq $seen ? {} : [failure "wrong value" $expected $seen]}]
    }

    # Nothing if ANSWER shows the formula value EXPECTED; else the kind of failure, what was expected
    # and what was seen.
    proc value_mismatch {expected answer {tolerance 0}} {
        lassign $answer - text seen
        if {[lindex $seen 0] eq "enumerator" && [lindex $expected 0] ne "text"} {
            set seen [list number [set text [lindex $seen 1]]]
        } elseif {[lindex $seen 0] eq "enumerator"} {
            set seen [list word $text]
        }
        if {[set kind [difference $expected $seen $tolerance]] ne ""} {
            return [list $kind [lc::formula::show $expected] $text]
        }
    }

    # Nothing if SEEN, a value as a language's parse_value gives it, is the
    # formula value EXPECTED; else the kind of failure.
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
