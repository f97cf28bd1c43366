# check_locals NAMES: the debugger lists exactly these local variables, and each as often as it is named.
# Parameters are no locals.  A compiler's own variables, such as __range, count only if they are named.

lc::kind::define locals {procedure check_locals directive locals takes_repeats 1 yields_to_optimizer 1} {
    method parse {text} {
        set options [lc::kind::take_when text]
        set names [lmap name [split $text ,] {string trim $name}]
        if {[lsearch -regexp $names {^$|\s}] >= 0} {
            lc::bad_input "lc-locals takes names with commas between them, or \"none\""
        }
        return [list [expr {$names eq "none" ? {} : $names}] {*}$options]
    }

    method make {scope names args} {
        set options [lc::options {-when "" -frame 0} $args]
        set frame [dict get $options -frame]
        return [list [my Check $scope "locals[expr {$frame ? " in frame $frame" : ""}]" \
            read [list locals $frame] names [lsort $names] when [dict get $options -when]]]
    }

    method judge {check case} {
        return [lc::judge::each_answer $check $case [list my Compare [dict get $check names] [dict get $case language]]]
    }

    method Compare {expected language visit answer} {
        lassign $answer outcome text listed
        set expected [lsort [lmap name $expected {$language variable_name $name}]]
        set names [lmap name [lindex $listed 1] {$language variable_name $name}]
        set seen [lsort [lc::filter name $names {$name in $expected || ![$language is_made_up $name]}]]
        if {$outcome ne "ok"} {
            return [list unreadable [my Show $expected] $text]
        }
        if {$seen ne $expected} {
            return [list "wrong locals" [my Show $expected] [my Show $seen]]
        }
    }

    method Show {names} {
        return [regsub {^$} [join $names ", "] none]
    }
}
