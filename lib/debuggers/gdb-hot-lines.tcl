# At a hot line, where a thread stops again and again, the reads and the request to resume go out in one write as soon
# as the stop is seen.  The kit then parses and judges while the program runs.
#
# No further question can follow such a read.  So this is only for expressions that have always been plain numbers at
# that place, and their types are asked beforehand.

lc::need debuggers/gdb.tcl

oo::define lc::adapter::gdb {
    # `hit` names the breakpoint, place and thread of the last stop.  By that name, `plain_stops` counts the stops in a
    # row at which all answers were plain numbers, and `orders` has the commands for a hot line.
    variable mi hit plain_stops orders

    # Called first at each stop, with its RECORD.
    method AskAhead {record} {
        set hit ""
        if {[lc::get $record stopped-threads] eq "all" && [dict exists $record bkptno]} {
            set hit [list [dict filter $record key reason bkptno thread-id] \
                [dict filter [lc::get $record frame] key addr func file fullname line]]
        }
        if {[dict exists $orders $hit]} {
            $mi send_ahead [dict get $orders $hit]
        }
    }

    # The answers to the READS of a THREAD that `is_resumed_next`.
    method ReadBeforeResuming {language thread frame reads} {
        set stops_until_hot 20
        set requests [list $thread $frame $reads]
        if {[dict exists $orders $hit]} {
            return [lmap read $reads reply [$mi batch [lrange [dict get $orders $hit] 0 end-1]] {
                my WithKnownType $language $frame $read [my Answer $language $read [list $reply]]
            }]
        }
        lassign [my ReadStanding $language $requests] answers
        if {$hit eq "" || 0 in [lmap read $reads answer $answers {my IsPlain $read $answer}]} {
            dict unset plain_stops $hit
        } elseif {[dict get [dict incr plain_stops $hit] $hit] == $stops_until_hot} {
            # A small number needs no type, but a later one may.  The type of a fraction is always asked.
            my Revise $language $requests [list [lrepeat [llength $reads] {ok 0.5 {number 0.5}}]] Typed
            dict set orders $hit [concat {*}[lmap read $reads {my Commands $read}] -exec-continue]
        }
        return $answers
    }

    # An address may come with a string at a later stop, and a reference takes a second request at each.
    method IsPlain {read answer} {
        lassign $answer - text value
        return [expr {
            [lindex $read 0] eq "value" && [lindex $read 2] == 0 && [lindex $value 0] eq "number"
            && ![regexp {0x|@} $text]
        }]
    }

    method WithKnownType {language frame read answer} {
        return [expr {
            [lindex $answer 2 0] in {number word} ? [my MakesTyped $language $frame $read $answer {} {}] : $answer
        }]
    }
}
