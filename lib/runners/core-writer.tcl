# The runner that writes the stored cores: a live run that also saves a GPU core at each stop.

lc::need runners/live.tcl

oo::class create lc::runner::core_writer {
    superclass lc::runner::live
    variable folder runs stops cores

    method begin {session} {
        set folder [file join [$session folder] cores]
        lassign {0} cores runs
        file mkdir $folder
        next $session
    }

    method observe {session lines} {
        set stops {}
        set observed [next $session $lines]
        set output output-[llength $runs].txt
        lc::text::write_file [file join $folder $output] [$session printed][[$session output] record]
        lappend runs [dict create lines [lc::cores::line_names $session $lines] stops $stops output $output]
        return $observed
    }

    method fault_core {session extent} {
        lassign [next $session $extent] core failure
        if {$failure eq ""} {
            file copy $core $folder
        }
        lappend runs [dict create failure $failure]
        return [list $core $failure]
    }

    method Arrivals {session stop} {
        if {[llength [set groups [next $session $stop]]]} {
            set name [format %04d.core [incr cores]]
            $session debugger write_core cores/$name
            lappend stops [dict create core $name counted [$session debugger counted_before $groups]]
        }
        return $groups
    }

    # The device is free again before the cores are packed, which is slow.
    method end {session failure} {
        next $session $failure
        if {$failure ne "" || ![llength $runs]} {
            file delete -force $folder
            return
        }
        foreach core [glob -nocomplain -directory $folder *.core] {
            lc::cores::tidy $session $core
        }
        lc::cores::pack $session $folder [dict create digest [lc::cores::code_digest $session] runs $runs \
            recorded [lc::probe::describe [$session board]] arch [$session board device arch] \
            compiler [dict filter [$session toolchain] key name version]]
    }
}
