# The clues that a C or C++ source gives.  See value-clues.tcl.
#
# A case has the compiler's `options` and the `outline` of its file, from libclang.tcl.  The outline has these lists,
# in the order of the source.  Each item covers the lines from `first` to `last`.
#   variables   a variable's scope, with its `name`, the `clues` of its declaration, and the first lines of the
#               `loops` that assign to it.  A global's name starts with :: and has its namespaces.
#   traits      a statement at which the variable `name` has a `clue` from OpenMP, OpenACC or a lambda
#   functions   a function, with its `name`, and whether it `takes_struct` by value
#   lambdas     the statements of a lambda
#   arms        a whole branch or loop, or the part of a branch that lies before an else or a case

namespace eval lc::clues {
    # How the variable in EXPRESSION is declared, assigned and shared, as seen from the line of CASE.
    proc of_source {case expression} {
        set name [regsub -all {<.*>|\(anonymous namespace\)::} [lc::variable_in $expression] ""]
        set line [lindex [dict get $case spot] 1]
        set namesakes [lc::filter own [Covering $case variables $line] {
            [dict get $own name] eq $name || [string match *::$name [dict get $own name]]
        }]
        # A local hides a global, even one that is declared further down.
        set locals [lc::filter own $namesakes {[dict get $own name] eq $name}]
        set variable [lindex [concat $namesakes $locals] end]
        set clues [lc::get $variable clues]
        if {[llength [lc::filter start [lc::get $variable loops] {$start <= $line}]]} {
            lappend clues "assigned in a loop"
        }
        set traits [lc::filter trait [Covering $case traits $line] {[dict get $trait name] eq $name}]
        return [dict create clues [concat $clues [lrange [lc::pluck clue $traits] end end]]]
    }

    proc of_build {case} {
        set flags " [join [lc::flags::words [dict get $case options]]] "
        set is_separate [regexp { (?:(?:-rdc|--relocatable-device-code)[= ]true|-dc|--device-c|-fgpu-rdc) } $flags]
        set is_separate [expr {$is_separate || [regexp {(?=.* -fopenmp).*=(?:sm_|nvptx|gfx|amdgcn)} $flags]}]
        return [dict create clues [expr {$is_separate ? {"relocatable device code"} : {}}]]
    }

    # Whether the thread of INSPECTION is shown in another of the source's functions than that of its line.
    proc of_frame {case inspection} {
        if {![dict exists $inspection frame] || [is_in_lambda $case]} {
            return
        }
        set shown [[dict get $case language] function_name [dict get $inspection frame function]]
        if {
            ![is_foreign_to $case $shown]
            || ![llength [lc::filter other [dict get $case outline functions] {[IsNamed $other $shown]}]]
        } {
            return
        }
        set own [OwnFunction $case]
        set result [found "the line's function has no frame" "the line is in [dict get $own name], not in $shown"]
        return [expr {[dict get $own takes_struct] ? [dict lappend result clues "which takes a struct"] : $result}]
    }

    proc has_code_at {case line} {
        return [expr {[llength [Covering $case functions $line]] || [llength [Covering $case lambdas $line]]}]
    }

    proc is_in_lambda {case} {
        return [expr {[llength [Covering $case lambdas [lindex [dict get $case spot] 1]]] > 0}]
    }

    # Whether the line of CASE is not FUNCTION's own, so that its code must have been inlined there.
    proc is_foreign_to {case function} {
        if {[is_in_lambda $case]} {
            return [expr {![string match *operator()* $function]}]
        }
        set own [OwnFunction $case]
        return [expr {$own ne "" && ![IsNamed $own $function]}]
    }

    # The outline's innermost function around the line of CASE.
    proc OwnFunction {case} {
        return [lindex [Covering $case functions [lindex [dict get $case spot] 1]] end]
    }

    # Whether a debugger means the outline's FUNCTION by NAME, which may have namespaces and classes before it.
    proc IsNamed {function name} {
        return [string match *::[dict get $function name] ::$name]
    }

    # Whether the line START lies in an arm or a loop that has ended before the line of CASE.
    proc is_past_arm {case start} {
        set line [lindex [dict get $case spot] 1]
        return [expr {[llength [lc::filter arm [Covering $case arms $start] {[dict get $arm last] < $line}]] > 0}]
    }

    # The items of the outline's list SORT that cover LINE.
    proc Covering {case sort line} {
        return [lc::filter item [lc::get [dict get $case outline] $sort] {
            [dict get $item first] <= $line && $line <= [dict get $item last]
        }]
    }
}
