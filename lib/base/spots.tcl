# A spot is a source file and a line in it.  This file relates spots to a debugger's frames.

namespace eval lc::spot {
    proc is_in_file {frame file} {
        return [string equal [file tail [dict get $frame file]] [file tail $file]]
    }

    proc is_at {frame spot} {
        return [expr {[dict get $frame line] eq [lindex $spot 1] && [is_in_file $frame [lindex $spot 0]]}]
    }

    proc show_frame {frame} {
        if {[dict get $frame line] eq ""} {
            return "no line, in [dict get $frame function]"
        }
        return "[file tail [dict get $frame file]]:[dict get $frame line]"
    }
}
