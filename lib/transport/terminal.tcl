# One debugger process on a terminal, spoken to through Expect.

oo::class create lc::Terminal {
    variable spawn_id leader

    constructor {command directory} {
        lc::transcript::add "\$ [lc::text::shell_line $command]\n"
        set tag [lc::process::new_tag]
        set leader [spawn -noecho sh -c {cd "$0" && exec env "$@"} $directory $tag {*}$command]
        lc::process::watch $leader $tag
        match_max -i $spawn_id [expr {[lc::setting READ1] ? 100000 : 1000000}]
    }

    destructor {
        lc::process::release $leader
        catch {exp_close -i $spawn_id}
        catch {wait -i $spawn_id}
    }

    method spawn_id {} {
        return $spawn_id
    }

    method type {text} {
        if {[catch {send -i $spawn_id -- $text}]} {
            lc::abort crash "the debugger died before [string trim $text]"
        }
    }

    # Waits SECONDS for one of PATTERNS, a list of Expect's flag, a pattern and an outcome for each.
    # Returns that outcome, or timeout, eof or flood.  The array OUT_NAME gets Expect's expect_out.
    method await {patterns seconds out_name} {
        upvar 1 $out_name expect_out
        set arms {}
        foreach {flag pattern name} $patterns {
            lappend arms $flag $pattern [list set outcome $name]
        }
        set outcome timeout
        array unset expect_out
        if {$seconds > 0} {
            expect -i $spawn_id -timeout $seconds {*}$arms full_buffer {set outcome flood} eof {set outcome eof}
        }
        # Expect has put the text into gdb.log already.
        if {[info exists expect_out(buffer)]} {
            lc::transcript::add [string map {\r ""} $expect_out(buffer)] 0
        }
        return $outcome
    }
}
