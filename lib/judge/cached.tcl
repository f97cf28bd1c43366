# A debugger may answer from a cache that it filled for another lane, or before a write.  Its adapter then empties
# the cache and asks again, and where the two answers differ, the first has the second as its fourth element.
#
# Both are judged.  What is wrong only in the first is a stale value, and so a known cache hides no other failure.

namespace eval lc::judge {
    # ANSWER as it was with an empty cache.
    proc refreshed {answer} {
        return [expr {[llength $answer] > 3 ? [lindex $answer 3] : $answer}]
    }

    proc has_cached_answers {visits} {
        foreach visit $visits {
            dict for {- answer} [lc::get $visit answers] {
                if {[llength $answer] > 3} {
                    return 1
                }
            }
        }
        return 0
    }

    proc with_cached_answers {case} {
        set failures {}
        foreach result [line [WithAnswers $case {lrange $answer 0 2}]] {
            if {[dict get $result status] eq "FAIL"} {
                dict set failures [dict get $result name] $result
            }
        }
        lmap result [line [with_refreshed_answers $case]] {
            set cached [lc::get $failures [dict get $result name]]
            expr {[dict get $result status] eq "PASS" && $cached ne "" ? [Stale $cached] : $result}
        }
    }

    proc with_refreshed_answers {case} {
        return [WithAnswers $case {refreshed $answer}]
    }

    # CASE with the result of SCRIPT in place of each `answer`.
    proc WithAnswers {case script} {
        return [dict replace $case visits [lmap visit [dict get $case visits] {
            dict replace $visit answers [dict map {- answer} [dict get $visit answers] $script]
        }]]
    }

    proc Stale {failure} {
        dict append failure message "; the answers are right once the debugger's cache is emptied"
        return [dict replace [dict remove $failure follows] kind "stale value" \
            sightings [lmap sighting [sightings $failure] {dict replace $sighting kind "stale value" follows 0}]]
    }
}
