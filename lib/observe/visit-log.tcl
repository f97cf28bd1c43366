# The visits of one line.  Once there are many, each stop is judged as it comes, and visits that are right are only
# counted.  So a long run needs memory for its threads, its loop indices and its wrong answers, and none for the right
# answers.

oo::class create lc::VisitLog {
    # `standing_for` has the index of the visit that stands for all right ones of its sort, and `times` their number,
    # by that index.  If the line has `indices`, the arrays `listed` and `unlisted` count its visits by their tuple.
    variable case visits standing_for times indices listed unlisted

    # OWN_CASE is the line's case (see judge/line.tcl).  If it is empty, every visit is kept.
    constructor {own_case} {
        lassign [list $own_case] case visits standing_for times indices
        if {$case ne ""} {
            set indices [lc::kind::index_names [dict values [dict get $case checks]]]
            if {![my TakesRepeats]} {
                lassign {} case indices
            }
        }
    }

    # An unlisted visit leaves only its indices behind, and its pass is known only if this log has had all visits.
    method TakesRepeats {} {
        dict for {- check} [dict get $case checks] {
            if {![[lc::kind::of $check] takes_repeats $check]} {
                return 0
            }
        }
        set counted_by [lc::get [lc::get [lc::get [dict get $case checks] hits] formula] names]
        return [expr {
            ![llength $indices]
            || (![llength [lc::get $case visits]] && ![llength [lc::filter name $counted_by {$name ni $indices}]])
        }]
    }

    # Adds the visits of one stop, and returns those that are only counted.  The case has the fields in MORE for this.
    method add {new {more {}}} {
        set always_kept 100
        set indexed [expr {[llength $indices] ? [my Indexed $new] : $new}]
        set is_right [expr {
            $case ne "" && [llength $visits] >= $always_kept && ![lc::judge::has_cached_answers $new]
            && [lc::judge::are_right [dict merge $case $more] $indexed]
        }]
        lmap visit $new own $indexed {
            set is_counted [expr {$is_right && [my IsStoodFor $visit]}]
            if {[llength $indices]} {
                set tuple [lc::get $own tuple]
                dict set visit unlisted_passes [my Count unlisted $tuple]
                if {![dict exists $own lost]} {
                    incr [expr {$is_counted ? "unlisted" : "listed"}]($tuple)
                }
            }
            if {!$is_counted} {
                lappend visits $visit
                continue
            }
            set visit
        }
    }

    # The visits NEW with their indices, and with the pass that each index has come to.
    method Indexed {new} {
        set enriched [lc::judge::enriched [lc::judge::with_refreshed_answers [dict replace $case visits $new]]]
        lmap visit [dict get $enriched visits] {
            set tuple [lc::get $visit tuple]
            set earlier [expr {[my Count listed $tuple] + [my Count unlisted $tuple]}]
            dict set visit indices hit [expr {[lc::get [lc::get $visit indices] hit 0] + $earlier}]
        }
    }

    method Count {array tuple} {
        return [expr {[info exists ${array}($tuple)] ? [set ${array}($tuple)] : 0}]
    }

    # Counts the right VISIT if another stands for it.  Otherwise it will stand for others, as the next to be kept.
    method IsStoodFor {visit} {
        set sort [list [dict get $visit thread key] [dict remove [dict get $visit group] mask] \
            [dict keys [dict get $visit answers]]]
        if {[dict exists $standing_for $sort]} {
            dict incr times [dict get $standing_for $sort]
            return 1
        }
        dict set standing_for $sort [llength $visits]
        dict set times [llength $visits] 1
        return 0
    }

    method visits {} {
        set counted $visits
        dict for {index count} $times {
            lset counted $index [dict replace [lindex $visits $index] times $count]
        }
        return $counted
    }

    method unlisted {} {
        return [array get unlisted]
    }
}
