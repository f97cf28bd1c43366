# `reduce FILE RESULT PARTS SECONDS FAILURE`, for the command: shrinks a test that a person or an audit has written.
#
# RESULT always holds the best so far.  If the sources cannot be merged, the others lie in the folder PARTS beside it.

namespace eval lc::reduce {
    proc main {boards is_given file result parts seconds words} {
        set began [clock milliseconds]
        set state [dict create boards $boards settings [dict filter [lc::settings::given] script {name -} {
            expr {$name in $is_given && $name ni {JOBS COMMAND}}
        }]]
        judge::enter $state
        set folder [lc::process::temporary_folder]
        set results [judge::tried $state [file normalize $file] [file join $folder first]]
        set failure [Chosen $results $file $words]
        set session [lindex [lc::filter own [dict get $results sessions] \
            {[dict get $own id] eq [dict get $failure session]}] 0]
        if {![llength [dict get $session build]]} {
            lc::bad_input "the kit does not compile this program, so it cannot reduce it" [list file $file]
        }
        set state [dict merge $state [Tools $session $result] [list width [expr {
            "JOBS" in $is_given ? [lc::setting JOBS] : [lc::process::usual_width]
        }]]]
        set spot [expr {[lc::get $failure line 0] ? [list [dict get $failure file] [dict get $failure line]] : ""}]
        set drafts [draft::all_of $session $spot [expr {$spot eq "" || [dict get $failure subject] in {steps ending}}]]
        # The draft has these flags now.
        dict unset state settings COMPILER_FLAGS
        lc::settings::assign COMPILER_FLAGS ""
        lc::text::say "Reducing [Size $session] while this holds: [lc::get $failure cause [dict get $failure kind]]"
        set deadline [expr {$seconds > 0 ? $began + entier($seconds * 1000) : Inf}]
        foreach lines $drafts {
            dict set state target [Target $state $lines $failure $results $folder]
            lc::text::write_file $folder/state $state
            set search [Search new $folder/state $lines [dict get $state width] \
                [list [namespace current]::Keep $result $parts $began]]
            set passes [Passes new $search $state $folder]
            if {[set why [expr {[HasShortcut $passes $search $deadline] ? "" : [$search offer $lines]}]] eq ""} {
                break
            }
        }
        if {$why ne ""} {
            lc::bad_input "it cannot be reduced, because with its headers in place and no comments, $why" \
                [list file $file]
        }
        $search end_at $deadline
        $passes run
        return 0
    }

    # Only the draft with nothing cut may be tried after the DEADLINE, as there must be some result.
    proc HasShortcut {passes search deadline} {
        $search end_at $deadline
        try {
            return [$passes shortcut]
        } trap {LANECHECK OVER} {} {
            return 0
        } finally {
            $search end_at Inf
        }
    }

    proc Chosen {results file words} {
        foreach failure [judge::failures $results] {
            if {$words eq "" || [string first $words "[dict get $failure name] ([lc::get $failure kind])"] >= 0} {
                return $failure
            }
        }
        lc::bad_input "$file has no failure[expr {$words eq "" ? "" : " that matches \"$words\""}], so there is\
            nothing to reduce"
    }

    # The fields of a state that say how the program of SESSION is built, when its main source is named as RESULT.
    proc Tools {session result} {
        set source [dict get $session source]
        if {[lc::language::dialect $result] ne [lc::language::dialect $source]} {
            lc::bad_input "--out must name a file in the language of [file tail $source]"
        }
        lc::probe::limit_to [[lc::language::of $source] built_as]
        set board [lc::probe::board [dict get $session board]]
        return [dict create boards [list [dict get $session board]] board $board name [file tail $result] \
            toolchain [dict get $board toolchains [dict get $session compiler name]] model [dict get $session model]]
    }

    proc Size {session} {
        set files [lc::filter file [dict get $session inputs] {![lc::is_within $file $::lc::root/include]}]
        set lines [tcl::mathop::+ {*}[lmap file $files {regexp -all \n [lc::text::read_file $file]}]]
        return "[lc::text::count $lines line] in [lc::text::count [llength $files] file]"
    }

    # What each draft must keep of FAILURE, as judge.tcl describes it.  LINES are the first draft.
    proc Target {state lines failure results folder} {
        set signature [judge::signature $failure]
        set checks [join [lmap index [draft::checks $lines] {regsub {^.*? lc-} [lindex $lines $index] ""}] \n]
        set faults [expr {[dict get $signature subject] in {fault ending} || [regexp {lc-fault|LC_FAULT} $lines]}]
        set target [dict replace $signature signature $signature failures [llength [judge::failures $results]] faults \
            $faults]
        set is_number [expr {
            [dict get $signature subject] eq "value"
            && ![regexp {^["\{]} [lc::get $failure expected]]
        }]
        set is_exact [regexp -line {^value: .* == (?!0 \+- INFINITY)} $checks]
        foreach mode [Modes $state $lines $failure $is_number] {
            dict set state target [dict set target mode $mode]
            set truth [Truth new $state [file join $folder $mode]]
            set run [$truth of $lines 1]
            $truth destroy
            if {![dict exists $run complaint]} {
                break
            }
        }
        judge::require_sound $target $run
        set is_told [expr {
            [lc::get $failure witnessed 0]
            || ($mode in {sample value} && ($is_exact || ![regexp {!=} $checks]))
        }]
        set named [expr {
            [dict get $signature subject] eq "fault" ? [lindex $lines [draft::here $lines]+1]
            : $is_told || [dict get $signature subject] in {stops breakpoint masks session} ? ""
            : [regsub -all -line {^(?:sample|mark):.*|^\w+:} $checks ""]
        }]
        # On a GPU, the drafts that are tried at once wait for each other.
        set target [dict replace $target {*}[dict filter $run key truth status warnings] names [cuts::words $named] \
            seconds [expr {([dict get $state board lanes] ? 12 : 2) + entier(5 * [dict get $run seconds])}] \
            follows [expr {$mode eq "sample" && $is_exact && [regexp -all -line ^value: $checks] == 1}]]
        return [dict replace $target frozen [judge::frozen $lines [dict replace $state target $target]]]
    }

    # The modes of a probe for FAILURE, the best first.  A witness needs none.
    proc Modes {state lines failure is_number} {
        if {
            [draft::here $lines] < 0 || [lc::get $failure witnessed 0]
            || [lc::get $failure subject] in {fault ending}
        } {
            return none
        }
        set is_sampled [expr {[judge::sample $lines] ne "" && [lc::language::is_c [dict get $state name]]}]
        return [concat [expr {!$is_number ? {} : $is_sampled ? "sample" : "value"}] count none]
    }

    proc Keep {result parts began lines} {
        variable said
        file delete -force [file join [file dirname $result] $parts]
        draft::write $lines $result $parts
        set seconds [expr {([clock milliseconds] - $began) / 1000}]
        if {![info exists said] || $seconds >= $said + 10} {
            set said $seconds
            lc::text::say "[llength $lines] lines after $seconds s"
        }
    }
}
