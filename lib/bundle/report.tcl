# REPORT.md: a bug report that can be pasted into the tracker of the tool at fault.

namespace eval lc::bundle::report {
    variable most_source_lines 90
    variable trackers {
        {gdb} https://sourceware.org/bugzilla/enter_bug.cgi?product=gdb
        {gcc gfortran} https://gcc.gnu.org/bugzilla/enter_bug.cgi?product=gcc
        {clang flang lldb llvm} https://github.com/llvm/llvm-project/issues
        {cuda-gdb nvcc ptxas nvlink driver} https://developer.nvidia.com/bugs/new
        {rocgdb} https://github.com/ROCm/ROCgdb/issues
        {hipcc rocm} https://github.com/ROCm/ROCm/issues
        {numba} https://github.com/NVIDIA/numba-cuda/issues
        {triton} https://github.com/triton-lang/triton/issues
        {cupy} https://github.com/cupy/cupy/issues
    }

    # PARTS has the `tool` at fault, a `title`, the `versions` that were used, the `sources` by name, the `script` or
    # else the `steps`, the `outcome` in sentences, the `answer`, the `trial`, the `evidence`, the `others` that were
    # tried, and the `record` if the cause is known.  The script starts in the bundle's folder `base`, and may need
    # `attachments` there.
    proc text {parts} {
        dict with parts {}
        set blocks [list "# [lc::text::markdown "$tool: $title"]" {*}[lmap cause \
            [lrange [list [lc::get $record cause]] 0 [dict size $record]-1] {lc::text::markdown $cause}]]
        lappend blocks "## Versions" [Items [concat $versions [RecordedVersions $record] $others]]
        lappend blocks "## To reproduce" {*}[Sources $sources $base] \
            {*}[lmap name [lc::get $parts attachments] {string cat "The commands also need `$base/$name`."}] \
            [expr {$script eq "" ? [lc::text::markdown $steps] : [Fenced sh $script]}]
        lappend blocks "## What happens" {*}[lmap sentence $outcome {lc::text::markdown $sentence}]
        if {$answer ne "" && [lindex $outcome end] ne "Seen: $answer"} {
            lappend blocks [expr {
                [string match Seen:* [lindex $outcome end]] ? "The output ends with:"
                : "Seen, at the end of the output:"
            }] [Fenced "" [ending $answer]]
        }
        lappend blocks $trial
        if {[llength $evidence]} {
            lappend blocks "## Which tool is at fault" [Items $evidence]
        }
        return [join [list {*}$blocks "## Where to file this" [Filing $tool $record]] \n\n]\n
    }

    # The last lines of a debugger's OUTPUT that say something.
    proc ending {output} {
        set lines [lc::adapter::without_chatter [split $output \n]]
        return [join [lmap line [lrange $lines end-9 end] {lc::text::shorten $line 200}] \n]
    }

    # The sentence that names the TOOLS of a run and its DEVICE.
    proc this_run {tools device is_gpu} {
        set machine [expr {
            $is_gpu ? "[lc::get $device name] ([lc::get $device arch]), driver [lc::get $device driver]"
            : "Linux ([lc::get $device arch])"
        }]
        return "This run: [join [lsearch -all -inline -not -exact [with_versions $tools] prebuilt] { and }], on\
            $machine."
    }

    proc with_versions {tools} {
        lmap tool $tools {string trim "[dict get $tool name] [lc::get $tool version]"}
    }

    proc Items {sentences} {
        join [lmap sentence $sentences {string cat "- " [lc::text::markdown $sentence]}] \n
    }

    proc Fenced {language text} {
        for {set fence ```} {[string first $fence $text] >= 0} {append fence `} {}
        return "$fence$language\n[string trimright $text]\n$fence"
    }

    proc Sources {sources base} {
        variable most_source_lines
        set count [regexp -all \n [join [dict values $sources] ""]]
        if {$count > $most_source_lines || ![dict size $sources]} {
            return [list "The program is in the attached folder `$base`. Start there:"]
        }
        concat {*}[lmap {name text} $sources {
            list "`$name`:" [Fenced [lc::get {c++ cpp hip cpp} [lc::language::dialect $name] \
                [lc::language::dialect $name]] $text]
        }]
    }

    proc RecordedVersions {record} {
        set sentences {}
        foreach {key words} {seen-in "Seen in" not-in "Not in" fixed-in "Fixed in"} {
            if {[lc::get $record $key] ne ""} {
                lappend sentences "$words [dict get $record tool] [lc::catalogue::range [dict get $record $key]]."
            }
        }
        if {![dict size [dict filter $record key not-in fixed-in]]} {
            lappend sentences "No version is known to be free of it."
        }
        return $sentences
    }

    proc Filing {tool record} {
        variable trackers
        set text "File it with the makers of $tool."
        dict for {names address} $trackers {
            if {$tool in $names} {
                set text "File it at <$address>."
            }
        }
        if {[dict exists $record report]} {
            set text "It has been reported: <[dict get $record report]>. Add to that report, and open no new one."
        }
        return $text[expr {[dict size $record] ? " lanecheck knows this defect as `[dict get $record id]`." : ""}]
    }

