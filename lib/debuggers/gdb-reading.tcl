# Reads values, stacks and command output from GDB, for many threads in one batch of commands.

lc::need debuggers/gdb.tcl

oo::define lc::adapter::gdb {
    # REQUESTS lists each thread, its frame and its reads.  Returns each thread's answers.
    method read {language requests} {
        lassign $requests thread frame reads
        # A GPU's debugger has more to do before it resumes.
        if {[dict exists $thread is_resumed_next] && [llength $reads] && ![my has_lanes]} {
            return [list [my ReadBeforeResuming $language $thread $frame $reads]]
        }
        return [my ReadStanding $language $requests]
    }

    method ReadStanding {language requests} {
        set names [my ListedNames $language $requests]
        if {![dict size $names]} {
            return [my ReadEach $language $requests Typed]
        }
        set fewer [concat {*}[lmap {thread frame reads} $requests {
            set others [lc::filter read $reads {![dict exists $names $read]}]
            list $thread $frame [expr {[llength $reads] ? [linsert $others 0 {variables 0}] : {}}]
        }]]
        lmap {- - reads} $requests answers [my ReadEach $language $fewer Named] {
            my FromListing $language $names $reads $answers
        }
    }

    # A thread with `may_list` is at a witness.  If many variables are wanted there, one request lists the whole frame.
    # Maps each read that the list can answer to its name, which must be listed once and have a number as its value.
    method ListedNames {language requests} {
        lassign $requests thread frame reads
        if {![lc::get $thread may_list 0] || [llength $reads] < 12 || [lsearch -index 0 $reads command] >= 0} {
            return
        }
        lassign [lindex [my Ask $language [list $thread $frame {{variables 0}}]] 0 0] outcome - listing
        if {$outcome eq "ok" && ![llength $listing] && [llength $requests] > 3} {
            return [my UnknownNames $language $thread $frame $reads]
        }
        set names {}
        foreach variable [expr {$outcome eq "ok" ? $listing : {}}] {
            set name [dict get $variable name]
            set read [list value $name 0]
            if {[incr namesakes_in_frame($name)] > 1} {
                dict unset names $read
            } elseif {[lindex [$language parse_value [lc::get $variable value]] 0] in {number missing}} {
                dict set names $read $name
            }
        }
        return $names
    }

    # The same for a frame with no variables, as in NVIDIA's optimized code.  To search for a missing name takes as long
    # as a hundred reads, so only the first thread does that.  For the others, the list answers.
    method UnknownNames {language thread frame reads} {
        set names {}
        foreach read $reads answer [lindex [my Ask $language [list $thread $frame $reads]] 0] {
            if {[lindex $read 0] eq "value" && ![lindex $read 2] && [string match "No symbol *" [lindex $answer 1]]} {
                dict set names $read [lindex $read 1]
            }
        }
        return $names
    }

    # The answers to READS.  The first of ANSWERS lists the frame, and covers NAMES.  The rest answer the other reads.
    method FromListing {language names reads answers} {
        lassign $answers listing
        foreach variable [expr {[lindex $listing 0] eq "ok" ? [lindex $listing 2] : {}}] {
            if {[dict exists $variable value]} {
                set texts([dict get $variable name]) [dict get $variable value]
            }
        }
        set next 0
        lmap read $reads {
            if {![dict exists $names $read]} {
                lindex $answers [incr next]
            } elseif {[info exists texts([set name [dict get $names $read]])]} {
                list ok $texts($name) [$language parse_value $texts($name)]
            } elseif {[lindex $listing 0] eq "ok"} {
                my Refusal $read "No symbol \"$name\" in this thread's list of variables."
            } else {
                set listing
            }
        }
    }

    # TYPING is the pass of Revise that adds types to the values: Typed or Named.
    method ReadEach {language requests typing} {
        set answers [my Ask $language $requests]
        # MI prints only the address of a reference, so its value takes a second batch.
        set answers [my Revise $language $requests $answers Referred]
        set answers [my Revise $language $requests $answers Whole]
        return [my Revise $language $requests $answers $typing]
    }

    # The answer for TEXT, which the debugger has printed for EXPRESSION in the thread in focus.
    method typed_answer {language expression text} {
        set requests [list {select {}} {} [list [list value $expression 0]]]
        set answers [list [list [list ok $text [$language parse_value $text]]]]
        return [lindex [my Revise $language $requests $answers Typed] 0 0]
    }

    # The return value that is reported by STOP, the end of a `finish`.
    method returned {language stop} {
        return [my typed_answer $language {$} [lc::get $stop returned <unavailable>]]
    }

    # Improves the values in ANSWERS with one more batch.  Wants$HOW gives the extra reads, and Makes$HOW merges them.
    method Revise {language requests answers how} {
        lassign {} again slots
        set row -1
        foreach {thread frame reads} $requests own $answers {
            incr row
            set further {}
            set column -1
            foreach read $reads answer $own {
                incr column
                if {[lindex $read 0] eq "value" && [lindex $answer 0] eq "ok"
                    && [llength [set wanted [my Wants$how $language $frame $read $answer]]]} {
                    lappend further {*}[set wanted [lsearch -all -inline -not -exact $wanted known]]
                    lappend slots $row $column $frame $read $wanted
                }
            }
            lappend again $thread $frame $further
        }
        set more [expr {[llength $slots] ? [concat {*}[my Ask $language $again]] : {}}]
        set next 0
        foreach {row column frame read wanted} $slots {
            lset answers $row $column [my Makes$how $language $frame $read [lindex $answers $row $column] \
                $wanted [lrange $more $next [incr next [llength $wanted]]-1]]
        }
        return $answers
    }

    method WantsReferred {language frame read answer} {
        if {[lindex $answer 2 0] eq "word" && [regexp "^(?:\\(.*\\) )?@[my AddressPattern]$" [lindex $answer 1]]} {
            return [list [lreplace $read 0 0 referred]]
        }
    }

    method MakesReferred {language frame read answer wanted replies} {
        return [lindex $replies 0]
    }

    # GDB may drop the character before an incomplete one, leaving what looks like another string.  So such a value is
    # read again without decoding, and both readings must be right.  UTF-16 is always decoded, so it is read in hex.
    method WantsWhole {language frame read answer} {
        if {[regexp {<incomplete sequence \\(x?)} [lindex $answer 1] - is_wide]} {
            return [list [lreplace $read 0 0 [expr {$is_wide eq "" ? "in_ascii" : "in_hex"}]]]
        }
    }

    method MakesWhole {language frame read answer wanted replies} {
        lassign $answer - text value
        lassign [lindex $replies 0] outcome plain again
        if {$outcome ne "ok" || $again eq $value} {
            return $answer
        }
        return [list ok "$text (read another way: $plain)" [list both $value $again]]
    }

    # Rewrites each array of hexadecimal numbers in TEXT as a UTF-16 string.
    method AsUtf16 {text} {
        set strings [regsub -all {\{(0x\w{1,4}(?:, 0x\w{1,4})*)\}} $text {u", \1"}]
        return [regsub -all {, 0(x\w{1,4})(?=(?:, 0x\w+)*")} $strings {\\\1}]
    }

    # A printed value does not show whether a number is a float or unsigned, or an enumerator's number.  So the types of
    # such parts are requested.  For an innermost frame they are cached.
    method WantsTyped {language frame read answer} {
        lassign $read - expression level
        # GPU debuggers are untested with this request for a plain string, so it is left out there.
        if {[regexp {^"[\w ]*"$} [lindex $answer 1]] && [my has_lanes]} {
            return
        }
        lmap part [$language untyped_parts $expression [lindex $answer 2]] {
            set key [list $frame $level $part]
            if {$level == 0 && $frame ne "" && [dict exists $types $key]} {
                string cat known
            } else {
                dict set types $key ""
                list full_type $part $level
            }
        }
    }

    method MakesTyped {language frame read answer wanted replies} {
        foreach asked $wanted reply $replies {
            dict set types [list $frame [lindex $read 2] [lindex $asked 1]] [lindex $reply 1]
        }
        set own {}
        foreach part [$language untyped_parts [lindex $read 1] [lindex $answer 2]] {
            dict set own $part [dict get $types [list $frame [lindex $read 2] $part]]
        }
        if {![dict size $own]} {
            return $answer
        }
        return [lreplace $answer 2 2 [$language with_types [lindex $read 1] [lindex $answer 2] $own]]
    }

    # A witness's record has the types of its numbers, so only an enumerator's name needs its type.
    method WantsNamed {language frame read answer} {
        if {[lindex $answer 2 0] ne "number"} {
            return [my WantsTyped $language $frame $read $answer]
        }
    }

    forward MakesNamed my MakesTyped

    method Ask {language requests} {
        set commands {}
        # For each thread, the index ranges of the replies to its selection and to each of its reads.
        set spans {}
        foreach {thread - reads} $requests {
            set selection [expr {[llength $reads] ? [dict get $thread select] : {}}]
            lappend spans [lmap part [list $selection {*}[lmap read $reads {my Commands $read}]] {
                list [llength $commands] [expr {[llength [lappend commands {*}$part]] - 1}]
            }]
        }
        set replies [$mi batch $commands]
        lmap {- - reads} $requests own $spans {
            set refusals [lsearch -all -inline -index 1 [lrange $replies {*}[lindex $own 0]] error]
            lmap read $reads span [lrange $own 1 end] {
                my Answer $language $read [concat $refusals [lrange $replies {*}$span]]
            }
        }
    }

    method Commands {read} {
        set text [lindex $read 1]
        switch -- [lindex $read 0] {
            stack {return [list "-stack-list-frames $text [expr {$text + 255}]"]}
            frame {return -stack-info-frame}
            variables {return [list "-stack-list-variables --simple-values"]}
            command {return [list [lc::mi::console $text]]}
            value {set command "-data-evaluate-expression [lc::mi::quote $text]"}
            referred {set command [lc::mi::console "output $text"]}
            in_ascii {set command [lc::mi::console "with target-charset ASCII -- output $text"]}
            in_hex {set command [lc::mi::console "output/x $text"]}
            type {set command [lc::mi::console "whatis $text"]}
            full_type {set command [lc::mi::console [regsub {^ptype =} "ptype $text" "output "]]}
            locals {set command "-stack-list-locals --no-values"}
        }
        if {[lindex $read end]} {
            return [list "-stack-select-frame [lindex $read end]" $command "-stack-select-frame 0"]
        }
        return [list $command]
    }

    method Answer {language read replies} {
        foreach reply $replies {
            switch -- [dict get $reply class] {
                error {return [my Refusal $read [lc::get [dict get $reply results] msg]]}
                running {lc::bad_input "the command \"[lindex $read 1]\" lets the program run; use a step"}
            }
        }
        # Of the three replies for another frame, the middle one has the value.
        set reply [lindex $replies [expr {[llength $replies] / 2}]]
        set results [dict get $reply results]
        switch -- [lindex $read 0] {
            value {set text [lc::get $results value]}
            referred - in_ascii {set text [dict get $reply console]}
            in_hex {set text [my AsUtf16 [dict get $reply console]]}
            command {return [list ok [dict get $reply console]]}
            type - full_type {return [list ok [regsub {^type = } [string trim [dict get $reply console]] ""]]}
            locals {return [list ok "" [list names [lc::mi::rows [dict get $results locals]]]]}
            variables {return [list ok "" [dict get $results variables]]}
            frame {return [list ok "" [list frames [list [my frame_of [lc::get $results frame]]]]]}
            stack {return [list ok "" [list frames [my stack_of $results]]]}
        }
        return [list ok $text [$language parse_value $text]]
    }

    method Refusal {read message} {
        switch -regexp -- $message {
            {stopped while in a function called from GDB} {
                lc::bad_input "\"[lindex $read 1]\" calls a function that has a checked line"
            }
            {^No symbol|^There is no member|has no component named|has unknown type; cast it} {
                set kind "no such symbol"
            }
            {optimized out|not available} {set kind "optimized out"}
            default {set kind unreadable}
        }
        return [list error $message [list missing $kind [my is_mistake $message]]]
    }

    method frame {} {
        return [my frame_of [dict get [my must -stack-info-frame] frame]]
    }

    method frame_of {record} {
        set record [dict merge {func "" file "" line "" addr ""} $record]
        set frame [dict create function [dict get $record func] file [dict get $record file] \
            line [dict get $record line] pc [dict get $record addr]]
        set name [file tail [dict get $record file]]
        if {[dict exists $namesakes $name]} {
            # For a missing file, GDB's full name may be that of any other file with the same base name.
            set path [dict get $record file]
            set path [expr {[string match /* $path] ? $path : [lc::get $record fullname $path]}]
            dict set frame source [lc::spot::closest $path [dict get $namesakes $name]]
        }
        return $frame
    }

    method stack_of {results} {
        return [concat {*}[lmap record [lc::mi::rows [dict get $results stack]] {my frames_of $record}]]
    }

    # The frames that one RECORD of a stack stands for.  All but the last are marked `has_no_level`.
    method frames_of {record} {
        return [list [my frame_of $record]]
    }
}
