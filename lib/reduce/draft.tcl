# A draft is a whole test as one list of lines, which can be cut anywhere.
#
# Its only comments are directives and two notes of the reducer's, each on a line of its own.  `lanecheck-here` stands
# before the failing line, and `lanecheck-file: NAME` starts each source.  The first source is the main one.

namespace eval lc::reduce::draft {
    variable note {^\s*(?://|!) lanecheck-}

    # The drafts of the test that SESSION has run, which fails at SPOT, the likeliest first.  Unless NEEDS_ALL is set,
    # the first ones keep only that line's checks.  A header's checks stand in one source, which must be one whose copy
    # of the header runs.
    proc all_of {session spot needs_all} {
        set main [dict get $session source]
        set options [dict get [lc::directives::outline $main] options]
        set sources [list $main {*}[lc::get $options -sources]]
        set headers [lc::filter file [dict get $session inputs] {
            $file ni $sources && ![lc::is_within $file $::lc::root/include]
        }]
        set call [lc::flags::call [dict get $session build] [file dirname $main]]
        set comment [[lc::language::of $main] comment_start]
        set settings [lmap setting [Settings $main $options $headers] {string cat $comment " lc-" $setting}]
        foreach source $sources {
            if {[lc::language::of $source] eq ""} {
                lc::bad_input "it is no source, and cannot be reduced" [list file $source]
            }
            dict set rows $source [lc::reduce::one_file::rows $call $source $headers \
                [list lc::reduce::one_file::without_comments $main .]]
        }
        set owners [lc::filter source $sources {[lindex $spot 0] in \
            [lmap row [dict get $rows $source] {lindex $row 0}]}]
        foreach with_all [lsort -unique [list $needs_all 1]] {
            foreach owner [expr {[llength $owners] ? $owners : [list $main]}] {
                dict set drafts [concat $settings [Lines $rows $spot $with_all $owner]] 1
            }
        }
        return [dict keys $drafts]
    }

    # The lines of the sources that have ROWS.  The checks in the file of SPOT go to the source OWNER, and those of any
    # other header to the first source that has it.
    proc Lines {rows spot with_all owner} {
        set language [lc::language::of [lindex $rows 0]]
        set comment [$language comment_start]
        set owners [dict create [lindex $spot 0] $owner]
        dict for {source own_rows} $rows {
            lappend lines "$comment lanecheck-file: [incr count]-[file tail $source]"
            foreach row $own_rows {
                lassign $row file line text
                if {![info exists parsed($file)]} {
                    set parsed($file) [lc::directives::parse $file [$language included_language]]
                    dict set owners $file [lc::get $owners $file $source]
                }
                set is_here [expr {[list $file $line] eq $spot}]
                set own [lmap mark [dict keys [dict filter [dict get $parsed($file) marks] value $line]] {
                    list name mark text $mark
                }]
                lappend own {*}[expr {$is_here || $with_all ? [lc::get [dict get $parsed($file) lines] $line] : {}}]
                if {[dict get $owners $file] eq $source} {
                    lappend lines {*}[lmap directive $own {string cat $comment " lc-" [Spelled $directive]}] \
                        {*}[expr {$is_here ? [list "$comment lanecheck-here"] : {}}]
                }
                lappend lines {*}[expr {[string is space $text] ? {} : [list $text]}]
            }
        }
        return $lines
    }

    proc Spelled {directive} {
        return [string trimright "[dict get $directive name]: [dict get $directive text]" ": "]
    }

    # The directives for the whole file, as they hold in any folder.  Each flag has its own, so that it can go alone.
    proc Settings {main options headers} {
        set folder [file dirname $main]
        set flags [lc::flags::options [concat [lc::text::words [lc::setting COMPILER_FLAGS]] \
            [lc::get $options -flags]] $folder]
        set settings [lmap flag $flags {
            expr {
                [lindex $flag 1] in $headers ? [continue] :
                "flags: [lc::text::shell_line [lc::flags::words [list $flag]]]"
            }
        }]
        lappend settings "folder: [lc::text::shell_line [list [lc::get $options -folder $folder]]]"
        if {[dict exists $options -input]} {
            lappend settings "input: [lc::text::shell_line [list [dict get $options -input]]]"
        }
        set uses [dict remove [dict get [lc::directives::parse $main] file] flags sources folder input]
        return [concat $settings [lmap use [concat {*}[dict values $uses]] {Spelled $use}]]
    }

    proc is_setting {line} {
        return [regexp "^\\s*(?://|!) lc-(?:[join $::lc::directives::for_the_file |])\\M" $line]
    }

    # The indices of the lines that start the sources.
    proc starts {lines} {
        variable note
        return [lsearch -all -regexp $lines ${note}file:]
    }

    # The index of the note before the failing line, or -1.
    proc here {lines} {
        variable note
        return [lsearch -regexp $lines ${note}here]
    }

    # The indices of the start and the last line of the source that has the failing line, or else of the first source.
    proc failing_source {lines} {
        set bounds [list {*}[starts $lines] [llength $lines]]
        set number [expr {max(0, [lsearch -integer -bisect $bounds [here $lines]])}]
        return [list [lindex $bounds $number] [expr {[lindex $bounds $number+1] - 1}]]
    }

    # The indices of the failing line's directives.
    proc checks {lines} {
        set indices {}
        for {set index [expr {[here $lines] - 1}]} {[regexp {^\s*(?://|!) lc-} [lindex $lines $index]]} \
            {incr index -1} {
                lappend indices $index
            }
        return $indices
    }

    # Writes LINES as the source MAIN, and any others into the folder PARTS beside it.  Returns the `sources`, the
    # failing `spot`, and by spot the `indices` of the lines.
    proc write {lines main parts} {
        variable note
        set written {sources {} spot {} indices {}}
        set file $main
        set texts [dict create $main {}]
        set first [lindex [starts $lines] 0]
        set index -1
        foreach line $lines {
            if {[incr index] > $first && [regexp "${note}file: (.*)" $line - name]} {
                set file [file join [file dirname $main] $parts $name]
                dict lappend written sources $parts/$name
            } elseif {[regexp ${note}here $line]} {
                dict set written spot [list $file [expr {[llength [lc::get $texts $file]] + 1}]]
            } elseif {$index != $first} {
                dict lappend texts $file $line
                dict set written indices [list $file [llength [dict get $texts $file]]] $index
            }
        }
        set others [lc::filter name [dict get $written sources] \
            {[dict exists $texts [file join [file dirname $main] $name]]}]
        if {[llength $others]} {
            dict lappend texts $main "[[lc::language::of $main] comment_start] lc-sources:\
                [lc::text::shell_line $others]"
        }
        dict for {file own} $texts {
            lc::text::write_file $file [join $own \n]\n
        }
        return [dict replace $written sources [dict keys $texts]]
    }

    # The code of each of LINES, which are in the language of the file NAME, without comments and literals.
    proc scanned {lines name} {
        return [[lc::language::of $name] scan_lines $lines]
    }
}