    # What FAILURE is, in a few words that suit a title.
    proc title {failure build} {
        set what [expr {[lc::get $failure expression] eq "" ? "" : "`[dict get $failure expression]`"}]
        set words [lc::get [list "wrong value" "wrong value for $what" "stale value" "stale value for $what" \
            "optimized out" "$what is shown as optimized out" "no such symbol" "$what is not found" unreadable \
            "$what cannot be read" \
            "wrong type" "wrong type for $what" reached "a breakpoint stops on a line that does not run" \
            "not reached" "a breakpoint never stops on a line that runs" "wrong count" \
            "a breakpoint stops a wrong number of times" \
            crash "the debugger crashes" hang "the debugger hangs" "changed outcome" \
            "the program ends otherwise under the debugger"] \
            [dict get $failure kind] [dict get $failure kind]]
        set traits [lc::filter clue [lc::get [lc::get $failure diagnosis] clues] {
            $clue in $::lc::known::sharing_clues || $clue in {"declared static" "a parameter" "in a lambda"}
        }]
        return "[join [list $words {*}[lrange $traits 0 0]] {, }], with $build"
    }

    # What was expected and what was seen, in sentences.  CODE is the text of the failure's line.
    proc outcome {failure code} {
        set failure [dict merge {expected "" seen "" expression ""} $failure]
        dict with failure {}
        if {$expected eq ""} {
            return [list "Expected: the debugger answers every command." "Seen: [lc::text::shorten $message]"]
        }
        set where [expr {$code eq "" ? "" : "At $place (`$code`)"}]
        if {[dict exists $failure block]} {
            append where ", in thread $thread of block $block"
        }
        if {[lc::get $failure pass 0] > 0} {
            append where ", when the thread has passed there [lc::text::count $pass time] before"
        }
        set verb [expr {[lc::get $failure subject] eq "command" ? "gives" : "is"}]
        set subject [expr {$expression eq "" ? "" : "`$expression` $verb "}]
        if {[regexp {^(\d+)-(\d+)$} $expected - first last] && $expression ne ""} {
            set expected "each value from $first to $last in turn"
        } elseif {$kind eq "wrong count"} {
            lassign [lmap field {due made} {lc::text::count [dict get $counts $field] stop}] expected seen
        } elseif {$kind eq "wrong lanes"} {
            lassign [list "a stop of $expected" "a stop of $seen"] expected seen
        }
        return [list {*}[expr {$where eq "" ? {} : [list $where:]}] "Expected: $subject$expected" \
            "Seen: [regsub { \(read another.*} $seen ""]"]
    }

    proc sentence {text} {
        return [regsub {, \.\.\.$} $text " and others"].
    }
}

oo::define lc::Bundle {
    # The report of a DEMONSTRATION.  SECONDS has the folders of runs with other tools, by their role.
    method Report {demonstration record seconds} {
        dict with demonstration {}
        set diagnosis [lc::get $failure diagnosis]
        set tools [list debugger [dict get $board debugger] compiler [dict get $session compiler]]
        lassign {} others evidence
        dict for {role folder} $seconds {
            set opinion [lc::opinion::of $results [lc::stored::required_details $folder] [dict get $failure name] $role]
            lappend others "With another $role: [lc::bundle::report::sentence [{*}$reword [dict get $opinion opinion]]]"
            set diagnosis [dict merge $diagnosis [dict filter $opinion key fault reason]]
        }
        set fault [lc::get $diagnosis fault "not known"]
        set tool [lc::get $record tool [dict get [lc::get $tools $fault [dict get $tools debugger]] name]]
        if {![dict size $record]} {
            lappend evidence [expr {
                $fault eq "not known" ? "It is not known whether the debugger or the compiler's debug information is\
                    wrong."
                : "The $fault: [dict get $diagnosis reason]."
            }]
        }
        # The record of a known cause gives its own reason, and only for a wrong number do the registers add to that.
        set is_number [expr {[string is double -strict [lc::get $failure seen]]}]
        set details [expr {[dict size $record] && !$is_number ? {} : [dict get $failure details]}]
        lappend evidence {*}[lmap detail $details {
            set sentence [regsub {^its location is:} $detail "the debug information describes it as"]
            string toupper [lc::bundle::report::sentence $sentence] 0 0
        }]
        # A debugger may read the right place with the wrong type.
        set blames_debugger [expr {
            $fault eq "debugger" || [lc::get $record tool] eq [dict get $board debugger name]
        }]
        if {!$blames_debugger && "the location holds the shown value" in [lc::get $diagnosis clues]} {
            lappend evidence "So the debugger shows what lies where the debug information points."
        }
        set named [lc::bundle::report::with_versions [dict values $tools]]
        set sources {}
        dict for {file rows} $files {
            dict set sources [string range [my Place $file] 4 end] [lc::bundle::text_of $rows]
        }
        set build [string trim "[lindex $named 1] [lc::get $session level]"]
        set code [string trim [regsub {(?://|/\*|!).*} [lc::get $failure source] ""]]
        lassign [split [dict get $failure place] :] name line
        foreach file [dict keys $files */$name] {
            set code [string trim [lindex [dict get $files $file] $line-1 2]]
        }
        return [lc::bundle::report::text [dict create tool $tool record $record base [my Base] \
            title [lc::get $record title [lc::bundle::report::title $failure \
            [expr {$fault eq "compiler" ? "[lindex $named 0] on a build of $build" : $build}]]] \
            versions [list [lc::bundle::report::this_run [dict values $tools] \
            [dict get $board device] [lc::get $board has_lanes 0]]] others $others \
            sources $sources script $script steps "" outcome [lc::bundle::report::outcome $failure $code] answer \
            $answer \
            trial $trial evidence $evidence]]
    }
}
