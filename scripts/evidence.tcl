# scripts/evidence ARCHIVE ...
# scripts/evidence TABLE FOLDER ...
#
# Replaces tables of docs/evidence.md and docs/measurements.md, or of the page that EVIDENCE_PAGE names.  The archives
# of scripts/gpu/run give the tables gpu, scorecard and benchmarks.  The others come from each FOLDER's results.json.

package require json
source -encoding utf-8 [file join [file dirname [info script]] .. lib lanecheck.tcl]

namespace eval evidence {
    # The parts that the scorecard has, in the order of its columns.
    variable scored {toolkit-cuda cuda toolkit-varobj varobj toolkit-dap dap}

    # The tables of docs/measurements.md.
    variable measured {other-boards optimized matrix paths}

    # For each pattern of a line in benchmarks.txt: what it measures, and the result.
    variable figures {
        {^(\d+ stops of \d+ threads): floor (\d+) ms, kit (\d+) ms, ([\d.]+) times, (\d+) MB$}
        {{\1, two values each} {\3 ms and \5 MB, \4 times the floor}}
        {^plain .*: \d+ values in [\d.]+ s, (\d+) a minute$}
        {{values that the plain debugger lists} {\1 a minute}}
        {^\[1/(\d+)\] \d+ values checked in (\d+) s .*$}
        {{a campaign of \1 programs, until its first result} {\2 s}}
        {^campaign: \d+ values count, of \d+ read, in ([\d.]+) s, (\d+) a minute$}
        {{fresh values that a campaign compares} {\2 a minute, over \1 s}}
    }

    # For each board in the results.json TEXT from SOURCE: the board, the run's status, and its checks.
    proc read_runs {source text} {
        if {[catch {dict get [set results [json::json2dict $text]] status_code} status]} {
            lc::bad_input "$source has a results.json that cannot be read"
        }
        foreach item [concat [dict get $results boards] [dict get $results checks]] {
            if {[lc::get $item evidence] in {emulated stand-in}} {
                lc::bad_input "$source has results with the evidence [dict get $item evidence], which get no row"
            }
        }
        set used [lmap session [lc::get $results sessions] {dict get $session compiler name}]
        lmap board [dict get $results boards] {
            # A board also lists the compilers that its run had no use for.
            dict set board compilers [lc::filter tool [lc::get $board compilers] {[dict get $tool name] in $used}]
            dict create board $board status $status \
                checks [lc::filter check [dict get $results checks] {[dict get $check board] eq [dict get $board name]}]
        }
    }

    proc read_folder {folder} {
        set path [file join $folder results.json]
        if {![file isfile $path]} {
            lc::bad_input "there is no $path: run with JSON=1"
        }
        return [read_runs $folder [lc::text::read_file $path]]
    }

    proc member {archive name} {
        if {[catch {exec tar -xJOf - lanecheck-results/$name < $archive} text]} {
            lc::bad_input "cannot read $name in $archive: [lindex [split $text \n] 0]"
        }
        return $text
    }

    # The fields of the archive's part.txt, with its `runs` or its `benchmarks`.
    proc read_part {archive} {
        set part [member $archive part.txt]
        if {![regexp {^part [\w-]+ revision [\w.+-]+ status \d+ seconds \d+ cores \d+$} $part]} {
            lc::bad_input "$archive has a part.txt that cannot be read"
        }
        if {[dict get $part part] eq "benchmarks"} {
            return [dict replace $part benchmarks [member $archive benchmarks.txt]]
        }
        if {[dict get $part part] eq "diagnosis"} {
            # Its many small runs are meant to fail, so only the part's status says anything.
            set names [regexp -all -inline -line {[^/\n]+/results\.json$} [exec tar -tJf - < $archive]]
            set runs [concat {*}[lmap name $names {read_runs $archive [member $archive $name]}]]
            set runs [lmap run [lrange $runs 0 0] {dict replace $run checks {}}]
        } elseif {[dict get $part part] in {reports other-reports}} {
            # It leaves reports and no results, so each report counts as a check.
            set checks [lmap {- verdict} [regexp -all -inline -line {: (.*)} [member $archive reports.txt]] {
                list status [expr {$verdict eq "shown" ? "PASS" : [string match NOT* $verdict] ? "FAIL" : "UNTESTED"}]
            }]
            set runs [list [list board {name ""} checks $checks]]
        } else {
            dict set part results [member $archive results.json]
            set runs [read_runs $archive [dict get $part results]]
        }
        # A part that could not start has no board, and still gets a row with its status.
        return [dict replace $part runs [expr {[llength $runs] ? $runs : {{board {name ""} checks {}}}}]]
    }

    proc having {checks args} {
        return [lc::filter check $checks {[dict get $check status] in $args}]
    }

    proc tools {tools} {
        return [join [lmap tool $tools {string trim "[lc::get $tool name] [lc::get $tool version]"}] ", "]
    }

