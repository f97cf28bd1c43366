# check_type EXPRESSION TYPE: the debugger gives the expression that type, as it was declared.  Spellings
# that mean the same in the language, such as "long int" and "long", count as one.

lc::kind::define type {procedure check_type directive type takes_repeats 1} {
    method parse {text} {
        set options [lc::kind::take_when text]
        lassign [lc::text::split_outside $text ==] expression type
        if {$expression eq "" || $type eq ""} {
            lc::bad_input "lc-type takes \"EXPRESSION == TYPE\""
        }
        return [list $expression $type {*}$options]
    }

    method make {scope expression type args} {
        set options [lc::options {-when "" -frame 0} $args]
        set frame [dict get $options -frame]
        return [list [my Check $scope "type of $expression[expr {$frame ? " in frame $frame" : ""}]" \
            read [list type $expression $frame] type $type when [dict get $options -when]]]
    }

    method judge {check case} {
        return [lc::judge::each_answer $check $case [list my Compare [dict get $check type] [dict get $case language]]]
    }

    method Compare {expected language visit answer} {
        lassign $answer outcome text reason
        if {$outcome ne "ok"} {
            return [list [lindex $reason 1] $expected $text]
        }
        if {[$language type_name $text] ne [$language type_name $expected]} {
            return [list "wrong type" $expected $text]
        }
    }
}
