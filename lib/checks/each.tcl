# check_each NAME FIRST LAST: the variable NAME, or the expression -from, takes each value of that range
# here, whichever thread has it.  It is for loops whose iterations a run-time library hands out.
#
# The line's other formulas may use NAME, and hit then counts the passes of an index.  The debugger's
# index only pairs a stop with its expectation: the indices are themselves held against the range.

lc::kind::define each {
    procedure check_each directive each subject value works_in_focus 0 needs_lanes 1 needs_history 1 takes_repeats 1
} {
    method parse {text} {
        if {![regexp {^([[:alpha:]_]\w*)\s*=\s*(\S.*)\.\.\s*(\S.*)$} $text - name first last]} {
            lc::bad_input "lc-each takes \"NAME = FIRST..LAST\""
        }
        return [list $name {*}[lmap bound [list $first $last] {lc::formula::number [lc::formula::parse $bound {}] {}}]]
    }

    method make {scope name first last args} {
        if {$name in [dict get $scope names] && [dict exists $scope origin]} {
            lc::bad_input "the name \"$name\" is taken"
        }
        if {![string is entier -strict $first] || ![string is entier -strict $last] || $first > $last} {
            lc::bad_input "lc-each needs whole numbers, the first no greater than the last"
        }
        return [list [my Check $scope "each $name" defines $name first $first last $last \
            read [list value [dict get [lc::options [list -from $name] $args] -from] 0]]]
    }

    # Adds the index to each visit's `indices` and `tuple`, or else the reason why not as `lost`.
    method enrich {check case} {
        set passes {}
        dict set case visits [lmap visit [dict get $case visits] {
            set answer [lc::get [dict get $visit answers] [dict get $check name]]
            if {[set mismatch [my Mismatch $check $visit $answer]] ne ""} {
                dict set visit lost $mismatch
            } else {
                dict set visit indices [dict get $check defines] [lindex $answer 2 1]
                dict lappend visit tuple [lindex $answer 2 1]
            }
            dict set visit indices hit \
                [expr {[lc::get $passes [lc::get $visit tuple] 0] + [lc::get $visit unlisted_passes 0]}]
            dict incr passes [lc::get $visit tuple]
            set visit
        }]
        return $case
    }

    method Mismatch {check visit answer} {
        lassign [lindex $answer 2] form index
        set form [lc::get {enumerator number} $form $form]
        dict with check {}
        if {$form ne "number" || ![string is entier $index] || $index < $first || $index > $last} {
            return [list [expr {$form eq "missing" ? $index : "wrong value"}] "$defines from $first to $last" \
                [lindex $answer 1]]
        }
    }

    # Together with the indices before it, the index must take every combination of values, and
    # each equally often unless check_hits says how often.
    method judge {check case} {
        set outcome [lc::judge::each_answer $check $case [list my Mismatch $check]]
        if {[dict exists $outcome kind] || [dict exists $case is_part]} {
            return $outcome
        }
        set indices [lc::filter other [dict values [dict get $case checks]] {[dict exists $other defines]}]
        set indices [lrange $indices 0 [lsearch -exact $indices $check]]
        set names [lc::pluck defines $indices]
        set counts {}
        dict for {tuple count} [lc::get $case unlisted] {
            dict incr counts [lrange $tuple 0 [llength $names]-1] $count
        }
        foreach visit [lc::judge::own_visits $case] {
            set own [dict filter [dict get $visit indices] key {*}$names]
            if {[dict size $own] < [llength $names]} {
                return [dict replace $outcome kind [lindex [dict get $visit lost] 0] follows 1 \
                    message "an earlier index could not be read"]
            }
            dict incr counts [lmap index $names {dict get $own $index}]
        }
        set combinations [tcl::mathop::* {*}[lmap index $indices {
            expr {[dict get $index last] - [dict get $index first] + 1}
        }]]
        set uneven [expr {![dict exists $case checks hits] && [llength [lsort -unique [dict values $counts]]] > 1}]
        if {[dict size $counts] == $combinations && !$uneven} {
            return $outcome
        }
        set values [lc::text::ranges [lmap tuple [dict keys $counts] {lindex $tuple end}]]
        set seen [expr {
            [dict size $counts] == $combinations ? "$values, not equally often"
            : [llength $names] > 1 ? "$values, in [dict size $counts] of $combinations combinations" : $values
        }]
        dict with check {}
        set failure [lc::judge::failure "wrong value" $first-$last $seen expression [lindex $read 1] \
            message "$defines should take each value from $first to $last, and took $seen"]
        set last [lindex [dict get $case visits] end]
        if {[dict get $case extent] eq "run" && $last ne "" && ![dict get $last group gpu]} {
            return [dict merge $outcome $failure [list route \
                [list {*}[dict get $case route] [list trace [dict get $case spot] [lindex $read 1]]]]]
        }
        return [dict merge $outcome [lc::judge::with_route $failure $case $last $read]]
    }
}
