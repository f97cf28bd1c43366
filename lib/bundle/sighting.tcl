# Whether the output of a report's commands shows the failure that the report is about.

namespace eval lc::bundle::sighting {
    # What the debugger has printed after COMMAND, which it has echoed.
    proc printed_after {command output} {
        set at [string last "$command\n" $output]
        return [expr {$at < 0 ? "" : [string trim [string range $output [expr {$at + [string length $command]}] end]]}]
    }

    # FAILURE has the report's line numbers, and the `place` of its line.  RUN has the `status` and `output` of the
    # commands, what was printed `since_run`, and the last `answer`.
    proc shows {failure run} {
        dict with run {}
        foreach field {kind expected seen place} {
            set $field [lc::get $failure $field]
        }
        set has_stopped [expr {[string first $place $since_run] >= 0}]
        if {[string match "lines *" $expected]} {
            set text [expr {$kind eq "wrong stack" ? $answer : $since_run}]
            return [expr {[NamesLines $seen $text] && ![NamesLines $expected $text]}]
        }
        switch -- $kind {
            hang - slow {return [expr {$status eq "timeout"}]}
            crash {
                return [expr {
                    $status ne "timeout" &&
                    ($status >= 128 || [regexp {internal.error|Fatal signal} $output])
                }]
            }
            reached {return $has_stopped}
            "not reached" {return [expr {!$has_stopped && [regexp {exited|no code} $output]}]}
            "wrong count" {
                set made [lc::get [lc::get $failure counts] made none]
                return [expr {[lindex [Hits $answer] 0] eq $made || [regexp "hit count = $made\\M" $answer]}]
            }
            "wrong lanes" {
                set hits [Hits $answer]
                set own [lc::get [lc::get $failure counts] own]
                return [expr {$own ne "" && [lindex $hits end] > 0 && ([lindex $hits 0] > 0) == ($own > 0)}]
            }
            "wrong line" {
                if {[regexp {^no line(?:, in (.*))?} $seen - function]} {
                    return [expr {
                        [regexp -line {0x[[:xdigit:]]+ in (.*) \(\)$} $answer - shown]
                        && ($function eq "" || [string first [Unnumbered $function] [Unnumbered $shown]] >= 0)
                    }]
                }
                return [regexp -line "(?:^|:)[lindex [regexp -inline {\d+$} $seen] 0]\\M" \
                    [FirstFrame $answer]]
            }
            "wrong value" - "stale value" {return [IsWrong $expected [regsub { \(read another.*} $seen ""] $answer]}
            "optimized out" {return [regexp {optimized.out|not available} $answer]}
            "wrong stack" {return [expr {[HasInOrder $seen $answer] && ![HasInOrder $expected $answer]}]}
        }
        if {[regexp {^exit status (\d+)} $seen - number]} {
            return [regexp [expr {
                $number ? "exited with \\D*0*(?:$number|[format %o $number])\\M" :
                {exited (?:normally|with status = 0)}
            }] $output]
        }
        # An error message may start or end otherwise on the command line.
        return [expr {
            $seen ne "" && 1 in [lmap range {{0 30} {end-30 end}} {
                expr {[string first [string range [Squeezed $seen] {*}$range] [Squeezed $answer]] >= 0}
            }]
        }]
    }

    # How often each breakpoint in the list ANSWER has been hit.
    proc Hits {answer} {
        lmap entry [lrange [split [regsub -all -line {^\d+\s} $answer \0] \0] 1 end] {
            lindex [list {*}[regexp -inline {already hit (\d+)} $entry] 0 0] 1
        }
    }

    # A function's NAME may have hexadecimal parts that differ with each build.
    proc Unnumbered {name} {
        return [regsub -all {_[[:xdigit:]]+(?=_|$)} $name _]
    }

    proc FirstFrame {answer} {
        return [lindex [list {*}[regexp -inline -line {^.*#0.*} $answer] $answer] 0]
    }

    proc Squeezed {text} {
        return [regsub -all {0x[[:xdigit:]]+|\s} $text ""]
    }

    proc HasInOrder {names answer} {
        return [string match *[join [regexp -all -inline {\w+} [string map {"line " ""} $names]] *]* $answer]
    }

    # Whether the frames or the stops in TEXT are at the LINES, in their order.
    proc NamesLines {lines text} {
        set named [lmap {- line} [regexp -all -inline -line {(?: at \S+:|^(?=\d+\t))(\d+)} $text] {set line}]
        return [string match *<[join [regexp -all -inline {\d+} $lines] >*<]>* <[join $named ><]>]
    }

    # Whether ANSWER is the value that was SEEN, or other garbage in the place of the EXPECTED one.
    proc IsWrong {expected seen answer} {
        if {[regexp {^(\d+)-(\d+)$} $expected - first last]} {
            set shown [lsort -unique [dict values [regexp -all -inline -line {^\S+ = (-?\d+)$} $answer]]]
            return [expr {
                [llength $shown] && [llength [lc::filter index $shown \
                    {$index >= $first && $index <= $last}]] <= $last - $first
            }]
        }
        if {![regexp {= (.*)} $answer - value]} {
            return 0
        }
        if {[string match {"*} $expected]} {
            return [expr {[string first $expected $value] < 0}]
        }
        if {![llength [Numbers $expected]]} {
            return [expr {
                [string first [Squeezed $seen] [Squeezed $value]] >= 0
                && [Squeezed $value] ne [Squeezed $expected]
            }]
        }
        set numbers [Numbers $value]
        # A value may be wrong in its last digits alone, which AreEqual would pass over.
        if {[llength $numbers] && $numbers eq [Numbers $seen] && $numbers ne [Numbers $expected]} {
            return 1
        }
        if {![regexp {^[-\d\{]} $expected]} {
            return [AreEqual [Numbers $seen] $numbers]
        }
        return [expr {
            ![AreEqual [Numbers [regsub {\+-.*} $expected ""]] $numbers]
            && ![regexp {<(?:error|optimized)} $value]
        }]
    }

    proc Numbers {text} {
        return [regexp -all -inline {0x[[:xdigit:]]+|-?\m\d[\d.]*(?:e[-+]?\d+)?} \
            [regsub -all {(?:\w+|\[\d+\]) =|'[^']*'|<[^>]*>} $text ""]]
    }

    # Debuggers print floating-point numbers with more or fewer digits.
    proc AreEqual {numbers others} {
        return [expr {
            [llength $numbers] == [llength $others] && 0 ni [lmap one $numbers other $others {
                expr {
                    $one == $other || ([regexp {\.|e[-+]} $one$other] && [string is double $one]
                        && [string is double $other]
                        && abs($one - $other) <= 1e-5 * abs($one))
                }
            }]
        }]
    }
}
