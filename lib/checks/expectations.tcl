# The check_ procedures.  Inside `at`, each is an expectation for every thread that will stop at
# the line.  After `run_to` or `check_step`, it is judged at once on the lanes that stand there.

namespace eval lc::expect {
    # The spot of the `at` block that is open.
    variable open ""
    # The directive that is being turned into an expectation.
    variable origin {}

    proc names {} {
        variable open
        set names [expr {[dict get $::lc::current lanes] ? {tid bid lane width hit} : {hit}}]
        if {$open ne ""} {
            lappend names {*}[dict keys [lc::session::get places $open indices]]
        }
        return $names
    }

    proc formula {text} {
        return [expr {$text eq "" ? "" : [lc::formula::parse $text [names]]}]
    }

    # FIELDS has the type, the name, and what the type's judge needs.
    proc add {fields {when ""}} {
        variable open
        variable origin
        set check [dict replace $fields when [formula $when] origin $origin]
        if {$when ne ""} {
            dict append check name " when $when"
        }
        if {$open eq ""} {
            lc::walk::judge_now $check
            return
        }
        set checks [lc::session::get places $open checks]
        set name [dict get $check name]
        for {set again 2} {$origin ne "" && [dict exists $checks $name]} {incr again} {
            set name "[dict get $check name] #$again"
        }
        if {[dict exists $checks $name]} {
            lc::bad_input "duplicate check name: [lc::marks::label $open]: $name"
        }
        lc::session::put places $open checks $name [dict replace $check name $name]
    }

    proc need_open {what} {
        variable open
        if {$open eq ""} {
            lc::bad_input "$what belongs inside an at block"
        }
        return $open
    }
}

# at WHERE ?-side device|host|any? ?-launch {BLOCKS THREADS}? BODY
proc at {where args} {
    set spot [lc::marks::spot $where]
    if {![dict exists [lc::session::get places] $spot]} {
        lc::session::put places $spot [lc::trace::new_place $spot]
    }
    set place [lc::session::get places $spot]
    set options [lc::options [list -side [dict get $place side] -launch [dict get $place launch]] \
        [lrange $args 0 end-1]]
    lc::session::put places $spot side [dict get $options -side]
    lc::session::put places $spot launch [dict get $options -launch]
    set ::lc::expect::open $spot
    try {
        uplevel 1 [lindex $args end]
    } finally {
        set ::lc::expect::open ""
    }
}

# The debugger's value of EXPRESSION is FORMULA's.  With -computed, FORMULA is a command instead,
# which gets the dictionary of names and returns a formula.
proc check_value {expression formula args} {
    set options [lc::options {-when "" -tolerance "" -frame 0 -computed 0 -name ""} $args]
    set frame [dict get $options -frame]
    set name [dict get $options -name]
    if {$name eq ""} {
        set name "value $expression[expr {$frame ? " in frame $frame" : ""}]"
    }
    set tolerance [dict get $options -tolerance]
    set check [dict create type value name $name read [list value $expression $frame] \
        tolerance [lc::expect::formula [string trimright $tolerance %]] \
        relative [string match *% $tolerance]]
    if {[dict get $options -computed]} {
        dict set check computed $formula
    } else {
        dict set check formula [lc::expect::formula $formula]
    }
    lc::expect::add $check [dict get $options -when]
}

# Exactly the threads for which FORMULA holds stop here.  If it uses hit, each stops until it no
# longer holds.
proc check_lanes {formula} {
    if {![dict get $::lc::current lanes]} {
        lc::bad_input "check_lanes needs a board with lanes, and this one has none"
    }
    lc::expect::add [dict create type lanes name lanes formula [lc::expect::formula $formula]]
}

# The innermost frames are in FUNCTIONS.  "..." stands for any number of frames.  With -called-at,
# the second frame stands at that mark, which tells it from a wrapper of a like name.
proc check_stack {functions args} {
    set options [lc::options {-when "" -called-at ""} $args]
    set check [dict create type stack name stack read stack functions $functions]
    if {[dict get $options -called-at] ne ""} {
        dict set check call [lc::marks::spot [dict get $options -called-at]]
    }
    lc::expect::add $check [dict get $options -when]
}

# The debugger accepts COMMAND in each thread, and its output holds TEXT.
proc check_command {command {text ""} args} {
    lc::expect::add [dict create type command name "command $command" \
        read [list command $command] text $text] [dict get [lc::options {-when ""} $args] -when]
}

# Each thread that stops here does so FORMULA times.  With -total 1, all together do.
proc check_hits {formula args} {
    lc::expect::need_open check_hits
    set total [dict get [lc::options {-total 0} $args] -total]
    lc::expect::add [dict create type hits name [expr {$total ? "total hits" : "hits"}] \
        formula [lc::expect::formula $formula] total $total]
}

# The variable NAME (or the expression -from) takes each value from FIRST to LAST here, whichever
# thread has it.  Later formulas may use NAME, and hit and check_hits then count by index.
proc check_each {name first last args} {
    set spot [lc::expect::need_open check_each]
    set expression [dict get [lc::options [list -from $name] $args] -from]
    lc::session::put places $spot indices $name [list [list value $expression 0] $first $last]
    lc::expect::add [dict create type each name "each $name" index $name \
        read [list value $expression 0]]
}

proc check_never {} {
    lc::session::put places [lc::expect::need_open check_never] never 1
}

proc never {where} {
    at $where check_never
}

# Holds the debugger against the program's own record at every LC_WITNESS.  The options are at's.
proc check_witness {args} {
    set found 0
    foreach parsed [lc::session::get files] {
        set file [dict get $parsed path]
        foreach site [lc::witness::sites $file [dict get $parsed scanned]] {
            incr found
            set spot [list $file [dict get $site line]]
            at $spot {*}$args {
                set first [expr {![lc::session::get places $spot witnessed]}]
                lc::session::put places $spot witnessed 1
                if {$first} {
                    lc::expect::add [dict create type witnessed_stops name "witnessed stops" site $site]
                    if {[dict get $::lc::current lanes]} {
                        lc::expect::add [dict create type witnessed_masks name "witnessed masks" site $site]
                    }
                }
                set column -1
                foreach expression [dict get $site expressions] {
                    lc::expect::add [dict create type value name "witnessed $expression" site $site \
                        column [incr column] read [list value $expression 0] tolerance "" relative 0]
                }
            }
        }
    }
    if {!$found} {
        lc::bad_input "check_witness: the program has no LC_WITNESS"
    }
}
