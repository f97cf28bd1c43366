# The procedures that people know from GDB's testsuite, for tests of the command line's own text.
# setup_kfail, pass and fail are DejaGnu's.

set decimal {[0-9]+}
set hex {0x[0-9A-Fa-f]+}

namespace eval lc::cli {
    # The words of CLAUSES, with patterns substituted in the scope LEVEL, as Expect would.
    proc clause_words {clauses level} {
        set words {}
        set pending ""
        foreach line [split $clauses \n] {
            if {$pending eq "" && [regexp {^\s*#} $line]} {
                continue
            }
            append pending $line \n
            if {[info complete $pending]} {
                lappend words {*}[uplevel #$level "list [string trim $pending]"]
                set pending ""
            }
        }
        return $words
    }

    # A list of Expect flag, pattern and body for each clause in WORDS.
    proc clauses {words} {
        set clauses {}
        while {[llength $words]} {
            lassign {-gl {}} flag modifiers
            while {[lindex $words 0] in {-re -ex -gl -wrap -lbl}} {
                set words [lassign $words word]
                if {$word in {-wrap -lbl}} {
                    lappend modifiers $word
                } else {
                    set flag $word
                }
            }
            set words [lassign $words pattern body]
            if {"-wrap" in $modifiers} {
                set pattern [wrapped $pattern]
            } elseif {"-lbl" in $modifiers} {
                append pattern {(?=\r\n)}
            }
            lappend clauses [list $flag $pattern $body]
        }
        return $clauses
    }

    # PATTERN at the end of a command's output.  A leading ^ means right after the command's echo.
    proc wrapped {pattern} {
        if {[string index $pattern 0] eq "^"} {
            set rest [string range $pattern 1 end]
            return "^\[^\n\]*\n[expr {$rest eq "" ? "" : "(?:$rest)\r\n"}]$::gdb_prompt \$"
        }
        return "(?:$pattern)\r\n$::gdb_prompt \$"
    }

    proc terminal {args} {
        if {[lc::api::session terminal] eq ""} {
            lc::bad_input "gdb_test and its kin need \"debug SOURCE -mode cli\""
        }
        tailcall [lc::api::session terminal terminal] {*}$args
    }

    # Sets the variables that scripts from GDB's testsuite expect, and waits for the first prompt.
    proc greet {} {
        set ::gdb_prompt [lc::api::session terminal prompt]
        set ::gdb_spawn_id [terminal spawn_id]
        set ::timeout [expr {([lc::patience_ms] + 999) / 1000}]
        switch -- [terminal await [list -re "$::gdb_prompt \$" prompt] $::timeout output] {
            prompt {}
            eof {lc::abort crash "the debugger died at its start: [lc::text::shorten $output(buffer)]"}
            default {lc::abort hang "waited $::timeout s for the debugger's first prompt"}
        }
    }

    # What the terminal waits for: each of CLAUSES by its number, the PROMPT, and a question.
    proc patterns {clauses prompt} {
        set patterns {}
        set number -1
        foreach clause $clauses {
            lassign $clause flag pattern
            incr number
            if {$flag ne "-gl" || $pattern ni {timeout eof}} {
                lappend patterns $flag $pattern $number
            }
        }
        return [list {*}$patterns -re $prompt prompt -re [lc::api::session terminal question] question]
    }
}

proc send_gdb {text} {
    lc::cli::terminal type $text
}

# gdb_test_multiple COMMAND NAME ?-prompt PATTERN? ?-lbl? CLAUSES
# Returns 0 if a clause matched, and 1 if the prompt came first, which fails the test.
proc gdb_test_multiple {command name args} {
    upvar 1 expect_out expect_out gdb_test_name gdb_test_name
    set name [expr {$name eq "" ? $command : $name}]
    set gdb_test_name $name
    set prompt "$::gdb_prompt \$"
    if {[set at [lsearch -exact [lrange $args 0 end-1] -prompt]] >= 0} {
        set prompt [lindex $args $at+1]
    }
    set clauses [lc::cli::clauses [lc::cli::clause_words [lindex $args end] [expr {[info level] - 1}]]]
    if {"-lbl" in [lrange $args 0 end-1]} {
        lappend clauses [list -re {\r\n[^\r\n]*(?=\r\n)} exp_continue]
    }
    if {$command ne ""} {
        send_gdb $command\n
    }
    set deadline [expr {[clock seconds] + $::timeout + 1}]
    while {1} {
        set outcome [lc::cli::terminal await [lc::cli::patterns $clauses $prompt] \
            [expr {$deadline - [clock seconds]}] expect_out]
        set own [expr {[string is integer $outcome] ? $outcome : [lsearch -exact -index 1 $clauses $outcome]}]
        if {$outcome in {prompt question flood} || $own < 0} {
            break
        }
        set gdb_test_name $name
        set code [catch {uplevel 1 [lindex $clauses $own 2]} result options]
        if {$code == 0} {
            return 0
        }
        # Expect's exp_continue ends its script with a negative code.
        if {$code > 0} {
            return -options [dict incr options -level] $result
        }
    }
    switch -- $outcome {
        timeout {lc::abort hang "waited $::timeout s for $command"}
        eof {lc::abort crash "the debugger died during $command"}
        flood {lc::abort garbage "the debugger's answer to $command has no end"}
        question {gdb_test_multiple n $name {-re "$::gdb_prompt $" {}}}
    }
    set seen [lc::text::shorten [string trim [string map {\r ""} $expect_out(buffer)]]]
    lc::api::check $name [lc::judge::failure "wrong output" [lc::text::shorten [lindex $clauses 0 1]] $seen \
        route [list [list command $command]] message "unexpected output: $seen"]
    return 1
}

# gdb_test ?-nopass? COMMAND ?PATTERN? ?NAME? ?QUESTION RESPONSE?
proc gdb_test {args} {
    set quiet [expr {[lindex $args 0] eq "-nopass"}]
    lassign [lrange $args $quiet end] command pattern name question response
    set clauses {
        -re -wrap $pattern {
            if {!$asked} {
                fail "$gdb_test_name (no question)"
            } elseif {!$quiet} {
                pass $gdb_test_name
            }
        }
    }
    set asked [expr {$question eq ""}]
    if {!$asked} {
        append clauses {
            -re "(?:$question)$" {
                set asked 1
                send_gdb $response\n
                exp_continue
            }
        }
    }
    return [gdb_test_multiple $command $name $clauses]
}

proc gdb_test_no_output {command {name ""}} {
    return [gdb_test $command ^ $name]
}

# Sets a breakpoint, and returns whether that worked.  The options are temporary, allow-pending,
# message (record a pass too) and no-message (record nothing).
proc gdb_breakpoint {location args} {
    lassign [debugger break_dialogue $location [expr {"temporary" in $args}]] command placed pending
    set done 0
    gdb_test_multiple $command "set breakpoint at $location" {
        -re -wrap $placed {set done 1}
        -re -wrap $pending {set done [expr {"allow-pending" in $args}]}
        -re "$::gdb_prompt $" {}
    }
    if {"no-message" ni $args && (!$done || "message" in $args)} {
        [expr {$done ? "pass" : "fail"}] $gdb_test_name
    }
    return $done
}

proc gdb_assert {condition {name ""}} {
    set holds [uplevel 1 [list expr $condition]]
    [expr {$holds ? "pass" : "fail"}] [expr {$name eq "" ? $condition : $name}]
    return $holds
}

proc string_to_regexp {text} {
    return [regsub -all {[][*+.|(){}^$?\\]} $text {\\&}]
}

proc multi_line {args} {
    return [join $args "\r\n"]
}
