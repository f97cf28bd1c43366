# Turns a file's directives into a plan: calls of the same procedures that scripts use.

namespace eval lc::directives {
    variable steps {step next finish stepi nexti until}

    # The plan for the file at PATH on a board that has LANES or not: a dictionary of model,
    # options (for `debug`), setup (commands), ending (options for `run_through`), places, walks,
    # witnessed, and the number of checks.
    proc plan {path lanes} {
        set parsed [parse $path]
        set plan [dict create model [lc::source::model $path [dict get $parsed scanned]] \
            options {} setup {} ending {-exit any} places {} walks {} checks 0]
        dict for {name uses} [dict get $parsed file] {
            foreach use $uses {
                located [dict get $use where] {FileDirective plan $path $name [dict get $use text]}
            }
        }
        set files [list $parsed]
        foreach source [lc::get [dict get $plan options] -sources] {
            if {[lc::build::language $source] ne ""} {
                lappend files [set other [parse $source]]
                dict for {name uses} [dict get $other file] {
                    lc::bad_input "lc-$name belongs in [file tail $path]" [dict get [lindex $uses 0] where]
                }
            }
        }
        set marks [all_marks $files]
        set witnesses 0
        foreach each $files {
            set file [dict get $each path]
            incr witnesses [llength [lc::witness::sites $file [dict get $each scanned]]]
            dict for {line directives} [dict get $each lines] {
                Line plan [list $file $line] $directives $marks $lanes
            }
        }
        dict incr plan checks $witnesses
        dict incr plan checks [regexp {\mLC_(?:WALK|RESULT)\M} [dict get $parsed scanned code]]
        dict set plan witnessed [expr {$witnesses > 0}]
        if {![dict get $plan checks]} {
            lc::bad_input "nothing to check: add a directive such as \"// lc-value: x == 1\"" \
                [dict create file $path]
        }
        return $plan
    }

    # The marks of all the parsed FILES: by name, the file and the line.
    proc all_marks {files} {
        set marks {}
        foreach parsed $files {
            dict for {mark line} [dict get $parsed marks] {
                if {[dict exists $marks $mark]} {
                    lc::bad_input "duplicate mark \"$mark\"; the first is in\
                        [file tail [lindex [dict get $marks $mark] 0]]" \
                        [dict create file [dict get $parsed path] line $line]
                }
                dict set marks $mark [list [dict get $parsed path] $line]
            }
        }
        return $marks
    }

    proc FileDirective {plan_name path name text} {
        upvar 1 $plan_name plan
        switch -- $name {
            setup {
                dict lappend plan setup $text
                return
            }
            exit {
                if {![regexp {^(?:0|[1-9]\d{0,2})$} $text] || $text > 255} {
                    lc::bad_input "lc-exit takes a status from 0 to 255"
                }
                dict set plan ending -exit $text
                dict incr plan checks
                return
            }
            optimize {
                if {![regexp {^-O\w+$} $text]} {
                    lc::bad_input "lc-optimize takes one level, such as -O2"
                }
                dict set plan options -optimize $text
                return
            }
            allow {
                if {![regexp {^(?:(?:unavailable|moved)(?:\s+|$))+$} $text]} {
                    lc::bad_input "lc-allow takes \"unavailable\", \"moved\" or both"
                }
            }
            launch {
                if {![regexp {^([1-9]\d{0,6})\s*[xX,]\s*([1-9]\d{0,3})$} $text - blocks threads]} {
                    lc::bad_input "lc-launch takes blocks and threads a block, such as \"2 x 64\""
                }
                dict set plan options -launch [list $blocks $threads]
                return
            }
        }
        set words [lmap word [lc::text::words $text] {
            if {$name eq "env" && ![regexp {^[[:alpha:]_]\w*=} $word]} {
                lc::bad_input "lc-env takes NAME=value, not \"$word\""
            }
            if {$name in {sources binary}} {
                set word [file normalize [file join [file dirname $path] [regsub {^~} $word ./~]]]
                if {![file isfile $word]} {
                    lc::bad_input "lc-$name: there is no file $word"
                }
            }
            set word
        }]
        set words [concat [lc::get [dict get $plan options] -$name] $words]
        if {$name eq "binary" && [llength $words] > 1} {
            lc::bad_input "lc-binary takes one file; quote a name that has spaces"
        }
        dict set plan options -$name [expr {$name eq "binary" ? [lindex $words 0] : $words}]
    }

    proc Line {plan_name spot directives marks lanes} {
        upvar 1 $plan_name plan
        set names [expr {$lanes ? {tid bid lane width hit} : {hit}}]
        set place [dict create spot $spot options {} calls {}]
        set walk [dict create spot $spot thread "" calls {}]
        # An index must be known before the formulas that use it.
        set indices [lsearch -all -inline -index 1 -exact $directives each]
        foreach directive [concat $indices [lsearch -all -inline -not -index 1 $directives each]] {
            set text [dict get $directive text]
            set name [dict get $directive name]
            located [dict get $directive where] {
                switch -- $name {
                    host {dict set place options {-side host}}
                    step {Step walk $text $marks $names}
                    fault {Fault plan $spot $text}
                    default {
                        if {$name eq "lanes" && !$lanes} {
                            lc::bad_input "lc-lanes needs a board with lanes, and this one has none"
                        }
                        set call [Check$name $text names]
                        dict lappend place calls [list [dict get $directive where] $call]
                    }
                }
                if {$name eq "never" && [llength $directives] > 1} {
                    lc::bad_input "lc-never contradicts the other directives of its line"
                }
            }
            dict incr plan checks [expr {$name ne "host"}]
        }
        foreach part {place walk} {
            if {[llength [dict get [set $part] calls]]} {
                dict lappend plan ${part}s [set $part]
            }
        }
    }

