# Uses libclang to find where an audit can stop, and which values it can compare there.
#
# A site is a statement that has a line to itself.  Besides its file, line, offset and function, it has:
#   alone       it is the body of an `if` or a loop, without braces
#   device      it looks like GPU code
#   later_arm   it lies in an `else` or a `case`
#   launches    it launches a kernel; `lambda` says that the kernel is a lambda that starts on this line
#   is_chosen   it matches the user's --only-file and --function
#   is_exact    its code is not optimized and has variables, so that its stops can be paired with passes
#   scheduled   the schedule decides which thread runs it
#   left_out    how many variables are not compared, by reason
#   values      the numbers to compare; src/audit/finder/variables.h explains their fields

namespace eval lc::audit::survey {
    variable most_sites 100000

    # Returns the `sites` by number, the `functions`, the user's `files`, and `reads`: the files that each source
    # includes.
    proc of {request units} {
        variable most_sites
        lassign {} functions reads
        set units [lc::filter unit $units {[MayHaveChosen $request $unit $units]}]
        foreach unit [lc::filter unit $units {![IsReadable $unit]}] {
            lc::audit::warn [dict get $unit source] "" "not audited: it is not C or C++"
        }
        foreach file [lc::get [dict get $request project] unseen] {
            lc::audit::warn $file "" "not audited, as the build has not made it: clean first, or build with make -B"
        }
        set units [lc::filter unit $units {[IsReadable $unit]}]
        set parsed [lc::libclang::parse [lc::api::session] $units {} {lc::audit::progress "reading the sources"}]
        foreach unit $units found $parsed {
            WarnOfErrors $unit $found
            set sides [lmap is_device {0 1} {
                list [lc::flags::debuggability $unit $is_device] [lc::flags::may_round_freely $unit $is_device]
            }]
            # The linker may take a header's function from any unit, so the one that promises least counts.
            set is_weak [expr {[lsearch -index 0 -regexp $sides {optimized|lines}] >= 0}]
            dict set reads [dict get $unit source] [lsort -unique [lmap file [lc::get $found files] {
                expr {[lc::flags::is_toolchains $file] ? [continue] : [file normalize $file]}
            }]]
            foreach function [lc::get $found functions] {
                dict set function file [file normalize [dict get $function file]]
                set key [list [dict get $function file] [dict get $function line]]
                if {
                    [lindex $key 0] in [dict get $reads [dict get $unit source]]
                    && ($is_weak || ![dict exists $functions $key])
                } {
                    dict set functions $key [Usable $request $function $unit $sides]
                }
            }
        }
        set files [lsort -unique [concat {*}[dict values $reads]]]
        RequireMatches $request [concat $files [dict keys $reads]] [dict values $functions]
        set sites {}
        set offloaded [CalledByKernels [dict values $functions]]
        foreach function [dict values $functions] {
            foreach site [dict get $function sites] {
                if {[dict exists $offloaded [ShortName $function]]} {
                    dict set site device 1
                }
                dict set site values [lmap number [dict get $site values] {lindex [dict get $function values] $number}]
                dict set sites [dict size $sites] [dict replace [Narrowed $site] file [dict get $function file] \
                    function [dict get $function name] is_chosen [IsChosen $request $function]]
            }
        }
        if {[dict size $sites] > $most_sites} {
            lc::bad_input "the program has more than $most_sites lines to audit: choose sources with --only-file"
        }
        return [dict create sites $sites functions [dict values $functions] reads $reads files $files]
    }

    # SITE with only the values that a debugger can be held to.  In optimized code, a launch starts no window.
    proc Narrowed {site} {
        lassign [dict get $site side] debuggability may_round_freely
        if {$debuggability eq "all"} {
            return [dict replace $site is_exact 1]
        }
        lassign {} values reasons
        foreach value [dict get $site values] {
            set reason [expr {
                $debuggability eq "lines" ? "only lines" : [dict get $value gap] ne "" ? [dict get $value gap]
                : $may_round_freely && [dict get $value is_real] ? "rounding" : ""
            }]
            if {$reason eq ""} {
                lappend values $value
            } else {
                dict set reasons [dict get $value variable] $reason
            }
        }
        set left_out [dict get $site left_out]
        foreach reason [dict values $reasons] {
            dict incr left_out $reason
        }
        return [dict replace $site is_exact 0 values $values left_out $left_out launches 0]
    }

