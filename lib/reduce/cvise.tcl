# Lets C-Vise make the changes that need a C++ compiler's view of a draft.

namespace eval lc::reduce::cvise {
    # Its other passes drop comments or rename variables, and with them the directives.
    variable removals {remove-unused-function remove-unused-var remove-unused-field remove-unused-enum-member
        remove-unused-outer-class remove-ctor-initializer remove-base-class}
    # These change the stack and the lines that run, which only a check of a value can bear.
    variable changes {param-to-local return-void simple-inliner replace-simple-typedef replace-dependent-typedef
        remove-namespace instantiate-template-param reduce-class-template-param class-template-to-class
        template-arg-to-int simplify-struct}

    proc run {search state folder} {
        variable removals
        variable changes
        if {[llength [lc::reduce::draft::starts [$search lines]]] > 1} {
            return
        }
        set passes [lmap pass [concat $removals [expr {[dict get $state target subject] eq "value" ? $changes : {}}]] {
            list pass clang arg $pass
        }]
        set work [file join $folder cvise]
        set draft draft.[expr {[lc::language::dialect [dict get $state name]] eq "c" ? "c" : "cpp"}]
        # Only C-Vise may see this line.
        set words {#include <reduce/gpu-words.h>}
        lc::text::write_file $work/$draft [join [list $words {*}[$search lines]] \n]\n
        lc::text::write_file $work/passes.json [lc::text::json {first objects main objects last objects} \
            [list first {} main $passes last {}]]
        set judge [lc::text::shell_line [list [file join $::lc::root lib suite] judge -- $folder/state]]
        lc::text::write_file $work/judge "#!/bin/sh
            draft=\$PWD/own-$draft
            grep -avxF '$words' $draft >\"\$draft\"
            cd [lc::text::shell_line [list [pwd]]] && exec $judge \"\$draft\" full\n"
        file attributes $work/judge -permissions +x
        set answer [lc::process::run [list env TMPDIR=$work CVISE_INCLUDE_PATH=$::lc::root/include:$::lc::root/lib \
            cvise --tidy --skip-key-off --skip-interestingness-test-check --n [dict get $state width] \
            --pass-group-file passes.json ./judge -- $draft] \
            -directory $work -tag [lc::process::new_tag] -ms [$search time_left]]
        if {[dict get $answer status] ni {0 timeout}} {
            lc::text::say "lanecheck: warning: C-Vise has not helped:\
                [lc::text::shorten [string trim [dict get $answer output]]]" stderr
        }
        set lines [lc::filter line [split [lc::text::read_file $work/$draft] \n] {
            $line ne $words && [regexp {\S} $line]
        }]
        if {$lines ne [$search lines]} {
            $search offer_late $lines
        }
    }
}
