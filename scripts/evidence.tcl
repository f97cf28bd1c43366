# scripts/evidence TABLE ?FOLDER ...?
#
# Replaces one table of docs/evidence.md, or of the page that EVIDENCE_PAGE names.  The tables boards,
# optimized, capabilities, matrix and paths come from the results.json in each FOLDER, and topics from
# testsuite/rocgdb-topics.tsv.

package require json
source -encoding utf-8 [file join [file dirname [info script]] .. lib lanecheck.tcl]

namespace eval evidence {
    # A script belongs to the first capability that has a pattern for it.
    variable capabilities {
        stepping {gdb.simt/step-* gdb.simt/divergence-steps.exp}
        divergence gdb.simt/divergence*
        breakpoints gdb.simt/break-*
        data {gdb.simt/data-* gdb.simt/header.exp}
        stacks gdb.simt/stack-*
        faults gdb.simt/fault-*
        processes gdb.simt/process-*
        "other GPU topics" gdb.simt/*
        "cuda-gdb's commands" gdb.cuda/*
        "rocgdb's commands" gdb.rocm/*
        Fortran {gdb.fortran/* gdb.open*/fortran-*}
        "Python kernels" gdb.python-kernels/*
        OpenMP gdb.openmp/*
        OpenACC gdb.openacc/*
        Kokkos gdb.kokkos/*
        "plain host code" gdb.base/*
        "reproducers of defects" gdb.defects/*
        other *
    }

    # For each board that ran in FOLDER: the board, the run's status, and its checks.
    proc read_runs {folder} {
        set path [file join $folder results.json]
        if {![file isfile $path]} {
            lc::bad_input "there is no $path: run with JSON=1"
        }
        set results [json::json2dict [lc::text::read_file $path]]
        lmap board [dict get $results boards] {
            if {[dict get $board evidence] eq "stand-in"} {
                lc::bad_input "$folder is a run of a stand-in debugger, which is no evidence"
            }
            dict create board $board status [dict get $results status_code] \
                checks [lc::filter check [dict get $results checks] {[dict get $check board] eq [dict get $board name]}]
        }
    }

    proc having {checks args} {
        return [lc::filter check $checks {[dict get $check status] in $args}]
    }

    proc tools {tools} {
        return [join [lmap tool $tools {string cat [dict get $tool name] " " [dict get $tool version]}] ", "]
    }

    proc runs {runs} {
        list {board debugger compilers device passed "known to fail" "their causes" failed "not checked" status} \
            {*}[lmap run $runs {
                dict with run {}
                set known [having $checks KFAIL]
                list `[dict get $board name]` [tools [list [dict get $board debugger]]] \
                    [tools [dict get $board compilers]] [dict get $board device name] \
                    [llength [having $checks PASS KPASS]] [llength $known] \
                    [llength [lsort -unique [lc::pluck known $known]]] \
                    [llength [having $checks FAIL XPASS]] [llength [having $checks UNRESOLVED UNSUPPORTED UNTESTED]] \
                    $status
            }]
    }

    # A row for each path of each run.
    proc paths {runs} {
        set rows {}
        foreach run $runs {
            set checks [dict get $run checks]
            foreach path [lsort -unique -decreasing [lc::pluck via $checks]] {
                set own [dict replace $run checks [lc::filter check $checks {[dict get $check via] eq $path}]]
                lassign [runs [list $own]] heading row
                lappend rows [lreplace $row 2 3 `$path`]
            }
        }
        return [list [lreplace $heading 2 3 path] {*}$rows]
    }

    proc capability_of {script} {
        variable capabilities
        dict for {name patterns} $capabilities {
            if {[lc::text::matches_any $patterns $script]} {
                return $name
            }
        }
    }

    proc by_capability {runs} {
        variable capabilities
        set columns [lmap run $runs {
            set column {}
            foreach check [having [dict get $run checks] PASS KPASS KFAIL] {
                dict lappend column [capability_of [dict get $check script]] $check
            }
            set column
        }]
        set rows [lmap name [dict keys $capabilities] {
            set cells [lmap column $columns {cell [lc::get $column $name]}]
            expr {[lsort -unique $cells] eq "-" ? [continue] : [list $name {*}$cells]}
        }]
        return [list [list capability {*}[lmap run $runs {string cat ` [dict get $run board name] `}]] {*}$rows]
    }

    proc cell {checks} {
        set known [llength [having $checks KFAIL]]
        set passed [expr {[llength $checks] - $known}]
        return [expr {![llength $checks] ? "-" : $known ? "$passed ($known)" : $passed}]
    }

    proc topics {} {
        set text [lc::text::read_file [file join $::lc::root testsuite rocgdb-topics.tsv]]
        set lines [lsearch -all -inline -not -regexp [split $text \n] {^(?:#|topic\t|$)}]
        list {topic "ROCgdb's tests" "our scripts" remark} {*}[lmap line $lines {
            lassign [split $line \t] topic theirs ours remark
            list $topic $theirs [join [lmap script $ours {string cat ` [file rootname $script] `}] " "] $remark
        }]
    }

    proc markdown {rows} {
        set rows [linsert $rows 1 [lrepeat [llength [lindex $rows 0]] ---]]
        return [join [lmap row $rows {string cat "| " [join [string map {| /} $row] " | "] " |\n"}] ""]
    }

    proc main {{table ""} args} {
        lc::require_one_of evidence [list $table] {boards optimized capabilities matrix paths topics}
        if {($table eq "topics") == ([llength $args] > 0)} {
            lc::bad_input "each table but topics takes the folders of runs"
        }
        set runs [concat {*}[lmap folder $args {read_runs $folder}]]
        switch -- $table {
            topics {set rows [topics]}
            capabilities {set rows [by_capability $runs]}
            paths {set rows [paths $runs]}
            default {set rows [runs $runs]}
        }
        set page [lc::get [array get ::env] EVIDENCE_PAGE [file join $::lc::root docs evidence.md]]
        set text [lc::text::read_file $page]
        if {![regexp -indices "<!-- scripts/evidence $table -->\n((?:\\|\[^\n\]*\n)*)" $text - span]} {
            lc::bad_input "$page has no place for the table $table"
        }
        lassign $span from to
        lc::text::write_file $page [string range $text 0 $from-1][markdown $rows][string range $text $to+1 end]
    }
}

try {
    evidence::main {*}$argv
} trap {LANECHECK BAD_INPUT} {message} {
    puts stderr "error: $message"
    exit 2
}
