# The adapter for GDB, and the base of every other; its name makes it load first.
# docs/adding-a-debugger.md describes the interface and the stop, group and thread dictionaries.

oo::class create lc::adapter::gdb {
    variable mi program locations lwps images

    destructor {
        if {[info exists mi]} {
            $mi destroy
        }
    }

    # Before any session.

    # The name and version in the output of --version, or nothing if it is another debugger's.
    method identify {banner} {
        if {[regexp -line {^NVIDIA .*(cuda-gdb) (\d[\d.]*)} $banner - name version]
            || [regexp -line {^GNU (gdb) (?:\(.*\) )?\D*(\d+(?:\.\d+)*)} $banner - name version]} {
            return [dict create name $name version $version]
        }
        return {}
    }

    # The device's name, driver, arch and width, and the ids to lock.  Calls lc::cannot_test if
    # there is none.
    method find_device {} {
        return [dict create name CPU driver $::tcl_platform(osVersion) \
            arch $::tcl_platform(machine) width 0 ids {}]
    }

    # The environment that confines a process to the device ID.
    method device_environment {id} {
        return {}
    }

    method has_lanes {} {
        return 0
    }

    # What every session starts with, over MI and on the command line.
    method startup_commands {} {
        return {
            "set confirm off" "set pagination off" "set width 0" "set breakpoint pending on"
            "set print elements unlimited" "set print repeats unlimited"
            "set print thread-events off" "set max-value-size 16777216"
        }
    }

    method mi_command {command} {
        return [list {*}$command --interpreter=mi3]
    }

    # The session.

    method open {command directory} {
        lassign {} program locations lwps images
        set mi [lc::MiConnection new [my mi_command $command] $directory [list [namespace which my] Notice]]
        $mi batch [list "-gdb-set mi-async on" \
            {*}[lmap line [my startup_commands] {lc::mi::console $line}]]
    }

    # The program writes to the file OUTPUT, so nothing that it prints can pass for MI.
    method load {path arguments environment output} {
        set program $path
        my must "-file-exec-and-symbols [lc::mi::quote $path]"
        my console "set args [lc::text::shell_line $arguments] </dev/null\
            >[lc::text::shell_line [list $output]] 2>&1"
        foreach assignment $environment {
            my console "set environment $assignment"
        }
    }

    method connection {} {
        return $mi
    }

    # The results of an MI command without which the session cannot go on.
    method must {command} {
        return [dict get [my Accepted $command] results]
    }

    method console {command} {
        return [dict get [my Accepted [lc::mi::console $command]] console]
    }

    method Accepted {command} {
        lassign [$mi batch [list $command]] reply
        if {[dict get $reply class] eq "error"} {
            lc::abort refused "the debugger refused $command: [dict get $reply results msg]"
        }
        return $reply
    }

    # Breakpoints.

    # OPTIONS are -break-insert's, such as -t.  Returns the breakpoint's number.
    method break_at {file line {options {}}} {
        set breakpoint [dict get [my must [join [list -break-insert -f {*}$options \
            --source [lc::mi::quote [file tail $file]] --line $line]]] bkpt]
        set number [dict get $breakpoint number]
        dict set locations $number [dict create lines {} unread {}]
        my Locate $number $breakpoint
        return $number
    }

    method delete_breakpoints {numbers} {
        if {[llength $numbers]} {
            my must "-break-delete [join $numbers]"
            set locations [dict remove $locations {*}$numbers]
        }
    }

    # Every line on which breakpoint NUMBER has had an enabled location.
    method lines_of {number} {
        my ReadNotices $number
        return [dict keys [dict get $locations $number lines]]
    }

    # The breakpoints' numbers by address, as they stand now.
    method breakpoints_by_address {} {
        set numbers {}
        foreach number [dict keys $locations] {
            my ReadNotices $number
            foreach address [dict get $locations $number addresses] {
                dict lappend numbers $address $number
            }
        }
        return $numbers
    }

    # Every hit brings a notification, so they are parsed only when somebody asks.
    method Notice {class results} {
        if {$class eq "breakpoint-modified"} {
            set number [string range $results 14 [string first \" $results 14]-1]
            if {[dict exists $locations $number]} {
                set notice [string range $results 0 [string last {,times="} $results]-1]
                dict unset locations $number unread $notice
                dict set locations $number unread $notice $results
            }
        }
    }

    method ReadNotices {number} {
        foreach results [dict values [dict get $locations $number unread]] {
            my Locate $number [dict get [lc::mi::parse $results] bkpt]
        }
        dict set locations $number unread {}
    }

    method CanStopAt {location} {
        return [expr {[lc::get $location enabled] eq "y"}]
    }

    method Locate {number breakpoint} {
        set addresses {}
        foreach location [lc::get $breakpoint locations [list $breakpoint]] {
            set address [lc::get $location addr]
            if {[my CanStopAt $location] && [string is entier -strict $address]} {
                lappend addresses [expr {entier($address)}]
                dict set locations $number lines [lc::get $location line] 1
            }
        }
        dict set locations $number addresses $addresses
    }

    # Running.  Each of these returns a stop.

    method start {} {
        return [my execute -exec-run]
    }

    method resume {} {
        return [my execute -exec-continue]
    }

    # HOW is step, next, finish, stepi, nexti or until; only until takes a LOCATION.
    method step {how {location ""}} {
        set command -exec-[lc::get {stepi step-instruction nexti next-instruction} $how $how]
        if {$location ne ""} {
            append command " " [lc::mi::quote $location]
        }
        return [my execute $command]
    }

    # A step that may hand the focus to other lanes of the warp, where keeping it would cost too much.
    # If it may, the stop has the commands that make a debugger step so under "stepping".
    method step_warp {how} {
        return [my step $how]
    }

    method execute {command} {
        $mi forget_stops
        my must $command
        return [my await_stop]
    }

    method await_stop {} {
        return [my Stop [$mi await_stop]]
    }

    method Stop {record} {
        set stop [dict create record $record frame [my frame_of [lc::get $record frame]]]
        switch -- [lc::get $record reason] {
            breakpoint-hit {
                dict set stop reason breakpoint
                dict set stop breakpoint [dict get $record bkptno]
            }
            exited-normally - exited {
                dict set stop reason exit
                dict set stop status [scan [lc::get $record exit-code 0] %o]
            }
            exited-signalled - signal-received {
                set signal [dict get $record signal-name]
                dict set stop reason signal
                dict set stop signal $signal
                dict set stop fault [lc::get [my faults] $signal]
            }
            default {
                dict set stop reason step
            }
        }
        return $stop
    }

    # The portable names of signals.
    method faults {} {
        return {
            SIGSEGV illegal-address SIGBUS misaligned-address SIGABRT assert
            SIGTRAP trap SIGILL trap SIGINT interrupt
        }
    }

    # Where the fault of STOP happened: frames, innermost first.
    method fault_frames {stop} {
        return [my stack_of [my must -stack-list-frames]]
    }

    # Threads and lanes.

    # The groups of threads that newly stand at a breakpoint at STOP.
    method arrivals {stop} {
        return [list [dict replace [my host_group [dict get $stop record thread-id]] \
            breakpoints [dict get $stop breakpoint] frame [dict get $stop frame]]]
    }

    # The thread in focus, under "focus", and the lanes that stand with it, as a group.
    method focused_group {} {
        set group [my host_group [dict get [my must -thread-list-ids] current-thread-id]]
        return [dict replace $group frame [my frame] focus [lindex [dict get $group threads] 0]]
    }

    method host_group {id} {
        if {![dict exists $lwps $id]} {
            set target [dict get [lindex [dict get [my must "-thread-info $id"] threads] 0] target-id]
            regexp {(?:LWP|process) (\d+)} $target - target
            dict set lwps $id $target
        }
        set thread [dict create key [list host [dict get $lwps $id]] names {} select {}]
        return [dict create gpu 0 threads [list $thread]]
    }

    # The linear number of INDEX within EXTENT; both are lists of x, y and z.
    method Flat {index extent} {
        lassign $index x y z
        return [expr {$x + [lindex $extent 0] * ($y + [lindex $extent 1] * $z)}]
    }

    # Thread numbers and load addresses are good for one run only.
    method forget_run {} {
        lassign {} lwps images
    }

    # The state of every lane of the warp in focus, by lane: active, inactive or absent.
    method lane_states {} {
        lc::skip "this debugger has no lanes"
    }

    # Whether PC lies outside the program's own file, as code offloaded to the CPU does.
    method in_offload_image {pc} {
        if {![dict exists $images $pc]} {
            set answer [string trim [my console "info symbol $pc"]]
            dict set images $pc [expr {[regexp { in section \S+ of (.*)$} $answer - file]
                && [file tail $file] ne [file tail $program]}]
        }
        return [dict get $images $pc]
    }

    # Frames.

    method frame {} {
        return [my frame_of [dict get [my must -stack-info-frame] frame]]
    }

    method frame_of {frame} {
        set frame [dict merge {func "" file "" line "" addr ""} $frame]
        return [dict create function [dict get $frame func] file [dict get $frame file] \
            line [dict get $frame line] pc [dict get $frame addr]]
    }

    method stack_of {results} {
        lmap frame [lc::mi::rows [dict get $results stack]] {my frame_of $frame}
    }

    # Plain commands for a bug report.

    # Commands that stop where THREAD makes its pass HIT over LOCATION, the line's stop NUMBER.
    method replay_stop {location thread hit number} {
        return [list "break $location" {*}[expr {$number ? [list "ignore \$bpnum $number"] : {}}] run]
    }

    # Commands that put THREAD in focus.
    method replay_focus {thread} {
        return {}
    }

    method replay_lanes {} {
        return {"info threads"}
    }
}
