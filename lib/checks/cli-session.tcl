# The debugger's command line on a terminal, for `debug ... -mode cli`.

namespace eval lc::cli {
    namespace path ::lc::session
    variable leader ""

    proc begin {} {
        variable leader
        set ::gdb_prompt {\(lanecheck-gdb\)}
        set ::timeout [expr {([lc::patience_ms] + 999) / 1000}]
        set command [list env TERM=dumb INPUTRC=/dev/null {*}[lc::live::debugger_command] \
            -iex "set prompt (lanecheck-gdb) " -iex "set style enabled off" \
            {*}[concat {*}[lmap line [debugger startup_commands] {list -iex $line}]] \
            {*}[concat {*}[lmap word [environment] {list -iex "set environment $word"}]] \
            --args [get build program] {*}[get options -args]]
        lc::transcript::add "\$ [lc::text::shell_line $command]\n"
        set leader [spawn -noecho sh -c {cd "$0" && exec "$@"} [get folder] {*}$command]
        lc::process::guard $leader
        set ::gdb_spawn_id $spawn_id
        match_max -i $spawn_id [expr {[lc::setting READ1] ? 100000 : 1000000}]
        expect -i $spawn_id -re "$::gdb_prompt \$" {
            heard $expect_out(buffer)
        } timeout {
            lc::abort hang "waited $::timeout s for the debugger's first prompt"
        } eof {
            lc::abort crash "the debugger died at its start: [lc::text::shorten $expect_out(buffer)]"
        }
    }

    proc end {failure} {
        variable leader
        if {$leader eq ""} {
            return
        }
        if {$failure ni {hang crash}} {
            catch {
                send -i $::gdb_spawn_id quit\n
                expect -i $::gdb_spawn_id -timeout 5 eof
            }
        }
        lc::process::release $leader
        catch {exp_close -i $::gdb_spawn_id}
        catch {wait -i $::gdb_spawn_id}
        set leader ""
    }

    # Expect has logged TEXT already.
    proc heard {text} {
        lc::transcript::add [string map {\r ""} $text] 0
    }

    proc need_session {} {
        if {[get options -mode] ne "cli"} {
            lc::bad_input "gdb_test and its kin need \"debug SOURCE -mode cli\""
        }
    }
}
