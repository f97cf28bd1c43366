# The probes that the copy of an optimized program gets.  See include/lanecheck/audit-watch.h.
#
# A probe looks at a subject, which is an expression of one declaration, or the mere running of a site.  It stands
# wherever that variable is set, and at each site where the debugger has shown it.  Its watches are the values that
# the debugger has shown, each with its block and thread.

namespace eval lc::audit::probes {
    # The recorder's table has room for this many watches.
    variable most_watches 1000000

    # The probes for the VISITS of the optimized sites of SURVEY, numbered from FIRST on.  Each has its `subject`, its
    # `watches` in order, its `code`, and the `file`, `line` of the function, `offset` and `form` of its place.
    proc of {survey visits first} {
        variable most_watches
        lassign {} probes shown
        foreach function [dict get $survey functions] {
            foreach line [lc::pluck line [dict get $function sites]] {
                set owners([list [dict get $function file] $line]) [dict filter $function key file line]
            }
        }
        dict for {number own} $visits {
            set site [dict get $survey sites $number]
            set place [dict replace $owners([list [dict get $site file] [dict get $site line]]) \
                offset [dict get $site offset] form [expr {[dict get $site alone] ? "guard" : "statement"}]]
            lappend probes [Probe $place $number {expression 0 dependent 0} 0 \
                [lmap visit $own {list {*}[Who $visit] 0}]]
            set slot -1
            foreach value [dict get $site values] {
                set subject [lc::judge::audit::subject $site $value]
                if {[llength [set watches [Watches $own [incr slot]]]]} {
                    dict lappend shown $subject {*}$watches
                    set has_calls [expr {[dict get $site has_calls] && [dict get $value trait] eq ""}]
                    lappend probes [Probe $place $subject $value $has_calls $watches]
                }
            }
        }
        foreach function [dict get $survey functions] {
            lappend probes {*}[AtDefinitions $function $shown]
        }
        if {[tcl::mathop::+ {*}[lmap probe $probes {llength [dict get $probe watches]}]] > $most_watches} {
            lc::bad_input "the sample is too large to be recorded: lower --time, or choose with --function"
        }
        return [concat {*}[lmap probe $probes {list [expr {[incr first] - 1}] $probe}]]
    }

    proc Who {visit} {
        return [list [string map {host -1} [dict get $visit block]] [dict get $visit thread]]
    }

    # An answer that is an error has no bits, but the variable must be looked at all the same.
    proc Watches {visits slot} {
        concat {*}[lmap visit $visits {
            set answer [lindex [dict get $visit answers] $slot]
            if {[lc::judge::audit::is_unavailable $answer]} {
                continue
            }
            set readings [lc::audit_record::readings [lindex $answer 2]]
            lmap bits [expr {[llength $readings] ? $readings : 0}] {list {*}[Who $visit] $bits}
        }]
    }

    proc AtDefinitions {function shown} {
        lassign {} by_local probes
        foreach value [lc::get $function values] {
            if {[dict exists $shown [set subject [lc::judge::audit::subject $function $value]]]} {
                dict set by_local [list [dict get $value declared] [dict get $value variable]] $subject $value
            }
        }
        foreach definition [dict get $function definitions] {
            set place [dict merge [dict filter $function key file line] [dict filter $definition key offset form]]
            foreach local [dict get $definition locals] {
                dict for {subject value} [lc::get $by_local [list {*}$local]] {
                    lappend probes [Probe $place $subject $value [dict get $definition has_calls] \
                        [dict get $shown $subject]]
                }
            }
        }
        return $probes
    }

    # Tcl sorts only signed numbers, so the bits are padded and sorted as text.
    proc Probe {place subject value has_calls watches} {
        set watches [lsort -unique [lmap watch $watches {lreplace $watch 2 2 [format %016llx [lindex $watch 2]]}]]
        return [dict replace $place subject $subject \
            watches [lsort -integer -index 0 [lsort -integer -index 1 [lsort -index 2 $watches]]] \
            code [list [expr {[dict get $value dependent] ? "ANY" : "NUMBER"}] [expr {$has_calls ? "lc_call" : 0}] \
                [dict get $value expression]]]
    }

    # By file, the {offset text} pairs that put PROBES into FUNCTIONS.  At one offset, the statements come first.
    proc insertions {probes functions} {
        lassign {} by_function insertions
        dict for {number probe} $probes {
            dict with probe {}
            dict set by_function [list $file $line] [list $form $offset] \
                "LC_AUDIT_PROBE($number, [join $code {, }])" 1
        }
        foreach function $functions {
            set file [dict get $function file]
            set places [lc::get $by_function [list $file [dict get $function line]]]
            foreach offset [expr {[dict size $places] ? [dict get $function call_starts] : {}}] {
                dict lappend insertions $file [list $offset " const int lc_call = LC_AUDIT_CALL();"]
            }
            foreach place [lsort -decreasing [dict keys $places]] {
                set form [dict get {statement " %s; " guard "if (%s, 0) {} else " before "%s, " after ", %s"} \
                    [lindex $place 0]]
                set code [join [dict keys [dict get $places $place]] {, }]
                dict lappend insertions $file [list [lindex $place 1] [format $form $code]]
            }
        }
        return $insertions
    }

    # The text from which the host's recorder reads its watches.
    proc host_list {probes} {
        set text ""
        dict for {number probe} $probes {
            foreach watch [lsearch -all -inline -exact -index 0 [dict get $probe watches] -1] {
                append text "$number [lrange $watch 1 2]\n"
            }
        }
        return $text
    }

    # The rows of the GPU's table of watches, and by probe the first of its rows and their count.
    proc gpu_table {probes} {
        lassign {} rows places
        dict for {number probe} $probes {
            set watches [lsearch -all -inline -not -exact -index 0 [dict get $probe watches] -1]
            dict set places $number [list [llength $rows] [llength $watches]]
            lappend rows {*}[lmap watch $watches {format {{%lld, %lld, 0x%sULL}} {*}$watch}]
        }
        return [list $rows $places]
    }
}
