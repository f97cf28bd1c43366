# check_command COMMAND ?TEXT?: the debugger accepts the command in each thread, and its output
# holds the text.  With -without, it does not hold that text.

lc::kind::define command {procedure check_command directive command takes_repeats 1 yields_to_optimizer 1} {
    method parse {text} {
        set options [lc::kind::take_when text]
        foreach unwanted [lassign [lc::text::split_outside $text {\s!=>}] text] {
            if {[my Unquoted $unwanted] eq "" || [llength [lc::text::split_outside $unwanted {\s=>}]] > 1} {
                lc::bad_input "lc-command takes \"COMMAND => TEXT !=> TEXT\", in that order"
            }
            lappend options -without [my Unquoted $unwanted]
        }
        lassign [lc::text::split_outside $text {\s=>}] command output
        if {[llength [lc::text::split_outside $command {\s!?=>}]] > 1} {
            lc::bad_input "lc-command takes one \"=>\" and one \"!=>\"; for more, write it again"
        }
        return [list $command [my Unquoted $output] {*}$options]
    }

    method Unquoted {text} {
        if {[regexp {^"(.*)"$} $text - inside]} {
            return [encoding convertfrom utf-8 [lc::text::unescape $inside]]
        }
        return $text
    }

    method make {scope command {text ""} args} {
        set options [lc::options {-when "" -without ""} $args]
        set unwanted [dict get $options -without]
        return [list [my Check $scope "command $command[expr {$unwanted eq "" ? "" : " without $unwanted"}]" \
            read [list command $command] text $text unwanted $unwanted when [dict get $options -when]]]
    }

    method judge {check case} {
        return [lc::judge::each_answer $check $case [list my Compare [dict get $check text] [dict get $check unwanted]]]
    }

    method Compare {expected unwanted visit answer} {
        lassign $answer outcome text
        if {$outcome ne "ok" || ($expected ne "" && ![my Holds $text $expected])} {
            return [list "wrong output" [regsub {^$} $expected "no error"] $text]
        }
        if {$unwanted ne "" && [my Holds $text $unwanted]} {
            return [list "wrong output" "no \"$unwanted\"" $text]
        }
    }

    # A whole number at either end of PART is not found inside another number, nor as the "$1" that
    # numbers an answer.
    method Holds {text part} {
        set pattern [regsub -all {\W} $part {\\&}]
        if {[regexp {^\d} $part]} {
            set pattern "(?:^|\[^\\w.$#-\])$pattern"
        }
        if {[regexp {(?:^|[^\w.])\d+$} $part]} {
            append pattern {(?!\w|\.\d)}
        }
        return [regexp -- $pattern $text]
    }
}
