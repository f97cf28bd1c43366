# The base class of the kinds of check, and their registry.  Each kind is one file in checks/, which
# says how it is written, what to read from the debugger and how to judge the answers.
#
# A check is a dictionary of kind, name and whatever its kind adds.  With a `read`, the debugger is
# asked that in each thread for which the formula `when` holds.  A scope is what a check may refer to:
# the names for formulas, whether the board has lanes, the program's sources, the line's spot,
# and for a directive its origin.

namespace eval lc::kinds {}

oo::class create lc::Kind {
    # The procedure's arguments for the directive's TEXT.
    method parse {text} {
        return [list $text]
    }

    # `make SCOPE ARGUMENT ...` returns the checks for a call of the procedure.
    # `judge CHECK CASE` returns nothing if the check holds, or else a failure; see judge/line.tcl.

    # Whether it needs a debugger that tells the lanes of a warp apart.
    method needs_lanes {check} {
        return [expr {[llength [my Names $check]] || [dict get $check when] ne ""}]
    }

    # Whether it needs a thread's earlier passes over the line, which a core does not show.
    method needs_history {check} {
        return [llength [lc::filter name [my Names $check] {$name ni {tid bid lane width}}]]
    }

    # Whether the program's own record says that no thread came to the line.
    method is_moot {check case} {
        return 0
    }

    # Whether one visit may stand for many right ones; see observe/visit-log.tcl.
    method takes_repeats {check} {
        return 0
    }

    # For a check against the program's record: the recorded values for which the debugger had an answer.
    method compared {check case} {}

    # CASE with whatever this check adds to its visits for the other checks of the line.
    method enrich {check case} {
        return $case
    }

    # A check called NAME with the given FIELDS, of which `when` is the text of a formula.
    method Check {scope name args} {
        set when [lc::get $args when]
        return [dict replace $args kind [namespace tail [self]] when [my Formula $scope $when] \
            name $name[expr {$when eq "" ? "" : " when $when"}]]
    }

    method Formula {scope text} {
        return [expr {$text eq "" ? "" : [lc::formula::parse $text [dict get $scope names]]}]
    }

    method Names {check} {
        return [concat {*}[lmap key {formula when tolerance} {lc::get [lc::get $check $key] names}]]
    }
}

namespace eval lc::kind {
    # PROPERTIES replace the defaults here, or the method of their name by a constant.
    #   procedure, directive   the script procedure that makes such checks, and the directive
    #   subject                what it checks, as results.json says; the kind's name by default
    #   works_in_focus         it can be judged at once on the warp in focus, outside an `at` block
    #   counts_stops           it says who stops or how often, so its failure explains those of others
    #   forbids_stops          it holds where no thread stops, and is then the only check of its line
    #   yields_to_optimizer    an optimizer may change what it looks at
    proc define {name properties methods} {
        set kind [lc::Kind create ::lc::kinds::$name]
        dict for {property value} [dict merge {
            procedure "" directive "" works_in_focus 1 counts_stops 0 forbids_stops 0 yields_to_optimizer 0
        } [list subject $name] $properties] {
            oo::objdefine $kind method $property args [list return $value]
        }
        oo::objdefine $kind $methods
    }

    proc of {check} {
        return ::lc::kinds::[dict get $check kind]
    }

    # The kinds by the name that their method WHAT gives: procedure or directive.
    proc by {what} {
        set kinds {}
        foreach kind [lsort [info commands ::lc::kinds::*]] {
            dict set kinds [$kind $what] $kind
        }
        return [dict remove $kinds ""]
    }

    # The names that formulas may use on a board with or without LANES, on a line that has CHECKS.
    proc names {lanes {checks {}}} {
        return [concat [expr {$lanes ? {tid bid lane width hit} : {hit}}] [index_names $checks]]
    }

    # The names of the loop indices that CHECKS define.
    proc index_names {checks} {
        return [concat {*}[lmap check $checks {lc::get $check defines}]]
    }

    # Takes a closing "when FORMULA" off the variable TEXT_NAME, and returns it as an option.
    proc take_when {text_name} {
        upvar 1 $text_name text
        set rest [lassign [lc::text::split_outside $text {\swhen\M}] text]
        if {$rest eq {{}}} {
            lc::bad_input "\"when\" needs a formula after it"
        }
        return [expr {[llength $rest] ? [list -when {*}$rest] : {}}]
    }
}