    proc runs {runs} {
        list {board debugger compilers device passed "known to fail" "their causes" failed "not checked" status} \
            {*}[lmap run $runs {
                dict with run {}
                set known [having $checks KFAIL]
                list `[dict get $board name]` [tools [list [lc::get $board debugger]]] \
                    [tools [lc::get $board compilers]] [lc::get [lc::get $board device] name] \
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

    proc gpu {runs} {
        list [list part {*}[lrange [lindex [runs {}] 0] 1 end] seconds] {*}[lmap run $runs {
            set row [lindex [runs [list $run]] 1]
            set driver [lc::get [lc::get [dict get $run board] device] driver]
            lset row 3 [expr {$driver eq "" ? "" : "[lindex $row 3], driver $driver, [dict get $run cores] cores"}]
            if {![llength [dict get $run checks]]} {
                set row [lreplace $row 4 8 - - - - -]
            }
            list `[dict get $run part]` {*}[lrange $row 1 end] [dict get $run seconds]
        }]
    }

    # A row for each figure in the benchmarks of PART, and for each command that has given none.
    proc benchmarks {part} {
        variable figures
        set text [dict get $part benchmarks]
        set device "the GPU"
        regexp -line {^device (.+)$} $text - device
        set rows [list [list "on $device, [dict get $part cores] cores" result command]]
        foreach {- command output} [regexp -all -inline {\$ ([^\n]*)([^$]*)} $text] {
            set before [llength $rows]
            foreach line [split $output \n] {
                dict for {pattern cells} $figures {
                    if {[regexp $pattern $line]} {
                        lappend rows [list {*}[lmap cell $cells {regsub $pattern $line $cell}] `$command`]
                    }
                }
            }
            if {[llength $rows] == $before} {
                lappend rows [list - "no result" `$command`]
            }
        }
        if {[dict get $part status] != 0} {
            lappend rows [list "the part `benchmarks`" "failed with status [dict get $part status]" -]
        }
        return $rows
    }

    # A row for each capability, and a column for each of the PARTS that is scored and has checks.
    proc scorecard {parts} {
        variable scored
        set folder [lc::process::temporary_folder]
        set runs {}
        foreach name $scored {
            foreach part [lc::filter part $parts {[dict get $part part] eq $name}] {
                if {[llength [dict get [lindex [dict get $part runs] 0] checks]]} {
                    lc::text::write_file $folder/$name/results.json [dict get $part results]
                    lappend runs $name $folder/$name/results.json
                }
            }
        }
        exec [file join $::lc::root lib suite] scorecard -- $folder {*}$runs
        set card [json::json2dict [lc::text::read_file $folder/scorecard.json]]
        lc::process::release $folder
        if {![llength [dict get $card columns]]} {
            return {{capability result} {- "not run"}}
        }
        set heads [lmap column [dict get $card columns] {
            string cat [dict get $column debugger] ", `" [dict get $column via] `
        }]
        return [list [list capability {*}$heads] \
            {*}[lmap capability [concat {*}[lc::pluck capabilities [dict get $card groups]]] {
                list `[dict get $capability name]` {*}[lmap cell [dict get $capability cells] {cell $cell}]
            }]]
    }

    proc cell {cell} {
        set state [dict get $cell state]
        return [expr {$state eq "has defects" ? "**$state** ([dict get $cell blame])" : $state}]
    }

    proc markdown {rows} {
        set rows [linsert $rows 1 [lrepeat [llength [lindex $rows 0]] ---]]
        return [join [lmap row $rows {string cat "| " [join [string map {| /} $row] " | "] " |\n"}] ""]
    }

    # By name, the rows of the GPU's tables.  All three are replaced, so that no figure of an earlier run stays.
    proc gpu_tables {archives} {
        set parts [lsort -index 1 [lmap archive $archives {read_part $archive}]]
        if {[llength [set revisions [lsort -unique [lc::pluck revision $parts]]]] > 1} {
            lc::bad_input "the archives are of different revisions: [join $revisions ", "]"
        }
        if {[llength [lsort -unique [lc::pluck part $parts]]] < [llength $parts]} {
            lc::bad_input "two archives are of the same part"
        }
        set runs {}
        set benchmarks {{benchmark result command} {- "not run" -}}
        foreach part $parts {
            lappend runs {*}[lmap run [lc::get $part runs] {dict merge $run [dict remove $part runs]}]
            if {[dict exists $part benchmarks]} {
                set benchmarks [benchmarks $part]
            }
        }
        return [dict create gpu [gpu $runs] scorecard [scorecard $parts] benchmarks $benchmarks]
    }

    proc folder_table {table folders} {
        variable measured
        if {$table ni [list boards {*}$measured] || ![llength $folders]} {
            lc::bad_input "give PART.tar.xz archives, or one of boards, [join $measured {, }] and the folders of runs"
        }
        set runs [concat {*}[lmap folder $folders {read_folder $folder}]]
        return [dict create $table [expr {$table eq "paths" ? [paths $runs] : [runs $runs]}]]
    }

    proc main {{first ""} args} {
        variable measured
        set tables [expr {
            [string match *.tar.xz $first] ? [gpu_tables [list $first {*}$args]] : [folder_table $first $args]
        }]
        set name [expr {$first in $measured ? "measurements.md" : "evidence.md"}]
        set page [lc::get [array get ::env] EVIDENCE_PAGE [file join $::lc::root docs $name]]
        set text [lc::text::read_file $page]
        dict for {table rows} $tables {
            if {![regexp -indices "<!-- scripts/evidence $table -->\n((?:\\|\[^\n\]*\n)*)" $text - span]} {
                lc::bad_input "$page has no place for the table $table"
            }
            lassign $span from to
            set text [string range $text 0 $from-1][markdown $rows][string range $text $to+1 end]
        }
        lc::text::write_file $page $text
    }
}

try {
    evidence::main {*}$argv
} trap {LANECHECK BAD_INPUT} {message} {
    puts stderr "error: $message"
    exit 2
}
