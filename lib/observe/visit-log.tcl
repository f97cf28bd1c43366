# The visits of one line.  Once there are many, each stop is judged as it comes, and visits that are right are only
# counted.  So a long run needs memory for its threads and its wrong answers, and none for its right ones.

oo::class create lc::VisitLog {
    # `standing_for` has the index of the visit that stands for all right ones of its sort, and `times` their number,
    # by that index.
    variable case visits standing_for times

    # OWN_CASE is the line's case (see judge/line.tcl) with no visits yet.  If it is empty, every visit is kept.
    constructor {own_case} {
        lassign [list $own_case] case visits standing_for times
        dict for {- check} [lc::get $case checks] {
            if {![[lc::kind::of $check] takes_repeats $check]} {
                set case {}
            }
        }
    }

    # Adds the visits of one stop, and returns those that are only counted.  The case has the fields in MORE for this.
    method add {new {more {}}} {
        set always_kept 100
        if {$case eq "" || [llength $visits] < $always_kept || ![lc::judge::are_right [dict merge $case $more] $new]} {
            lappend visits {*}$new
            return
        }
        lmap visit $new {
            set sort [list [dict get $visit thread key] [dict remove [dict get $visit group] mask] \
                [dict keys [dict get $visit answers]]]
            if {[dict exists $standing_for $sort]} {
                dict incr times [dict get $standing_for $sort]
                set visit
            } else {
                dict set standing_for $sort [llength $visits]
                dict set times [llength $visits] 1
                lappend visits $visit
                continue
            }
        }
    }

    method visits {} {
        set counted $visits
        dict for {index count} $times {
            lset counted $index [dict replace [lindex $visits $index] times $count]
        }
        return $counted
    }
}
