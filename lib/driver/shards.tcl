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
        set index -1
        return [lc::filter job $jobs {[incr index] % $parts == $part - 1}]
    }

    # Copies the results in the shards' FOLDERS to OUT.  A job that none has stays missing.
    proc gather {plan folders} {
        set jobs [dict get $plan jobs]
        foreach job [concat $jobs [lc::repeats::extra_jobs $jobs]] {
            set target [lc::jobs::folder $job]
            foreach folder $folders {
                set source [lc::jobs::folder $job $folder]
                if {[file exists $source]} {
                    file delete -force $target
                    file mkdir [file dirname $target]
                    file copy $source $target
                }
            }
        }
    }
}
