# Learns which commands always follow a stop, so that the connection can send them the moment the
# stop comes again.  The debugger then runs on while the kit works through the answers.

oo::class create lc::MiRoutine {
    # The current stop's key, the commands asked for since, and whether they may be repeated.
    variable key asked repeatable
    # By key: the commands of the last such stop, and those that two such stops in a row have had.
    variable last learnt
    # The commands that have been sent and not yet asked for.
    variable ahead

    constructor {} {
        lassign {} key asked last learnt ahead
        set repeatable 0
    }

    # The caller promises that what it asks at this stop does not depend on the answers.
    method allow {} {
        set repeatable 1
    }

    # Returns the commands to send at once at the stop RECORD, which there is no time to parse.
    method stopped {record} {
        if {$repeatable} {
            if {$asked eq [lc::get $last $key]} {
                dict set learnt $key $asked
            }
            dict set last $key $asked
        }
        set place [string range $record 0 [string first {,func="} $record]]
        set thread [string range $record [string last {,thread-id="} $record] [string last {,stopped-threads=} $record]]
        set key $place$thread
        set asked {}
        set repeatable 0
        return [set ahead [lc::get $learnt $key]]
    }

    method count_ahead {} {
        return [llength $ahead]
    }

    # Whether COMMANDS have been sent already.
    method has_sent {commands} {
        lappend asked {*}$commands
        if {![llength $ahead]} {
            return 0
        }
        set count [llength $commands]
        if {[lrange $ahead 0 $count-1] ne [lrange $commands 0 end]} {
            error "the program has gone on, so it is too late for [lindex $commands 0]"
        }
        set ahead [lrange $ahead $count end]
        return 1
    }
}
