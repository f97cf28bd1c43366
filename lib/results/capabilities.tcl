# Reads testsuite/capabilities.txt, which explains its own format, and tells which capability a check belongs to.

namespace eval lc::capabilities {
    variable strengths {--kind 16 --name 8 --evidence 4 --optimized 2 --subject 1}

    # The groups.  Each has a `name`, a `title` and `capabilities`, which have a `name`, what it `says`, and `rules`.
    proc groups {} {
        variable groups
        if {![info exists groups]} {
            set groups [Parse [lc::text::read_file [file join $::lc::root testsuite capabilities.txt]]]
        }
        return $groups
    }

    proc Parse {text} {
        lmap part [Paragraphs $text group] {
            dict create name [Values $part group] title [join [Values $part title]] capabilities \
                [lmap own [Paragraphs $part capability] {
                    dict create name [Values $own capability] says [join [Values $own says]] \
                        rules [lmap line [Values $own checks] {Rule [lc::text::words $line]}]
                }]
        }
    }

    # The parts of TEXT that each start with a line of KEY.
    proc Paragraphs {text key} {
        return [lrange [split [regsub -all -line "^$key:" $text "\x01&"] \x01] 1 end]
    }

    proc Values {text key} {
        return [dict values [regexp -all -inline -line "^$key: *(.*\\S)" $text]]
    }

    proc Rule {words} {
        variable strengths
        set first [lsearch -glob [concat $words --] --*]
        set conditions [lrange $words $first end]
        return [dict create scripts [lrange $words 0 $first-1] conditions $conditions \
            strength [tcl::mathop::+ {*}[lmap {option -} $conditions {dict get $strengths $option}]]]
    }

    proc all {} {
        return [concat {*}[lc::pluck capabilities [groups]]]
    }

    # The capabilities that NAMES stand for.  Each is the name of one or of a group.
    proc named {names} {
        foreach group [groups] {
            set members([dict get $group name]) [lc::pluck name [dict get $group capabilities]]
            array set members [concat {*}[lmap name $members([dict get $group name]) {list $name $name}]]
        }
        concat {*}[lmap name $names {
            if {![info exists members($name)]} {
                lc::bad_input "there is no capability $name[lc::text::suggestion $name [array names members]];\
                    docs/conformance.md lists them"
            }
            set members($name)
        }]
    }

    # The rules that speak of SCRIPT, the strongest first.  Each has its `capability`.
    proc rules_of {script} {
        variable by_script
        if {![info exists by_script($script)]} {
            set rules {}
            foreach capability [all] {
                foreach rule [dict get $capability rules] {
                    if {1 in [lmap pattern [dict get $rule scripts] {string match $pattern $script}]} {
                        lappend rules [dict replace $rule capability [dict get $capability name]]
                    }
                }
            }
            set by_script($script) [lsort -integer -decreasing -index 5 $rules]
        }
        return $by_script($script)
    }

    proc takes {rule check} {
        dict for {option value} [dict get $rule conditions] {
            switch -- $option {
                --kind {set holds [expr {[lc::get $check kind] eq $value}]}
                --name {set holds [string match $value [dict get $check name]]}
                --evidence {set holds [expr {[lc::get $check evidence] eq $value}]}
                --optimized {set holds [expr {[lc::get $check level] ne ""}]}
                --subject {set holds [expr {[lc::get $check subject] in [split $value ,]}]}
            }
            if {!$holds} {
                return 0
            }
        }
        return 1
    }

    # The capability of CHECK, or nothing if that is not one of the suite's.
    proc of {check} {
        foreach rule [expr {[dict exists $check harness] ? {} : [rules_of [dict get $check script]]}] {
            if {[takes $rule $check]} {
                return [dict get $rule capability]
            }
        }
    }

    # The capability that SCRIPT is about.
    proc topic_of {script} {
        return [of [dict create script $script name $script]]
    }
}
