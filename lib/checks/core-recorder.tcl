# The runner that records cores: a live run that also saves a GPU core at each stop.

namespace eval lc::recorder {
    namespace ensemble create -map {
        toolchains ::lc::live::toolchains prepare ::lc::live::prepare
        begin begin end end visit_places visit_places
    }
    namespace path ::lc::session

    proc begin {} {
        lc::live begin
        put runs {}
        put core_count 0
        file mkdir [Folder]
    }

    proc Folder {} {
        return [file join [get folder] cores]
    }

    proc visit_places {} {
        put stops {}
        set stop [lc::live::visit_places [namespace which Capture]]
        set output output-[llength [get runs]].txt
        lc::text::write_file [file join [Folder] $output] [lc::live::output]
        put runs [list {*}[get runs] \
            [dict create lines [lc::cores::wanted_lines] stops [get stops] output $output]]
        return $stop
    }

    proc Capture {groups} {
        put core_count [expr {[get core_count] + 1}]
        set name [format %04d.core [get core_count]]
        debugger write_core cores/$name
        put stops [list {*}[get stops] [dict create core $name counted [debugger counted_before $groups]]]
    }

    # The device is free again before the slow part.
    proc end {failure} {
        lc::live end $failure
        if {$failure ne "" || ![llength [get runs]]} {
            file delete -force [Folder]
            return
        }
        foreach core [glob -nocomplain -directory [Folder] *.core] {
            lc::cores::tidy $core
        }
        lc::cores::pack [Folder] [dict create digest [lc::cores::code_digest] runs [get runs] \
            recorded [lc::probe::describe $::lc::current] arch [dict get $::lc::current device arch] \
            compiler [dict filter [get toolchain] key name version]]
    }
}
