# Dictionaries, lists and options.

namespace eval lc {
    variable filter_bodies

    # The value at KEY, or DEFAULT.
    proc get {dictionary key {default ""}} {
        if {[dict exists $dictionary $key]} {
            return [dict get $dictionary $key]
        }
        return $default
    }

    # The ITEMS for which the expression CONDITION holds, with each in the caller's variable NAME.
    proc filter {name items condition} {
        # Tcl keeps a script's bytecode with its text, so a new text would be compiled at every call.
        variable filter_bodies
        if {![info exists filter_bodies($name,$condition)]} {
            set filter_bodies($name,$condition) "if {!($condition)} continue; set $name"
        }
        return [uplevel 1 [list lmap $name $items $filter_bodies($name,$condition)]]
    }

    # The value at KEY in each of the DICTIONARIES.
    proc pluck {key dictionaries} {
        lmap dictionary $dictionaries {dict get $dictionary $key}
    }

    # Refuses the WORDS of the option NAME unless each is among the ALLOWED.
    proc require_one_of {name words allowed} {
        foreach word [filter word $words {$word ni $allowed}] {
            bad_input "$name takes [join $allowed { or }], not \"$word\""
        }
    }

    # DEFAULTS overridden by the "-name value" pairs in GIVEN.
    proc options {defaults given} {
        if {[llength $given] % 2} {
            bad_input "option [lindex $given end] needs a value"
        }
        foreach {name value} $given {
            if {![dict exists $defaults $name]} {
                bad_input "unknown option $name[text::suggestion $name [dict keys $defaults]]"
            }
            dict set defaults $name $value
        }
        return $defaults
    }
}
