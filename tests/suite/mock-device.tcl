# The board `mock`, whose device is a file in $folder: it is there as long as the file is.

set boards [file dirname [put [scratch]/mock.exp [string map [list @ $folder] {
    oo::class create lc::adapter::mock {
        superclass lc::adapter::gdb
        method find_device {} {
            if {![file exists @/device]} {
                lc::cannot_test "no device"
            }
            return [dict replace [next] ids [lc::text::read_file @/device]]
        }

        method device_environment {id} {
            return DEVICE=$id
        }
    }
    define_board mock {
        like host
        adapter mock
    }
}]]]
set on_mock [list BOARDS_DIR=$boards --target_board=mock LOCK_DIR=$folder]
put $folder/device one

proc lock_is_free {} {
    return [expr {![catch {exec flock -n $::folder/lanecheck-one.lock true}]}]
}
