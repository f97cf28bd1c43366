# Records the launch of a CUDA kernel that fails, with its arguments and memory, so that the host program can go.
# launch.h does the recording.

namespace eval lc::reduce::launch {
    variable pattern {^\s*([\w:]+\s*(?:<.*>)?)\s*<<<(.*)>>>\s*(\(.*\));\s*$}

    # LINES with a recorder at each launch in the failing source.  Returns nothing if that has no launch.
    proc recording {lines} {
        variable pattern
        lassign [lc::reduce::draft::failing_source $lines] start last
        set sites [lsearch -all -start $start -regexp [lrange $lines 0 $last] $pattern]
        if {![llength $sites] || [regexp {\mhip[A-Z]} $lines]} {
            return
        }
        foreach site $sites {
            regexp $pattern [lindex $lines $site] whole - shape arguments
            lset lines $site "lanecheck_launch::Launch($site, __PRETTY_FUNCTION__, [Sampled $lines block],\
                $shape).with$arguments, $whole"
        }
        return [lset lines $start+1 "#include \"$::lc::root/lib/reduce/launch.h\"\n[lindex $lines $start+1]"]
    }

    # The expression that tells the recorder that the failing line of LINES has been reached.
    proc probe {lines} {
        return "lanecheck_launch::reach([Sampled $lines block], [Sampled $lines thread])"
    }

    proc Sampled {lines field} {
        set sample [lc::reduce::judge::sample $lines]
        return [expr {[lc::get $sample block host] eq "host" ? -1 : [dict get $sample $field]}]
    }

    # The drafts of LINES that repeat the launch in a recording's OUTPUT, the simplest first: one block with no data,
    # one block, and the whole grid.  After a fault, their main returns STATUS.
    proc drafts {lines output status} {
        variable pattern
        set record {argument {} statement {} data {}}
        foreach {- name text} [regexp -all -inline -line {^lc-launch (\w+) (.*)$} $output] {
            dict lappend record $name $text
        }
        if {![dict exists $record site]} {
            return
        }
        regexp $pattern [lindex $lines [dict get $record site]] - kernel
        set instance [Instance $kernel [lindex [dict get $record caller] 0]]
        set threads [lindex [dict get $record threads] 0]
        set arguments [join [dict get $record argument] ", "]
        set end [expr {$status ? "return cudaDeviceSynchronize() ? $status : 0;" : "cudaDeviceSynchronize();"}]
        set lines [lc::reduce::shortcuts::failing_source_alone $lines]
        set first [lc::reduce::cuts::in_first_block $lines]
        set data [dict get $record data]
        set grids [list 1 1 {*}[dict get $record grid]]
        lmap start [list $first $first $lines] own_data [list {} $data $data] grid $grids {
            set call "$instance<<<$grid, $threads>>>($arguments);"
            lc::reduce::shortcuts::with_main $start [list {*}[dict get $record statement] {*}$own_data $call $end]
        }
    }

    # KERNEL with the template's arguments that its CALLER had, which is spelled "void run() [with T = float]".
    proc Instance {kernel caller} {
        foreach {- name value} [regexp -all -inline {(?:\[(?:with )?|[;,] )(?:[\w ]+ )?(\w+) = ((?:<[^]]*>|[^];,])+)} \
            $caller] {
            regsub -all "\\m$name\\M" $kernel [string map {& \\&} $value] kernel
        }
        return $kernel
    }
}
