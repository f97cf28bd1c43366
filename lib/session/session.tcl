# A session is one program under one debugger.  It is handed to those who need it.
#
# `$session FIELD ?KEY ...?` reads a field, and `$session set FIELD ?KEY ...? VALUE` writes one.

oo::class create lc::Session {
    variable fields

    constructor {args} {
        set fields [lc::options $::lc::session_fields $args]
    }

    destructor {
        my drop_debugger
        if {[my output] ne ""} {
            [my output] destroy
        }
        lc::process::release [my overlay]
    }

    method set {field args} {
        my $field
        dict set fields $field {*}$args
        return
    }
}

proc lc::declare_field {name {initial {}}} {
    dict set ::lc::session_fields $name $initial
    oo::define lc::Session method $name args [format {
        if {[llength $args]} {dict get $fields %1$s {*}$args} else {dict get $fields %1$s}
    } $name]
}

# What is run: the probed board, one of its toolchains, and the options of `debug`.
lc::declare_field board
lc::declare_field toolchain
lc::declare_field options
# The path by which the debugger is asked; see base/via.tcl.
lc::declare_field via $lc::via::default
# Whether it is a file that a user gave to `lanecheck run`, and not part of a script.
lc::declare_field is_user_file 0
# Whether the test is such a file or a user's script, and not one of the suite's.
lc::declare_field is_users 0
# Above 0, the session only repeats another, to show whether a failure is intermittent.
lc::declare_field rerun 0
# Whether a failure counts as known if a record explains it by its clues alone.
lc::declare_field trusts_clues 0
# The program: what to build (see toolchain/build.tcl), its files and marks (see truth/sources.tcl), and
# the finished build.
lc::declare_field spec
lc::declare_field sources
lc::declare_field build
# The folder for the transcript, and the lc::Output of the program in it.
lc::declare_field folder
lc::declare_field output
# The folder that takes the changes of a user's program; see toolchain/overlay.tcl.
lc::declare_field overlay
# Where the program starts, if that is not the usual place.
lc::declare_field directory
# The file that is the program's standard input, if it has one.
lc::declare_field input

# The debugger's adapter, the environment that confines it to its device, and with `-mode cli` what
# its open_terminal returned.
lc::declare_field adapter
lc::declare_field device_environment
lc::declare_field terminal
# Whether the program has been started and has not ended, and its channel if the kit started it itself.
lc::declare_field running 0
lc::declare_field outside
# Whether the debugger is reading a core, for which it needs no device.
lc::declare_field reads_core 0
# Whether the kit is waiting for it to stop.
lc::declare_field is_moving 0
# Whether it is known to start when it runs alone, and by its arguments how it then ends.
lc::declare_field has_started 0
lc::declare_field alone
# Whether the test has given the debugger a command that may change what the program does.
lc::declare_field is_steered 0

# By spot, the lines whose checks wait for the next run through the program.
lc::declare_field lines
# Whether that run has a check of how the program ends.
lc::declare_field needs_end 1
# The command that tells from a trap's stop, and from what has been observed so far, whether that run goes on.
lc::declare_field at_trap
# Where the thread in focus has been led: the spot, what checks' names call it, and the thread's
# earlier passes there.
lc::declare_field spot
lc::declare_field position
lc::declare_field hit 0
# For a bug report: the actions before the program started, and those that led to that position.
lc::declare_field setup
lc::declare_field route

oo::define lc::Session {
    # Other sessions may have had the device since the program ended.
    method take_device_back {} {
        if {![my reads_core]} {
            lc::lock::take_back
        }
    }

    method debugger {operation args} {
        if {$operation ni {close extension_errors replay while_running}} {
            my take_device_back
        }
        return [[my adapter] $operation {*}$args]
    }

    # Replaces the debugger by a new adapter, which has no process yet.
    method new_debugger {} {
        my drop_debugger
        my set adapter [lc::adapter::[my board adapter] new]
        if {[dict exists [my debugger paths] [my via]]} {
            oo::objdefine [my adapter] mixin [dict get [my debugger paths] [my via]]
        }
    }

    method drop_debugger {} {
        if {[my adapter] ne ""} {
            [my adapter] destroy
            my set adapter ""
        }
    }

    # The language of the file in which FRAME stands, or else the thread in focus, or else that of the main source.
    method language {{frame {}}} {
        set frame [dict merge [dict create file [lindex [my spot] 0]] $frame]
        dict for {file parsed} [my sources files] {
            if {[lc::spot::is_in_file $frame $file]} {
                return [dict get $parsed language]
            }
        }
        return [my sources files [my sources main] language]
    }

    # Whether the program has code that runs apart from the host's.
    method expects_device {} {
        switch -- [my toolchain device_code] {
            gpu - any {return [expr {[my board lanes] && [my spec model] ni {plain openmp}}]}
            image {return [expr {[my spec model] eq "offload"}]}
        }
        return 0
    }

    # Whether the compiler runs each of the source's threads as a whole warp.
    method thread_is_warp {} {
        return [expr {[my spec model] in [my toolchain thread_is_warp]}]
    }

    # What a judge may know of the session; see judge/line.tcl.
    method rules {} {
        return [dict create optimized [expr {[my spec level] ne ""}] allow [my options -allow] is_users [my is_users] \
            expects_device [my expects_device] evidence [my board evidence] language [my language] route {}]
    }

    # The same for the line SPOT, whose file may be in another language.
    method rules_at {spot} {
        return [dict replace [my rules] language [my language [dict create file [lindex $spot 0]]]]
    }

    method stand_at {spot} {
        my set spot $spot
        my set position [lc::sources::label [my sources] $spot]
    }

    method add_to_route {args} {
        my set route [concat [my route] $args]
    }
}
