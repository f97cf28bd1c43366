# A sighting is one wrong read of a failure: its kind, expected and seen, the `thread` and its `names`, whether it
# only `follows` from another failure, and perhaps the `location` that the debugger read.  Defect records
# and comparisons of runs look at all of them.

namespace eval lc::judge {
    proc sightings {failure} {
        return [lc::get $failure sightings [list [dict filter $failure key kind expected seen follows]]]
    }

    # TEXT on one line, and without the addresses in it, which differ from run to run.
    proc steady {text} {
        return [regsub -all {0x[[:xdigit:]]{9,}} [regsub -all {\s+} [string trim $text] " "] 0x*]
    }

    # TEXT without its names and numbers.
    proc form {text} {
        set form [regsub -all {"[^"]*"} [steady $text] {"..."}]
        set form [regsub -all {0x[[:xdigit:]*]+|-?\m\d[\d.e+-]*} $form N]
        return [regsub {^\(.*&\) @N: .*} $form "a reference's value"]
    }

    # A short sum of all that FAILURE has seen, in whatever order the threads came.
    proc digest {failure} {
        set pairs [lmap sighting [sightings $failure] {
            lmap key {kind expected seen} {steady [lc::get $sighting $key]}
        }]
        return [format %08x [zlib crc32 [encoding convertto utf-8 [lsort -unique $pairs]]]]
    }

    # The sighting for the MISMATCH that a comparison has found in VISIT's answer to the check NAME.
    proc Sighting {name visit mismatch} {
        lassign $mismatch kind expected seen follows
        set sighting [dict create kind $kind expected $expected seen $seen names [names $visit] \
            thread [dict get $visit thread key] follows [expr {$follows ne ""}]]
        # A location explains a wrong value only if that value is really there.
        if {[dict exists $visit storage $name bytes]} {
            if {[is_stored [lindex [dict get $visit answers $name] 2] [dict get $visit storage $name bytes]]} {
                dict set sighting location [dict get $visit storage $name location]
            }
        }
        return $sighting
    }

    # Whether VALUE, a number or an aggregate of numbers of one size, is what the little-endian BYTES hold.
    proc is_stored {value bytes} {
        set leaves [Leaves $value]
        if {![llength $leaves] || ![llength $bytes] || [llength $bytes] % [llength $leaves]} {
            return 0
        }
        set size [expr {[llength $bytes] / [llength $leaves]}]
        set next 0
        foreach leaf $leaves {
            if {![IsLeafStored $leaf [lrange $bytes $next [incr next $size]-1]]} {
                return 0
            }
        }
        return 1
    }

    proc Leaves {value} {
        if {[lindex $value 0] ne "braces"} {
            return [list $value]
        }
        return [concat {*}[lmap {- member} [lindex $value 1] {Leaves $member}]]
    }

    proc IsLeafStored {leaf bytes} {
        lassign $leaf form text type
        if {$form ni {number pointer enumerator}} {
            return 0
        }
        set bits 0
        foreach byte [lreverse $bytes] {
            set bits [expr {$bits << 8 | $byte}]
        }
        if {
            $type ni {float double} && [string is entier -strict $text]
            && $text % (1 << 8 * [llength $bytes]) == $bits
        } {
            return 1
        }
        if {$type in {signed unsigned} || [llength $bytes] ni {2 4 8}} {
            return 0
        }
        if {[llength $bytes] == 2} {
            return [expr {[IsShortFloat $text $bits 10] || [IsShortFloat $text $bits 7]}]
        }
        set type [dict get {4 float 8 double} [llength $bytes]]
        binary scan [binary format c* $bytes] [dict get {float r double q} $type] real
        return [SameNumber $type $real $text $type 0]
    }

    # Whether BITS, read as a 16-bit float, are the number TEXT.  WIDTH is the size of the fraction: 10 bits in a half,
    # and 7 in a bfloat16.  Debuggers round what they print, so TEXT may be off by a quarter of the gap between floats.
    proc IsShortFloat {text bits width} {
        set highest [expr {0x7fff >> $width}]
        set exponent [expr {$bits >> $width & $highest}]
        set fraction [expr {$bits % (1 << $width)}]
        set sign [expr {$bits >> 15 ? -1 : 1}]
        if {$exponent == $highest} {
            return [SameNumber float [lindex [list [expr {$sign * Inf}] nan] [expr {$fraction > 0}]] $text float 0]
        }
        set step [expr {2.0 ** (max($exponent, 1) - $highest / 2 - $width)}]
        set real [expr {$sign * $step * ($fraction + ($exponent ? 1 << $width : 0))}]
        return [SameNumber double $real $text double [expr {$real == 0 ? 0 : $step / 4}]]
    }
}
