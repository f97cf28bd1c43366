# Makes copies of the user's files with text inserted.  Line numbers and all other bytes stay the same.

namespace eval lc::audit::copies {
    # The deepest folder that holds all of FILES.
    proc common_folder {files} {
        set common [file split [file dirname [lindex $files 0]]]
        foreach file $files {
            while {[lrange [file split $file] 0 [llength $common]-1] ne $common} {
                set common [lrange $common 0 end-1]
            }
        }
        return [file join {*}$common]
    }

    # The path that PATH has when the folder BASE is copied to FOLDER, or nothing if PATH is outside BASE.
    proc place {base folder path} {
        set parts [file split $path]
        set depth [llength [file split $base]]
        if {[lrange $parts 0 $depth-1] eq [file split $base]} {
            return [file join $folder {*}[lrange $parts $depth end]]
        }
    }

    # Copies FILES from BASE to FOLDER, and returns a dictionary from each original to its copy.  INSERTIONS has a list
    # of {offset text} pairs for each file.  Texts with the same offset keep their order.
    proc make {files base folder insertions} {
        set copies {}
        foreach file $files {
            set bytes [read_bytes $file]
            set copy ""
            set done 0
            foreach insertion [lsort -integer -index 0 [lc::get $insertions $file]] {
                lassign $insertion offset text
                append copy [string range $bytes $done $offset-1] [encoding convertto utf-8 $text]
                set done $offset
            }
            dict set copies $file [place $base $folder $file]
            write_bytes [dict get $copies $file] $copy[string range $bytes $done end]
        }
        return $copies
    }

    # Makes the copy of / in MIRROR whole, by links to all that has not been copied.  FOLDERS and those above them are
    # real folders there, so a relative path leads from them to the copies.
    proc link_rest {mirror folders} {
        foreach folder [lmap folder [lsort -unique $folders] {lc::real_path $folder}] {
            file mkdir $mirror$folder
            for {} {![info exists real($folder)]} {set folder [file dirname $folder]} {
                set real($folder) 1
            }
        }
        foreach folder [array names real] {
            # A folder on the way may be closed to the user, and a link may lead nowhere.
            if {[catch {glob -directory $folder * .*} paths]} {
                continue
            }
            foreach path [lc::filter path $paths {![file exists $mirror$path]}] {
                catch {
                    set target [expr {[file type $path] eq "link" ? [lc::real_path $path] : $path}]
                    file link -symbolic $mirror$path [expr {[file exists $mirror$target] ? "$mirror$target" : $target}]
                }
            }
        }
    }

    proc read_bytes {path} {
        set channel [open $path rb]
        return [read $channel][close $channel]
    }

    proc write_bytes {path bytes} {
        file mkdir [file dirname $path]
        set channel [open $path wb]
        puts -nonewline $channel $bytes
        close $channel
    }
}
