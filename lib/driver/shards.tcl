# SHARD: splits a run over machines, and gathers the parts again.

namespace eval lc::shards {
    lc::settings::define SHARD "" {|[1-9]\d{0,5}/[1-9]\d{0,5}} {a part such as 2/8}

    # The jobs of this shard.
    proc own {jobs} {
        if {[lc::setting SHARD] eq ""} {
            return $jobs
        }
        lassign [split [lc::setting SHARD] /] part parts
        if {$part > $parts} {
            lc::bad_input "SHARD counts from 1 to $parts"
        }
        return [JobsOf $part $parts $jobs]
    }

    proc JobsOf {part parts jobs} {
        set index -1
        return [lc::filter job $jobs {[incr index] % $parts == $part - 1}]
    }

    # By the number of its shard, each folder that has one.  PLANS has each folder, and the file that its plan would be
    # in.  Shards of different runs are refused, as their sum would describe no debugger.
    proc found {plans} {
        set found {}
        dict for {folder file} [dict filter $plans script {- file} {file exists $file}] {
            lassign [lc::text::read_file $file] plan settings boards
            if {![regexp {^(\d+)/(\d+)$} [lc::get $settings SHARD] - part parts]} {
                lc::bad_input "the run in $folder is not a shard: it had no --shard"
            }
            if {[dict exists $found $part]} {
                lc::bad_input "[dict get $found $part] and $folder both hold shard $part/$parts"
            }
            set own [dict merge [dict remove $settings SHARD OUT BUILD_DIR JOBS JSON QUIET COMMAND] \
                [list "the number of shards" $parts "the tests" [dict get $plan jobs] "the tools" \
                    [lmap name [dict get $plan boards] {
                        Tools [dict get $boards $name]
                    }]]]
            if {![dict size $found]} {
                lassign [list $own $folder] first first_folder
            }
            foreach key [lc::filter key [dict keys [dict merge $first $own]] \
                {[lc::get $first $key] ne [lc::get $own $key]}] {
                lc::bad_input "$first_folder and $folder are not shards of one run: they differ in $key"
            }
            dict set found $part $folder
        }
        if {![dict size $found]} {
            lc::bad_input "there is no run in [lc::text::some [dict keys $plans] 3]"
        }
        return $found
    }

    proc Tools {board} {
        return [list [lc::get [dict get $board device] name] \
            {*}[lmap tool [list [dict get $board debugger] {*}[dict values [dict get $board toolchains]]] {
                dict filter $tool key name version
            }]]
    }

    # Copies the results of the shards that were FOUND to OUT.  Returns PLAN with only the jobs that have ended, and a
    # problem for each shard that has lost some.
    proc gather {plan found} {
        set parts [lindex [split [lc::setting SHARD] /] 1]
        lc::settings::assign SHARD ""
        lassign {} lost problems
        for {set part 1} {$part <= $parts} {incr part} {
            set folder [lc::get $found $part]
            set missing [lc::filter job [JobsOf $part $parts [dict get $plan jobs]] {
                $folder eq "" || ![file exists [file join [lc::jobs::folder $job $folder] job]]
            }]
            if {[llength $missing]} {
                lappend lost {*}$missing
                lappend problems [dict create type problem class broken message "shard $part/$parts\
                    [expr {$folder eq "" ? "is missing" : "in $folder did not finish"}], so\
                    [lc::text::count [llength $missing] script] did not run:\
                    [lc::text::some [lc::pluck script $missing] 3]"]
            }
        }
        set jobs [lc::filter job [dict get $plan jobs] {$job ni $lost}]
        foreach job [concat $jobs [lc::repeats::extra_jobs $jobs]] {
            foreach folder [lc::filter folder [dict values $found] {[file exists [lc::jobs::folder $job $folder]]}] {
                file mkdir [file dirname [lc::jobs::folder $job]]
                file copy [lc::jobs::folder $job $folder] [lc::jobs::folder $job]
            }
        }
        return [list [dict replace $plan jobs $jobs] $problems]
    }
}
