# The ways of reading from GDB and its forks that IDEs use: variable objects and DAP.

lc::need debuggers/gdb.tcl

oo::define lc::adapter::gdb {
    method paths {} {
        return {varobj ::lc::GdbVariableObjects dap ::lc::GdbOverDap}
    }

    # GDB's DAP server is written in Python, so it needs a GDB that was built with Python.
    method why_not_via {path command} {
        if {$path ne "dap" || ![dict exists [my paths] $path]} {
            return [next $path $command]
        }
        set words [list {*}[my session_command $command] -batch -ex "python import gdb.dap; print('DAP', 'is there')"]
        if {![string match "*DAP is there*" [dict get [lc::process::run [lc::process::confined {} $words]] output]]} {
            return "this debugger does not speak DAP, which takes GDB 14 or later, built with Python"
        }
    }
}

# The base class of both paths.  Values, types and locals come from `tree`, an lc::VariableTree.
oo::class create lc::GdbVariables {
    variable mi tree

    destructor {
        if {[info exists tree]} {
            $tree destroy
        }
        next
    }

    method read {language requests} {
        lmap {thread frame reads} $requests {
            set selection [expr {[llength $reads] ? [dict get $thread select] : {}}]
            set refusals [lsearch -all -inline -index 1 [$mi batch $selection] error]
            if {[llength $refusals]} {
                lmap read $reads {my Answer $language $read $refusals}
            } else {
                concat {*}[lmap run [my Runs $reads] {my ReadInFocus $language $frame $run}]
            }
        }
    }

    # Splits READS at each command and keeps their order, since a command may change what later reads see.
    method Runs {reads} {
        set runs {{}}
        foreach read $reads {
            if {[lindex $read 0] eq "command"} {
                lappend runs [list $read] {}
            } else {
                lset runs end end+1 $read
            }
        }
        return [lsearch -all -inline -not -exact $runs {}]
    }

    method ReadInFocus {language frame reads} {
        my LookAt $frame
        set answers [lmap read $reads {
            try {
                my ReadOne $language $read
            } trap {LANECHECK ABORT refused} {- options} {
                my Explained $language $read [lindex [dict get $options -errorcode] 3]
            }
        }]
        return [my WithTypes $language $frame $reads $answers]
    }

    method WithTypes {language frame reads answers} {
        set requests [list {select {}} $frame $reads]
        return [lindex [my Revise $language $requests [my Revise $language $requests [list $answers] Whole] Typed] 0]
    }

    method ReadOne {language read} {
        if {[lindex $read 0] in {value type locals}} {
            return [$tree answer $language $read]
        }
        return [my Plainly $language $read]
    }

    method Plainly {language read} {
        return [lindex [my Ask $language [list {select {}} {} [list $read]]] 0 0]
    }

    # The answer for a READ that the path has refused with MESSAGE.
    method Explained {language read message} {
        return [my Refusal $read $message]
    }
}

oo::class create lc::GdbVariableObjects {
    superclass lc::GdbVariables
    variable mi tree

    method open {command directory} {
        next $command $directory
        set tree [lc::VariableObjects new $mi]
    }

    method LookAt {frame} {
        $tree look_at [lc::get $frame function]
    }

    # A variable object does not say why it has no value, so the expression is evaluated to get the error.
    method Explained {language read message} {
        set plain [my Plainly $language $read]
        if {[lindex $plain 0] eq "error" || [lindex $plain 2 0] eq "missing"} {
            return $plain
        }
        return [next $language $read $message]
    }

    method forget_run {} {
        $tree delete_all
        next
    }
}
