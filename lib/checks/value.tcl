# check_value EXPRESSION FORMULA: the debugger's value of the expression is the formula's.  With
# -computed, FORMULA is a command instead, which gets the dictionary of names and returns a formula.  With -differs,
# it is any value but the formula's.

lc::kind::define value {procedure check_value directive value} {
    method parse {text} {
        set options [lc::kind::take_when text]
        foreach tolerance [lassign [lc::text::split_outside $text {\+/?-(?=\s)|\s\+/?-|\u00b1}] text] {
            lappend options -tolerance [regsub {^$} $tolerance +-]
        }
        if {[llength [set sides [lc::text::split_outside $text == first]]] < 2} {
            set sides [lc::text::split_outside $text != first]
            lappend options -differs 1
        }
        lassign $sides expression formula
        if {$expression eq "" || $formula eq ""} {
            lc::bad_input "lc-value takes \"EXPRESSION == FORMULA\""
        }
        return [list $expression $formula {*}$options]
    }

    method make {scope expression formula args} {
        set options [lc::options {-when "" -tolerance "" -frame 0 -computed 0 -differs 0 -name ""} $args]
        set frame [dict get $options -frame]
        set name [dict get $options -name]
        if {$name eq ""} {
            set name "value $expression[expr {$frame ? " in frame $frame" : ""}]"
        }
        set tolerance [dict get $options -tolerance]
        set truth [expr {
            [dict get $options -computed] ? [list computed $formula] : [list formula [my Formula $scope $formula]]
        }]
        return [list [my Check $scope $name read [list value $expression $frame] when [dict get $options -when] \
            tolerance [my Formula $scope [string trimright $tolerance %]] \
            percent [expr {[string match *% $tolerance] ? "%" : ""}] differs [dict get $options -differs] {*}$truth]]
    }

    method needs_lanes {check} {
        return [expr {[dict exists $check computed] || [next $check]}]
    }

    # A script's own command is called only once for each visit.
    method takes_repeats {check} {
        return [expr {![dict exists $check computed]}]
    }

    method judge {check case} {
        return [lc::judge::each_answer $check $case [list my Compare $check]]
    }

    method Compare {check visit answer} {
        # Without its loop index, a stop has no expected value unless that is the same at all stops.
        if {[dict exists $visit lost] && [my needs_lanes $check]} {
            return [list {*}[dict get $visit lost] follows]
        }
        set names [lc::judge::names $visit]
        if {[dict exists $check computed]} {
            set formula [lc::formula::parse [uplevel #0 [list {*}[dict get $check computed] $names]] {}]
        } else {
            set formula [dict get $check formula]
        }
        set tolerance 0
        if {[dict get $check tolerance] ne ""} {
            set tolerance [list [lc::formula::number [dict get $check tolerance] $names] [dict get $check percent]]
        }
        set mismatch [lc::judge::value_mismatch [lc::formula::value $formula $names] $answer $tolerance]
        if {![lc::get $check differs 0] || [lindex $mismatch 0] ni {"" "wrong value"}} {
            return $mismatch
        }
        return [expr {$mismatch eq "" ? [list "wrong value" "another value" [lindex $answer 1]] : {}}]
    }
}
