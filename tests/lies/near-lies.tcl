# Lies that resemble a recorded defect, for tests/records/lies.test.  The matrix does not tell them.

# A value keeps its form, so that a pattern with a star gets its chance to excuse it.
oo::class create lies::nearby-value {
    superclass lies::none

    method value {text where} {
        # A debugger's own variables tell the kit how the program has ended.
        if {[string match *$* [dict get $where expression]]} {
            return $text
        }
        if {[regexp -indices $::lies::number $text - - span]} {
            set number [string range $text {*}$span]
            return [string replace $text {*}$span [expr {$number + 1001}]]
        }
        if {[regsub {"\w} $text {"z} text] || [regsub {Cannot access|Unknown storage} $text {Cannot find} text]} {
            return $text
        }
        return 1001
    }

    method made_up_element {} {
        return 1001
    }
}

oo::class create lies::other-error {
    superclass lies::none

    method failure {message} {
        return [expr {$message eq "" ? "" : "Input/output error"}]
    }

    method value {text where} {
        return [regsub {(<error[^:]*: )[^>]*} $text {\1Input/output error}]
    }
}

# The message has the words of both GDB and LLDB.
oo::class create lies::no-symbol {
    superclass lies::none

    method failure {message} {
        return {No symbol "it" in current context. (use of undeclared identifier)}
    }
}

oo::class create lies::step-too-far {
    superclass lies::none

    method step_line {number} {
        return [expr {$number + 1}]
    }
}

oo::class create lies::earlier-position {
    superclass lies::none

    method stack_line {number} {
        return [expr {$number - 1}]
    }
}

oo::class create lies::other-garbage {
    superclass lies::none

    method mishap {command} {
        if {[string match -cuda-focus-query* $command]} {
            return garbage
        }
    }
}

oo::class create lies::other-crash {
    superclass lies::none

    method mishap {command} {
        if {[string match -data-evaluate-expression* $command]} {
            return [list exit "internal-error: const_val: Assertion `m_kind == PROP_LOCEXPR' failed."]
        }
    }
}

oo::class create lies::silent-read {
    superclass lies::none

    method mishap {command} {
        if {[string match -data-evaluate-expression* $command]} {
            return silence
        }
    }
}

# These two have the very symptom of an intermittent defect, but in every run.
oo::class create lies::lost-thread {
    superclass lies::none

    method mishap {command} {
        if {[string match -exec-continue* $command]} {
            return [list silence "Couldn't get registers: No such process."]
        }
    }
}

oo::class create lies::lost-status {
    superclass lies::none

    method exit_status {number} {
        return -1
    }
}

# It lies only about the expressions that match the regular expression LIE_ABOUT, for tests/scorecard/lies.test.
oo::class create lies::chosen-value {
    superclass lies::nearby-value

    method value {text where} {
        return [expr {[regexp -- $::env(LIE_ABOUT) [string trim [dict get $where expression] \"]] \
            ? [next $text $where] : $text}]
    }
}

oo::class create lies::chosen-register {
    superclass lies::flipped-bit

    method value {text where} {
        return [expr {[string match {*$R*} [dict get $where expression]] ? [next $text $where] : $text}]
    }
}

oo::class create lies::kept-temporary {
    superclass lies::none

    method deed {command} {
        return [regsub {^(-break-insert.*) -t } $command {\1 }]
    }
}

oo::class create lies::fatal-detach {
    superclass lies::none

    method deed {command} {
        return [expr {$command eq "-target-detach" ? [lc::mi::console kill] : $command}]
    }
}
