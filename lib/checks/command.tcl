# check_command COMMAND ?TEXT?: the debugger accepts the command in each thread, and its output
# holds the text.

lc::kind::define command {procedure check_command directive command yields_to_optimizer 1} {
    method parse {text} {
        set options [lc::kind::take_when text]
        lassign [lc::text::split_outside $text {\s=>}] command output
        if {[regexp {^"(.*)"$} $output - inside]} {
            set output [encoding convertfrom utf-8 [lc::text::unescape $inside]]
        }
        return [list $command $output {*}$options]
    }

    method make {scope command {text ""} args} {
        return [list [my Check $scope "command $command" read [list command $command] text $text \
            when [dict get [lc::options {-when ""} $args] -when]]]
    }

    method judge {check case} {
        return [lc::judge::each_answer $check $case [list my Compare [dict get $check text]]]
    }

    method Compare {expected visit answer} {
        lassign $answer outcome text
        if {$outcome ne "ok" || ($expected ne "" && [string first $expected $text] < 0)} {
            return [list "wrong output" [regsub {^$} $expected "no error"] $text]
        }
    }
}
