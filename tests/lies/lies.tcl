# The lies.  Each overrides one answer of an honest debugger, and knows no syntax.

namespace eval lies {
    # By name: what the lie is, and a pattern that a transcript has wherever it can be told.
    variable table {}

    proc define {name description occasion methods} {
        variable table
        dict set table $name [dict create description $description occasion $occasion]
        oo::class create [namespace current]::$name "superclass ::lies::none\n$methods"
    }

    proc names {} {
        variable table
        return [dict keys $table]
    }

    # TEXT with each match of PATTERN replaced by COMMAND's result for the pattern's groups.
    proc replace_each {pattern text command} {
        set groups [lindex [regexp -about $pattern] 0]
        set spans [regexp -all -inline -indices -line -- $pattern $text]
        for {set at [expr {[llength $spans] - $groups - 1}]} {$at >= 0} {incr at [expr {-$groups - 1}]} {
            set parts [lmap span [lrange $spans $at+1 $at+$groups] {string range $text {*}$span}]
            set text [string replace $text {*}[lindex $spans $at] [{*}$command {*}$parts]]
        }
        return $text
    }

    # A decimal number in a printed value, and not a part of a name, an address or an escape.
    variable number {(^|[\s\{])(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)(?![\w.])}

    variable masks {active_lanes_mask|InfoCudaLanesRow|info cuda (?:warps|lanes)}
    variable switches {cuda-focus-switch|cuda (?:kernel|block|thread|lane|warp|sm) [\d(]}
    variable values {evaluate-expression|-var-create|"variables"|"watch"|return-value|\m(?:print|output) }
    variable faults {CUDA_EXCEPTION|CUDA Exception}
    variable stops {breakpoint-hit|hitBreakpointIds|reakpoint [\d.]+, }
}

oo::class create lies::none {
    # The active lanes of a warp whose lanes are ALL.
    method mask {active all} {
        return $active
    }

    # WHERE has the expression, its frame, the warp and thread in focus, and the stop's number.
    method value {text where} {
        return $text
    }

    # Whether an expression that has no value gets an error.
    method admits_errors {} {
        return 1
    }

    # The error with which a read fails, or nothing.  MESSAGE is the debugger's own, if it has one.
    method failure {message} {
        return $message
    }

    # The MI command that the debugger really carries out for COMMAND.
    method deed {command} {
        return $command
    }

    # What happens in place of an answer to the MI COMMAND, if anything: exit, silence or garbage, and any last words.
    method mishap {command} {}

    # The value of an element that an empty array is said to have, if any.
    method made_up_element {} {}

    method exit_status {number} {
        return $number
    }

    method step_line {number} {
        return $number
    }

    # Whether an update of a variable object tells what has changed.
    method reports_changes {} {
        return 1
    }

    method line {number} {
        return $number
    }

    # The line of a frame in a listed stack.
    method stack_line {number} {
        return $number
    }

    # The line of a stop that is put before a step's true one, on line NUMBER of FILE, if there is one.
    method stop_before {file number} {}

    method shows_frame {level} {
        return 1
    }

    # How often the session's first breakpoint hit is reported.
    method first_hit_reports {} {
        return 1
    }

    # Whether a fault stops the program, or it is said to have exited.
    method reports_faults {} {
        return 1
    }

    # What is said of a GPU's fault.  PART is its kind, which is illegal or misaligned, or its kernel, block or thread.
    method of_fault {part truth} {
        return $truth
    }

    method shows_inlined_calls {} {
        return 1
    }

    # The line of a call that has led to a fault.
    method call_line {number} {
        return $number
    }

    # ORDER is focus or write.
    method obeys {order} {
        return 1
    }
}

lies::define all-lanes-active "divergent lanes are shown as active" $lies::masks {
    method mask {active all} {
        return $all
    }
}

lies::define shifted-mask "the active mask is one lane too high" $lies::masks {
    method mask {active all} {
        return [expr {$active << 1 & $all}]
    }
}

lies::define inverted-mask "active and divergent lanes change places" $lies::masks {
    method mask {active all} {
        return [expr {$all & ~$active}]
    }
}

lies::define dropped-lane "each warp's last active lane is not active" $lies::masks {
    method mask {active all} {
        return [expr {$active & ~(1 << [string length [format %llb $active]] - 1)}]
    }
}

lies::define first-lane-value "every lane has the value of the first lane read in its warp" $lies::switches {
    variable first

    method value {text where} {
        set key [dict remove $where thread]
        if {![info exists first($key)]} {
            set first($key) $text
        }
        return $first($key)
    }
}

lies::define stale-value "a value is the one from the thread's previous read" $lies::values {
    variable previous journal

    # Each core gets a debugger of its own, so the values are kept in the session's folder.
    method value {text where} {
        if {![info exists journal]} {
            set journal [open stale-values a+]
            fconfigure $journal -buffering line
            seek $journal 0
            set previous [read $journal]
        }
        set key [dict filter $where key expression frame thread]
        set stale [lc::get $previous $key $text]
        dict set previous $key $text
        puts $journal [list $key $text]
        return $stale
    }
}

lies::define silent-update "an update of a variable object reports no change" {changelist=\[\{} {
    method reports_changes {} {
        return 0
    }
}

lies::define flipped-bit "the lowest bit of a value's last number is flipped" $lies::values {
    method value {text where} {
        set span [lindex [regexp -all -inline -indices $::lies::number $text] end]
        if {$span eq ""} {
            return $text
        }
        return [string replace $text {*}$span [my Flipped [string range $text {*}$span]]]
    }

    # The text does not give the type, so what nine digits can name is taken for a float.
    method Flipped {number} {
        if {[string is entier $number]} {
            return [expr {$number ^ 1}]
        }
        lassign [expr {[format %.9g $number] eq $number ? {r i %.9g} : {q w %.17g}}] real bits digits
        binary scan [binary format $real $number] $bits pattern
        binary scan [binary format $bits [expr {$pattern ^ 1}]] $real flipped
        return [format $digits $flipped]
    }
}

lies::define cut-to-32-bits "a 64-bit integer loses its upper half" {[\s"\{-]\d{10}} {
    method value {text where} {
        return [lies::replace_each $::lies::number $text [list [namespace which my] Cut]]
    }

    method Cut {before number} {
        if {[string is entier $number] && ($number >= 1 << 32 || $number < -(1 << 31))} {
            set number [expr {$number & 0xffffffff}]
        }
        return $before$number
    }
}

lies::define double-as-float "a double has only a float's precision" {\.\d{10}} {
    method value {text where} {
        return [lies::replace_each $::lies::number $text [list [namespace which my] Round]]
    }

    method Round {before number} {
        if {[regexp {\.\d{10}} $number] && abs($number) < 1e38} {
            binary scan [binary format f $number] f number
            set number [format %.9g $number]
        }
        return $before$number
    }
}

lies::define unsigned-as-negative "a 64-bit number with its top bit set is negative" {[\s"\{]\d{19}} {
    method value {text where} {
        return [lies::replace_each $::lies::number $text [list [namespace which my] Wrap]]
    }

    method Wrap {before number} {
        if {[string is entier $number]} {
            set number [expr {wide($number)}]
        }
        return $before$number
    }
}

lies::define lost-sign "a negative zero loses its sign" {[\s"\{]-0[^.\w]} {
    method value {text where} {
        return [regsub -all {(^|[\s\{])-(0)(?![\w.])} $text {\1\2}]
    }
}

lies::define made-up-value "every value is 12345, also one that the debugger does not have" $lies::values {
    method value {text where} {
        return 12345
    }

    method admits_errors {} {
        return 0
    }
}

lies::define optimized-out "every value is optimized out" $lies::values {
    method value {text where} {
        return "<optimized out>"
    }
}

lies::define wrong-line "every frame and breakpoint is one line too far" {frame=|bkpt=|stackFrames| at \S+:\d} {
    method line {number} {
        return [expr {$number + 1}]
    }
}

lies::define other-arm "a step past an else also stops in it" end-stepping-range {
    method stop_before {file number} {
        set lines [split [lc::text::read_file $file] \n]
        if {[regexp {else \{\n.*;.*\n\s*\}$} [join [lrange $lines $number-4 $number-2] \n]]} {
            return [expr {$number - 2}]
        }
    }
}

lies::define dropped-frame "a backtrace lacks the caller's frame" {stack-list-frames|backtrace|"levels":256} {
    method shows_frame {level} {
        return [expr {$level != 1}]
    }
}

lies::define missed-stop "the program runs through its first breakpoint hit" $lies::stops {
    method first_hit_reports {} {
        return 0
    }
}

lies::define doubled-stop "the first breakpoint hit is reported twice" $lies::stops {
    method first_hit_reports {} {
        return 2
    }
}

lies::define ignored-focus "a focus switch is accepted and not made" $lies::switches {
    method obeys {order} {
        return [expr {$order ne "focus"}]
    }
}

lies::define ignored-write "an assignment is accepted and not made" {set var|`expression -- } {
    method obeys {order} {
        return [expr {$order ne "write"}]
    }
}

lies::define lost-fault "a program that faults is said to exit with 0" {reason="signal-received"} {
    method reports_faults {} {
        return 0
    }
}

lies::define wrong-fault "an illegal address is called a misaligned one" $lies::faults {
    method of_fault {part truth} {
        return [expr {$part eq "kind" ? "misaligned" : $truth}]
    }
}

lies::define wrong-kernel "a fault is given to another kernel" cuda-info-kernels {
    method of_fault {part truth} {
        return [expr {$part eq "kernel" ? "other_$truth" : $truth}]
    }
}

lies::define wrong-block "a fault is given to the block before" $lies::faults {
    method of_fault {part truth} {
        return [expr {$part eq "block" ? max(0, $truth - 1) : $truth}]
    }
}

lies::define wrong-warp "a fault is given to the warp before" $lies::faults {
    method of_fault {part truth} {
        return [expr {$part eq "thread" && $truth >= 32 ? $truth - 32 : $truth}]
    }
}

lies::define dropped-inlined-call "code that was inlined does not say where it was called" \
    {inline_function|inlined from} {
    method shows_inlined_calls {} {
        return 0
    }
}

lies::define moved-call "each call that leads to a fault is one line too far" $lies::faults {
    method call_line {number} {
        return [expr {$number + 1}]
    }
}