    # As keys, the names that kernels may call, directly or not.  OpenMP and OpenACC need no word in such a function's
    # source to run it on the device.
    proc CalledByKernels {functions} {
        lassign {} calls reached pending
        foreach function [expr {[lc::api::session spec model] in {offload openacc} ? $functions : {}}] {
            dict lappend calls [ShortName $function] {*}[dict get $function calls]
            lappend pending {*}[dict get $function kernel_calls]
        }
        for {set index 0} {$index < [llength $pending]} {incr index} {
            if {![dict exists $reached [set name [lindex $pending $index]]]} {
                dict set reached $name 1
                lappend pending {*}[lc::get $calls $name]
            }
        }
        return $reached
    }

    proc ShortName {function} {
        return [regsub {.*::} [dict get $function name] ""]
    }

    # A mistyped pattern would leave its code out unnoticed.
    proc RequireMatches {request files functions} {
        foreach pattern [dict get $request only_files] {
            if {1 ni [lmap file $files {NamesFile $pattern $file}]} {
                lc::bad_input "--only-file \"$pattern\" matches none of the program's files"
            }
        }
        foreach pattern [dict get $request functions] {
            set alone [dict replace $request functions [list $pattern]]
            if {1 ni [lmap function $functions {IsChosen $alone $function}]} {
                lc::bad_input "--function \"$pattern\" matches no function that can be audited"
            }
        }
    }

    proc IsChosenFile {request file} {
        set patterns [dict get $request only_files]
        return [expr {![llength $patterns] || 1 in [lmap pattern $patterns {NamesFile $pattern $file}]}]
    }

    proc NamesFile {pattern file} {
        return [expr {[string match $pattern $file] || [string match */[regsub {^(?:\.\.?/)+} $pattern ""] $file]}]
    }

    proc IsChosen {request function} {
        set name [dict get $function name]
        set patterns [dict get $request functions]
        return [expr {
            [IsChosenFile $request [dict get $function file]] && (![llength $patterns]
                || 1 in [lmap pattern $patterns {string match *::$pattern ::$name}])
        }]
    }

    # Whether UNIT may contain a file that --only-file chooses.  Any unit may include a chosen header, so a unit is
    # skipped only if all the patterns end like source files.
    proc MayHaveChosen {request unit units} {
        set endings [lmap other $units {file extension [dict get $other source]}]
        return [expr {
            [IsChosenFile $request [dict get $unit source]]
            || 0 in [lmap pattern [dict get $request only_files] {expr {[file extension $pattern] in $endings}}]
        }]
    }

    proc IsReadable {unit} {
        return [expr {[lc::flags::language $unit] in {c c++ cuda hip}}]
    }

    # Errors inside a function are left to Usable.
    proc WarnOfErrors {unit found} {
        if {[dict exists $found failure]} {
            lc::audit::warn [dict get $unit source] "" "not audited: [dict get $found failure]"
        } elseif {
            [llength [dict get $found errors]]
            && 1 ni [lmap function [dict get $found functions] {dict exists $function error}]
        } {
            lassign [lindex [dict get $found errors] 0] file line message
            lc::audit::warn [file normalize $file] $line "libclang cannot parse all of this file: $message"
        }
    }

    # FUNCTION with the sites that have debug information.  Each gets its `side`, from the SIDES of UNIT's host code and
    # GPU code.
    proc Usable {request function unit sides} {
        dict set function is_chosen [set is_chosen [IsChosen $request $function]]
        if {[dict exists $function error] && $is_chosen} {
            lc::audit::warn [dict get $function file] [dict get $function error_line] "a statement of\
                [dict get $function name] is not audited, as libclang cannot parse it: [dict get $function error]"
        }
        set has_kernels [lc::api::session expects_device]
        dict set function sites [lmap site [dict get $function sites] {
            set is_device [expr {$has_kernels && [dict get $site device]}]
            set side [lindex $sides $is_device]
            # Host code that cannot be audited needs no warning if its file has GPU code that can.
            if {[lindex $side 0] eq "nothing" && [lindex $sides 1 0] eq "nothing" && $is_chosen} {
                WarnOfNoInformation $unit $is_device
            }
            if {[lindex $side 0] eq "nothing" || ([lindex $side 0] ne "all" && [dict get $site lambda])} {
                continue
            }
            dict replace $site side $side
        }]
        return $function
    }

    proc WarnOfNoInformation {unit is_device} {
        set reason "it has no debug information: build it with -g"
        if {$is_device && [lc::flags::family $unit] eq "nvcc"} {
            set reason "its GPU code has no debug information: build it with -G or -lineinfo"
        }
        lc::audit::warn [dict get $unit source] "" "not audited: $reason"
    }
}
