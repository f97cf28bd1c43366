# One live session a device: sessions that share a GPU hang each other or stop with no warp.
#
# The lock is flock(1)'s, held by a child that waits on a pipe from the kit.  However the kit
# ends, the pipe closes and the kernel drops the lock.  Of those who wait, the oldest goes first, so that
# work which has begun is finished before more begins.

namespace eval lc::lock {
    # The channel that holds each device's lock, by id.
    variable holders {}
    variable lent {}
    # A campaign gives all the runs of a batch that batch's age.
    variable born [lc::get [array get ::env LANECHECK_BORN] LANECHECK_BORN [clock microseconds]]
    # By id, when each device was taken, and for how long this process has held those that it has released.
    variable taken_at {}
    variable seconds_held 0

    # Waits for any one of the devices IDS, and returns its id.
    proc acquire {ids} {
        variable holders
        variable born
        variable taken_at
        set first 1
        while {1} {
            foreach id $ids {
                set path [file join [lc::setting LOCK_DIR] lanecheck-[regsub -all {[^\w-]} $id _].lock]
                # With one device the kernel can wake the next in line; with more, poll.
                set holder [Try $path [expr {[llength $ids] == 1 ? 50 : $first ? 0 : 0.1}] $born-[pid]]
                if {$holder ne ""} {
                    dict set holders $id $holder
                    dict set taken_at $id [clock milliseconds]
                    return $id
                }
            }
            if {$first} {
                verbose -log "Waiting for another session to release the device" 2
            }
            set first 0
        }
    }

    proc release {} {
        variable holders
        variable lent {}
        variable taken_at
        variable seconds_held
        dict for {id holder} $holders {
            set seconds_held [expr {$seconds_held + ([clock milliseconds] - [dict get $taken_at $id]) / 1000.0}]
            dict unset holders $id
            lc::process::stop $holder
        }
    }

    # Runs SCRIPT with no device, even if it starts a program.  No program may be under the debugger meanwhile.
    proc lend {script} {
        variable lent
        give_up
        set ids $lent[set lent {}]
        try {
            return [uplevel 1 $script]
        } finally {
            set lent $ids
        }
    }

    # Lets other sessions have the devices until `take_back`.
    proc give_up {} {
        variable holders
        variable lent
        set ids [concat $lent [dict keys $holders]]
        release
        set lent $ids
    }

    proc take_back {} {
        variable lent
        foreach id $lent[set lent {}] {
            acquire [list $id]
        }
    }

    # Keeps other runs out of FOLDER for as long as this process lives.  They wait their turn.
    proc claim_folder {folder} {
        if {[Try $folder 0] eq ""} {
            puts stderr "Waiting for another run that writes to $folder"
            while {[Try $folder 5] eq ""} {}
        }
    }

    # The channel that holds the lock on PATH, or nothing if it is still taken after SECONDS.  With a TICKET, those
    # whose tickets sort earlier go first.
    proc Try {path seconds {ticket ""}} {
        set channel [lc::process::start [list sh $::lc::root/lib/toolchain/take-lock.sh $path $seconds $ticket]]
        set deadline [expr {[clock milliseconds] + 60000}]
        while {
            [gets $channel line] < 0 && ![eof $channel]
            && [lc::process::await $channel $deadline]
        } {}
        if {$line eq "locked"} {
            return $channel
        }
        lc::process::stop $channel
        if {$line ne ""} {
            lc::cannot_test "cannot take a lock (see LOCK_DIR): $line"
        }
        return
    }
}
