# `opinion FIRST SECOND NAME ROLE`, for campaigns and reports: the check NAME has failed in the run FIRST, and the run
# SECOND had another tool in the ROLE of debugger or compiler.  What the classifier makes of that goes to
# SECOND/opinion.json.

namespace eval lc::opinion {
    proc main {first second name role} {
        set opinion [of {*}[lmap folder [list $first $second] {lc::stored::required_details $folder}] $name $role]
        lc::text::write_file [file join $second opinion.json] [lc::text::json {} $opinion]
        return 0
    }

    # The same for the results of two runs.
    proc of {run other name role} {
        set checks [lmap own [list $run $other] {
            lindex [lc::filter check [dict get $own checks] {[dict get $check name] eq $name}] 0
        }]
        set board [lindex [dict get $other boards] 0]
        if {$role eq "debugger"} {
            return [lc::triage::second_opinion {*}$checks [dict get $board debugger] \
                [dict get [lindex [dict get $run boards] 0] debugger]]
        }
        return [lc::triage::second_opinion {*}$checks [lc::get [lindex [dict get $other sessions] 0] compiler \
            [lindex [dict get $board compilers] 0]]]
    }
}
