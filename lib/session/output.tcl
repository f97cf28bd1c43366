# A program's output and its own record.  The output is kept to its start and its end, so that a chatty
# program cannot fill the disk, and the record is kept whole.
#
# The program writes straight to the file, as a pipe would not reach through every launcher.  While it
# runs, the middle of the file is given back to the file system, after any records there have been saved.

oo::class create lc::Output {
    # The bytes from `kept` to `cut` are gone from the file.
    variable path record_path kept cut timer

    constructor {folder} {
        set path [file join $folder output.txt]
        set record_path [file join $folder record.txt]
        set kept 1000000
        set cut $kept
        my Watch
    }

    # Leaves the file as `text` gives it.
    destructor {
        after cancel $timer
        if {[file exists $path] && ([file size $path] > 2 * $kept || [llength [my Records [my Raw]]])} {
            set whole [my WholeRecord]
            lc::text::write_file $path [my text]
            file rename -force $whole $record_path
        }
    }

    method path {} {
        return $path
    }

    # The NAME=value word that tells include/lanecheck/witness.h where a host thread's record goes.
    method environment {} {
        return [list LANECHECK_WITNESS=$record_path]
    }

    # For a new run of the program.
    method clear {} {
        file delete $path $record_path
        set cut $kept
    }

    method text {} {
        set lines [split [my Raw] \n]
        set text ""
        foreach line [lrange $lines 0 end-1] {
            set start [my RecordStart $line]
            if {$start < 0} {
                append text $line \n
            } else {
                append text [string range $line 0 $start-1]
            }
        }
        return $text[lindex $lines end]
    }

    method record {} {
        set rows [my open_record]
        return [read $rows][close $rows]
    }

    # A channel with the record so far, which may be too long to hold in memory.
    method open_record {} {
        set rows [open [set whole [my WholeRecord]] r]
        fconfigure $rows -encoding utf-8
        file delete $whole
        return $rows
    }

    # Returns a new file.  What was saved from the middle of the output lies between its start and its end, in order.
    method WholeRecord {} {
        my Trim
        lassign [lmap part [my Parts] {encoding convertto utf-8 [join [concat [my Records $part] {{}}] \n]}] start end
        set whole [open $record_path.whole wb]
        puts -nonewline $whole $start
        if {[file exists $record_path]} {
            set saved [open $record_path rb]
            chan copy $saved $whole
            close $saved
            puts $whole ""
        }
        puts -nonewline $whole $end
        close $whole
        return $record_path.whole
    }

    method Records {text} {
        lmap line [split $text \n] {
            if {[set start [my RecordStart $line]] < 0} {
                continue
            }
            string range $line $start end
        }
    }

    # Where a record starts in LINE, or -1.  A regular expression over megabytes of records would take seconds.
    method RecordStart {line} {
        if {[string match {lc-witness 1 [0-9]*} $line]} {
            return 0
        }
        return [expr {[regexp -indices {lc-(?:witness|result) 1 \d} $line span] ? [lindex $span 0] : -1}]
    }

    method Raw {} {
        my Trim
        return [join [my Parts] "\[[expr {$cut - $kept}] bytes are left out here\]\n"]
    }

    # The whole output, or its start and its end.
    method Parts {} {
        return [expr {$cut > $kept ? [list [my Read 0 $kept] [my Read $cut end]] : [list [my Read 0 end]]}]
    }

    method Read {from to} {
        if {![file exists $path]} {
            return
        }
        set channel [open $path rb]
        seek $channel $from
        set bytes [read $channel {*}[expr {$to eq "end" ? {} : $to - $from}]]
        close $channel
        return [string map {\r\n \n} [encoding convertfrom utf-8 $bytes]]
    }

    method Watch {} {
        set timer [after 100 [list [namespace which my] Watch]]
        catch {my Trim}
    }

    method Trim {} {
        if {![file exists $path] || [set end [expr {[file size $path] - $kept}]] <= $cut} {
            return
        }
        set channel [open $path rb]
        # Both cuts are moved to the end of a line, unless there is none near.
        if {$cut == $kept} {
            set cut [set kept [my LineEnd $channel $kept]]
        }
        set end [expr {max($cut, [my LineEnd $channel $end])}]
        close $channel
        exec sh -c {
            tail -c "+$(($2 + 1))" "$1" | head -c "$3" | LC_ALL=C grep -aoE 'lc-(witness|result) 1 [0-9].*' >>"$0"
            fallocate --punch-hole --offset "$2" --length "$3" "$1"; :
        } $record_path $path $cut [expr {$end - $cut}] 2> /dev/null
        set cut $end
    }

    method LineEnd {channel offset} {
        seek $channel $offset
        return [expr {$offset + 1 + [string first \n [read $channel 8192]]}]
    }
}