    # Takes a closing "when FORMULA" off the variable TEXT_NAME, and returns it as options.
    proc When {text_name names} {
        upvar 1 $text_name text
        set parts [split_outside $text {\swhen\M}]
        if {[llength $parts] == 1} {
            return {}
        }
        lassign $parts text when
        lc::formula::parse $when $names
        return [list -when $when]
    }

    proc Checkvalue {text names_name} {
        upvar 1 $names_name names
        set options [When text $names]
        set parts [split_outside $text {\+/?-(?=\s)|\s\+/?-|\u00b1}]
        if {[llength $parts] == 2} {
            lassign $parts text tolerance
            lc::formula::parse [string trimright $tolerance %] $names
            lappend options -tolerance $tolerance
        }
        lassign [split_outside $text == first] expression formula
        if {$expression eq "" || $formula eq ""} {
            lc::bad_input "lc-value takes \"EXPRESSION == FORMULA\""
        }
        lc::formula::parse $formula $names
        return [list check_value $expression $formula {*}$options]
    }

    proc Checklanes {text names_name} {
        lc::formula::parse $text {tid bid lane width hit}
        return [list check_lanes $text]
    }

    proc Checkhits {text names_name} {
        upvar 1 $names_name names
        if {[regexp {^(.*\S)\s+in\s+all$} $text - total]} {
            lc::formula::parse $total {}
            return [list check_hits $total -total 1]
        }
        lc::formula::parse $text [lsearch -all -inline -not -exact $names hit]
        return [list check_hits $text]
    }

    proc Checkstack {text names_name} {
        upvar 1 $names_name names
        set options [When text $names]
        if {[regexp {^(.*\S)\s+called\s+at\s+(\w+)\s*$} $text - text mark]} {
            lappend options -called-at $mark
        }
        set functions [lmap name [split $text ,] {string trim $name}]
        if {"" in $functions} {
            lc::bad_input "lc-stack takes function names with commas between them"
        }
        return [list check_stack $functions {*}$options]
    }

    proc Checkcallers {text names_name} {
        return [list check_callers $text]
    }

    proc Checkeach {text names_name} {
        upvar 1 $names_name names
        if {![regexp {^([[:alpha:]_]\w*)\s*=\s*(\S.*)\.\.\s*(\S.*)$} $text - name first last]} {
            lc::bad_input "lc-each takes \"NAME = FIRST..LAST\""
        }
        if {$name in $names} {
            lc::bad_input "the name \"$name\" is taken"
        }
        set bounds [lmap bound [list $first $last] {
            lc::formula::number [lc::formula::parse $bound {}] {}
        }]
        lassign $bounds first last
        if {![string is entier $first] || ![string is entier $last] || $first > $last} {
            lc::bad_input "lc-each needs whole numbers, the first no greater than the last"
        }
        lappend names $name
        return [list check_each $name $first $last]
    }

    proc Checknever {text names_name} {
        return check_never
    }

    proc Checkcommand {text names_name} {
        upvar 1 $names_name names
        set options [When text $names]
        lassign [split_outside $text {\s=>}] command output
        if {[regexp {^"(.*)"$} $output - inside]} {
            set output [encoding convertfrom utf-8 [lc::formula::unescape $inside]]
        }
        return [list check_command $command $output {*}$options]
    }

    proc Step {walk_name text marks names} {
        variable steps
        upvar 1 $walk_name walk
        if {[llength [set options [When text $names]]]} {
            if {[llength [dict get $walk calls]]} {
                lc::bad_input "only a line's first lc-step may choose the thread"
            }
            dict set walk thread [lindex $options 1]
        }
        if {![regexp {^(\w+)\s*->\s*(\w+)$} $text - how mark]} {
            lc::bad_input "lc-step takes \"HOW -> MARK\", such as \"next -> join\""
        }
        if {$how ni $steps} {
            lc::bad_input "unknown step \"$how\": the steps are [join $steps {, }]"
        }
        if {![dict exists $marks $mark]} {
            lc::bad_input "no mark \"$mark\"[lc::text::suggestion $mark [dict keys $marks]]"
        }
        dict lappend walk calls [list check_step $how -> $mark]
    }

    proc Fault {plan_name spot text} {
        upvar 1 $plan_name plan
        set portable {illegal-address misaligned-address assert trap}
        if {$text ni $portable && ![regexp {^(?:SIG|CUDA_EXCEPTION_)[A-Z\d]+$} $text]} {
            lc::bad_input "unknown fault \"$text\": give a signal or one of [join $portable {, }]"
        }
        if {[dict exists $plan ending -fault]} {
            lc::bad_input "a program has one fault; there is another lc-fault"
        }
        dict set plan ending -fault $text
        dict set plan ending -at $spot
    }
}
