# Runs a script against the transcripts of an earlier run.  The script, the adapter and the transport are the
# real ones; lib/player.tcl takes the debugger's place, and nothing is built or run.
#
# The board's field "playback" has the folder of its stored jobs, and the moves from the paths of that run
# to those of this one.  The run may come from a stranger, so none of its commands is ever started.

lc::need runners/live.tcl

# Mixed into the board's own runner.
oo::class create lc::runner::playback {
    method prepare {session} {
        set id [file tail [$session folder]]
        set journal [my Journal [$session board]]
        set earlier [lc::filter own [lc::journal::of_type $journal session] {[dict get $own id] eq $id}]
        set folder [file join [$session board playback folder] [lc::report::script] sessions $id]
        set moves [$session board playback moves]
        set transcript [lc::dialogue::read_moved [file join $folder transcript.txt] $moves]
        if {![llength $earlier] || [lc::dialogue::obstacle $transcript] ne ""} {
            lc::skip "this session has no transcript to replay"
        }
        set hangs [lc::filter check $journal {[lc::get $check session] eq $id && [lc::get $check kind] eq "hang"}]
        oo::objdefine $session mixin lc::PlayedSession
        $session play $folder [lc::dialogue::all $transcript] [llength $hangs]
        # Stored cores are part of the kit.
        if {[$session board runner] ne "live"} {
            return [next $session]
        }
        lassign $earlier earlier
        set inputs [lmap file [dict get $earlier inputs] {string map $moves $file}]
        return [dict create program [dict get $earlier program] command [dict get $earlier build] \
            inputs [lc::filter file $inputs {[lc::is_within $file $::lc::root] && [file isfile $file]}]]
    }

    method library {board toolchain spec} {
        foreach library [concat {*}[lmap record [my Journal $board] {lc::get $record libraries}]] {
            if {[file tail [dict get $library source]] eq [file tail [dict get $spec source]]} {
                return [dict create program [dict get $library program] command [dict get $library build]]
            }
        }
        lc::skip "this library was not built"
    }

    # The driver writes no core in a playback, so the earlier run says whether it did.
    method fault_core {session extent} {
        if {[$session board runner] ne "live"} {
            return [next $session $extent]
        }
        set written [lindex [lc::filter check [my Journal [$session board]] {
            [lc::get $check session] eq [file tail [$session folder]] && [lc::get $check kind] eq "wrong core"
        }] 0]
        return [list [file join [$session folder] $extent.core] [dict filter $written key kind expected seen message]]
    }

    method Journal {board} {
        return [lc::journal::read_file [file join [dict get $board playback folder] [lc::report::script] gdb.records]]
    }
}

# Mixed into each session.  It answers from the notes that runners/notes.tcl has kept.
oo::class create lc::PlayedSession {
    variable earlier dialogues hung notes

    method play {folder own_dialogues has_hung} {
        lassign [list $folder $own_dialogues $has_hung] earlier dialogues hung notes
        foreach {subject value} [my Stored notes.txt] {
            dict lappend notes $subject $value
        }
    }

    method debugger_command {} {
        set dialogues [lassign $dialogues dialogue]
        set path [file join [my folder] dialogue-[llength $dialogues]]
        lc::text::write_file $path [list [lc::get $dialogue turns] $hung]
        return [list env LANECHECK_DIALOGUE=$path {*}[my debugger session_command [my board debugger command]]]
    }

    method on_device {command} {
        return true
    }

    # The run that is about to start has printed all that it will.
    method forget_run {} {
        next
        set is_last [expr {![llength [lc::get $notes output]]}]
        lassign [expr {$is_last ? [list [my Stored output.txt] [my Stored record.txt]] : [my Noted output]}] text record
        lc::text::write_file [[my output] path] $text
        lc::text::write_file [file join [my folder] record.txt] $record
    }

    method run_alone {} {
        return [my Noted alone]
    }

    # Not every release has noted this.
    method status_alone {} {
        return [expr {[dict exists $notes status] ? [my Noted status] : ""}]
    }

    method await_exit {} {
        my stop_outside
        return [my Noted exit]
    }

    method Noted {subject} {
        if {![llength [lc::get $notes $subject]]} {
            lc::cannot_test "the script needs more of the program than notes.txt has ($subject)"
        }
        dict set notes $subject [lassign [dict get $notes $subject] value]
        return $value
    }

    method Stored {name} {
        return [lc::dialogue::read_moved [file join $earlier $name] [my board playback moves]]
    }
}
