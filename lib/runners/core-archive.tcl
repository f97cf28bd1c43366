# The stored cores of one debug block: a core for each stop, the program's output, and an index.

namespace eval lc::cores {
    variable format 1

    proc archive {session} {
        set folder [lc::setting CORES_DIR]
        if {$folder eq ""} {
            set folder [file join $::lc::root testsuite cores]
        }
        set name [join [concat [list [$session spec name]] [regexp -all -inline {\w+} [$session options -name]]] -]
        return [file join $folder [string map {/ -} $name].tar.xz]
    }

    # Nothing if PATH is a whole ELF file.  Its section headers come last.
    proc failure {path} {
        if {![file exists $path]} {
            return [lc::judge::failure "wrong core" "a core" "no core"]
        }
        set channel [open $path rb]
        set is_read [expr {[binary scan [read $channel 64][close $channel] @40w@58susu start size count] == 3}]
        if {!$is_read || [file size $path] < $start + $size * $count} {
            return [lc::judge::failure "wrong core" "a whole core" "a core that is cut short"]
        }
    }

    # A digest of the sources without their comments, so that a changed directive needs no new core.
    proc code_digest {session} {
        set lines {}
        set own [list [$session spec source] {*}[$session spec sources]]
        foreach parsed [lc::filter parsed [dict values [$session sources files]] {[dict get $parsed path] in $own}] {
            foreach text [dict get $parsed scanned text] code [dict get $parsed scanned code] {
                set first [expr {[string length $code] - [string length [string trimleft $code]]}]
                lappend lines [string range $text $first [string length [string trimright $code]]-1]
            }
        }
        return [zlib crc32 [encoding convertto utf-8 [string trimright [join $lines \n]]]]
    }

    # What the index calls each of LINES.
    proc line_names {session lines} {
        lmap spot [dict keys $lines] {$session debugger location $spot}
    }

    proc Shell {script args} {
        set answer [lc::process::run [list sh -ec $script sh {*}$args] -ms 600000]
        if {[dict get $answer status] ne "0"} {
            lc::cannot_test "cannot handle the cores: [string trim [dict get $answer output]]"
        }
    }

    # A core names the folders in which it was built.  They are overwritten, at the same length.
    # Nearly all of it is zeros, which are left out as holes.
    proc tidy {session path} {
        set channel [open $path r+b]
        set bytes [read $channel]
        set builds [file normalize [lc::setting BUILD_DIR]]
        foreach folder [list $::lc::root [file dirname [$session spec source]] $builds] {
            set name [encoding convertto utf-8 $folder]
            set at -1
            while {[set at [string first $name $bytes $at+1]] >= 0} {
                seek $channel $at
                puts -nonewline $channel [string repeat / [string length $name]]
            }
        }
        close $channel
        Shell {cp --sparse=always "$1" "$1.sparse"; mv "$1.sparse" "$1"} $path
    }

    proc pack {session folder index} {
        variable format
        lc::text::write_file [file join $folder index] [dict replace $index format $format]
        file mkdir [file dirname [archive $session]]
        Shell {
            tar -c --sparse --sort=name --numeric-owner --owner=0 --group=0 --mtime=@0 \
                -C "$1" -f "$1.tar" .
            xz "$1.tar"
            mv "$1.tar.xz" "$2"
        } $folder [archive $session]
        file delete -force $folder
    }

    # Unpacks the block's cores into FOLDER, and returns the index.
    proc unpack {session folder} {
        variable format
        set again "record it on a GPU with \"make record-cores\""
        set name [file tail [$session spec source]]
        if {![file exists [archive $session]]} {
            lc::cannot_test "there is no core of $name: $again"
        }
        Shell {mkdir -p "$1"; tar -xJf "$2" -C "$1"} $folder [archive $session]
        set index [lc::text::read_file [file join $folder index]]
        if {[dict get $index format] != $format} {
            lc::cannot_test "the cores of $name have format [dict get $index format], not $format"
        }
        if {[dict get $index digest] ne [code_digest $session]} {
            lc::cannot_test "the cores of $name are stale against its source: $again"
        }
        return $index
    }
}
