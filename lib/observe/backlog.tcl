# A stop at a witness can be judged only with the program's record, and a GPU prints that when its kernel has ended.
# So the later stops of a long run wait in a file, the backlog.  Afterwards it is read side by side with the record,
# and what is right is only counted.

namespace eval lc::backlog {
    # A backlog is a channel.  Its file has no name, so a run that ends early leaves nothing behind.
    proc new {folder} {
        set backlog [open [set path [file join $folder backlog]] w+b]
        file delete $path
        return $backlog
    }

    # Adds the VISITS of one stop at SPOT.
    proc add {backlog spot visits} {
        set bytes [encoding convertto utf-8 [list $spot $visits]]
        puts -nonewline $backlog [string length $bytes]\n$bytes
    }

    # For each witness of LINE, the spots by which the program may name it.
    proc witnesses {line} {
        lsort -unique [lmap check [dict values [dict get $line checks]] {
            if {![dict exists $check site]} {
                continue
            }
            lc::witness::spots [dict get $line spot] [dict get $check site]
        }]
    }

    # CASES, by spot, with the visits of their `backlog` and with the program's `record`.  The channel ROWS has the text
    # for RECORD, an empty lc::witness::Record.
    proc settle {cases record rows} {
        if {[set backlog [lc::get [lindex $cases 1] backlog]] ne ""} {
            try {
                set cases [WithVisits $cases $backlog $record $rows]
            } finally {
                close $backlog
            }
        }
        while {[gets $rows row] >= 0} {
            $record add $row
        }
        set passes [$record whole]
        dict map {- case} $cases {dict replace $case record $passes}
    }

    proc WithVisits {cases backlog record rows} {
        set logs [dict map {- case} $cases {lc::VisitLog new $case}]
        set witnesses [dict map {- case} $cases {witnesses $case}]
        seek $backlog 0
        while {[gets $backlog size] > 0} {
            lassign [encoding convertfrom utf-8 [read $backlog $size]] spot visits
            set own [dict get $witnesses $spot]
            foreach visit [[dict get $logs $spot] add $visits [list record [RecordFor $visits $own $record $rows]]] {
                $record forget [concat {*}$own] [dict get $visit thread key] [dict get $visit hit]
            }
        }
        dict map {spot case} $cases {
            dict lappend case visits {*}[[dict get $logs $spot] visits]
            dict set case unlisted [[dict get $logs $spot] unlisted]
            [dict get $logs $spot] destroy
            set case
        }
    }

    # What the threads of VISITS have recorded at WITNESSES, read only as far as these visits need.  It is nothing
    # if one of them has no pass, since that stop is not right.
    proc RecordFor {visits witnesses record rows} {
        set part {}
        foreach visit [lc::judge::own_visits [list visits $visits]] {
            set key [dict get $visit thread key]
            foreach spots $witnesses {
                while {[set spot [$record spot_with $spots $key [dict get $visit hit]]] eq ""} {
                    if {[gets $rows row] < 0} {
                        return
                    }
                    $record add $row
                }
                dict set part $spot $key [$record passes $spot $key]
            }
        }
        return $part
    }
}
