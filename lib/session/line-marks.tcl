# Lets the rest of the kit name lines as they are written, where `#line` marks make a debugger show them otherwise.
# truth/line-marks.tcl describes the map.

lc::need session/session.tcl

oo::define lc::Session {
    # Tells the debugger of the program's files.
    method know_files {} {
        my debugger know_files [my build inputs]
    }

    # From now on, follows the marks in those of the program's files that have any.
    method follow_line_marks {} {
        set marked [lc::process::run [list grep -lIE {^\s*#\s*(line\s|[0-9])} -- /dev/null {*}[my build inputs]]]
        set files {}
        foreach path [lc::filter path [split [dict get $marked output] \n] {$path in [my build inputs]}] {
            if {[lc::language::dialect $path] ne "python"} {
                dict set files $path [list [set scanned [my Scanned $path]] [my LineMarks $path $scanned]]
            }
        }
        if {![dict size $files]} {
            return
        }
        # A mark may name another of the program's files, whose own lines then count too.
        foreach path [dict get [lc::line_marks::map $files [file dirname [my spec source]]] files] {
            if {![dict exists $files $path] && $path in [my build inputs]} {
                dict set files $path [list [my Scanned $path] {}]
            }
        }
        oo::objdefine [self] mixin {*}[lsort -unique [list {*}[info object mixins [self]] ::lc::MarkedSession]]
        my use_line_marks $files
    }

    method Scanned {path} {
        set otherwise [[lc::language::of [my spec source] c] included_language]
        return [lc::language::scan_file [lc::language::of $path $otherwise] $path]
    }

    method LineMarks {path scanned} {
        set marks [lc::line_marks::find $scanned]
        set texts [dict get $scanned text]
        set is_built [expr {[llength [my build command]] && $path in [list [my spec source] {*}[my spec sources]]}]
        # The probes take up lines, so they would change what such a mark says.
        set counts_lines [expr {[lsearch -regexp $texts {^\s*#\s*line.*__LINE__}] >= 0}]
        if {"" ni [dict values $marks] || !$is_built || $counts_lines} {
            return $marks
        }
        set copy [file join [my folder] [file tail $path]]
        lc::text::write_file $copy [lc::line_marks::with_probes $path $texts $marks]
        set spec [dict replace [my spec] flags [list {*}[my spec flags] -I[file dirname $path]]]
        set answer [lc::build::preprocess [my board] [my toolchain] $spec $copy]
        file delete $copy
        return [expr {[dict get $answer status] eq "0" ? [lc::line_marks::probed [dict get $answer output]] : $marks}]
    }

    # The spot that a debugger shows for SPOT.
    method shown {spot} {
        return $spot
    }

    # Why no debugger can tell a stop at SPOT from one elsewhere, if none can.
    method obstacle_at {spot} {}

    # An empty lc::witness::Record for the program's rows.
    method new_record {{more_files {}} {written {}}} {
        return [lc::witness::Record new [concat [dict keys [my sources files]] $more_files] \
            [file dirname [my spec source]] $written]
    }
}

# Mixed into the session of a program with marks.
oo::class create lc::MarkedSession {
    # `placed` has the written spot of each breakpoint.
    variable marked map placed

    method use_line_marks {files} {
        set marked $files
        set map [lc::line_marks::map $files [file dirname [my spec source]]]
        dict for {path parsed} [my sources files] {
            set witnesses [dict get $parsed witnesses]
            foreach line [concat [dict keys [dict get $parsed lines]] [dict values [dict get $parsed marks]] \
                [lc::pluck first $witnesses]] {
                my shown [list $path $line]
            }
            foreach macro [expr {[dict exists $files $path] ? {LC_WALK LC_RESULT} : {}}] {
                dict for {line -} [[dict get $parsed language] macro_uses [dict get $parsed scanned] $macro] {
                    lc::bad_input "$macro does not work in a file with #line marks" [list file $path line $line]
                }
            }
        }
    }

    method know_files {} {
        my debugger know_files [concat [my build inputs] [dict get $map files]]
    }

    method obstacle_at {spot} {
        return [lc::line_marks::obstacle $map $marked $spot]
    }

    method shown {spot} {
        if {[set obstacle [my obstacle_at $spot]] ne ""} {
            lc::bad_input $obstacle [list file [lindex $spot 0] line [lindex $spot 1]]
        }
        return [lc::get [dict get $map shown] $spot $spot]
    }

    method new_record {} {
        return [next [dict get $map files] [dict get $map written]]
    }

    method debugger {operation args} {
        lassign $args first
        switch -- $operation {
            location {return [next location [my shown $first]]}
            replay {return [next replay [lmap action $first {my ShownAction $action}]]}
            insert_breakpoint {return [my InsertBreakpoint {*}$args]}
            line_entry {return [expr {[dict size [set entry [next line_entry $first]]] ? [my Written $entry] : {}}]}
        }
        set result [next $operation {*}$args]
        if {$operation eq "lines_of"} {
            return [my WrittenLines $first $result]
        }
        return [lc::frames::map $operation $result [list [namespace which my] Written]]
    }

    method InsertBreakpoint {target args} {
        lassign $target type spot
        set number [[my adapter] insert_breakpoint [expr {$type eq "line" ? [list line [my shown $spot]] : $target}] \
            {*}$args]
        dict set placed $number $spot
        return $number
    }

    # Only the breakpoint's own line matters to those who ask, so any other becomes line 0.
    method WrittenLines {number lines} {
        set spot [dict get $placed $number]
        lmap line $lines {expr {$line eq [lindex [my shown $spot] 1] ? [lindex $spot 1] : 0}}
    }

    method ShownAction {action} {
        if {[lindex $action 0] in {reach line}} {
            lset action 1 [my shown [lindex $action 1]]
        }
        return $action
    }

    # FRAME at the line that is written, with the debugger's own number as `shown_line`.  An adapter may hand
    # back a frame that has been through here.
    method Written {frame} {
        if {[dict exists $frame shown_line]} {
            return $frame
        }
        foreach file [lc::filter file [dict get $map files] {[lc::spot::is_in_file $frame $file]}] {
            set shown [list $file [dict get $frame line]]
            # What no line of a marked file is shown as must not pass for the line that is written there.
            if {![dict exists $map written $shown]} {
                return [expr {[dict exists $marked $file] ? [dict replace $frame source ""] : $frame}]
            }
            lassign [lindex [dict get $map written $shown] 0] path line
            return [dict replace $frame file $path source $path line $line shown_line [lindex $shown 1]]
        }
        return $frame
    }
}
