# Starts an audit inside a job.  A request holds the user's arguments, as driver/audit.tcl has parsed them.

namespace eval lc::audit {
    variable warned {}
    variable shown 0
    variable doing ""

    # Writes the progress to a file, from which the driver shows it.
    proc progress {what part} {
        variable shown
        variable doing
        if {[clock milliseconds] - $shown > 100 || $what ne $doing} {
            set doing $what
            set shown [clock milliseconds]
            lc::text::write_file progress [list $what $part]
        }
    }

    proc warn {file line message} {
        variable warned
        set message "[join [concat [list $file] $line] :]: $message"
        if {![dict exists $warned $message]} {
            dict set warned $message 1
            lc::journal::add [dict create type warning message $message]
        }
    }

    # The FIELD of SAMPLE, visits or arrivals, at those sites of SURVEY that are exact or not, as IS_EXACT says.
    proc visits_of {survey sample field is_exact} {
        return [dict filter [dict get $sample $field] script {number -} {
            expr {[dict get $survey sites $number is_exact] == $is_exact}
        }]
    }

    # The words before a program that give it the recorder and ENVIRONMENT.  The recorder is found through
    # LD_LIBRARY_PATH, because LD_PRELOAD cannot take a space.
    proc with_recorder {environment} {
        return [list sh -c {
            export LD_LIBRARY_PATH="$0${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
            export LD_PRELOAD="liblanecheck-recorder.so:$LD_PRELOAD"
            while [ "$1" != -- ]; do export "$1"; shift; done; shift; exec "$@"
        } [lc::helper ""] {*}$environment --]
    }

    proc carry_out {request} {
        lc::api::begin_user_file [dict get $request source] ::lc::audit::runner
        lc::api::runner take $request
        progress "building the program" 0
        set options [dict get $request options]
        dict lappend options -env {*}[vendor blocking_environment]
        debug [dict get $request source] {*}$options {
            set audit [lc::audit::Audit new [lc::api::session] $request]
            try {
                $audit run
            } finally {
                $audit destroy
            }
        }
    }
}

# Mixed into the board's runner during an audit.
oo::class create lc::audit::runner {
    variable request

    method take {own_request} {
        set request $own_request
    }

    # An audit compares variables, so it passes over a compiler that describes none.
    method toolchains {board} {
        set fitting [dict filter [next $board] script {- toolchain} {
            lc::board::builds $toolchain c [dict get $request model]
        }]
        set able [dict filter $fitting script {- toolchain} {dict get $toolchain has_variables}]
        if {[dict size $fitting] && ![dict size $able]} {
            lc::bad_input "[lindex $fitting 0] describes no variables on board [dict get $board name], so there is\
                nothing to audit: use another compiler, or --board host"
        }
        return $able
    }

    # A project's program is already built, so only source files are compiled here.
    method prepare {session} {
        $session set trusts_clues 1
        $session set directory [dict get $request directory]
        if {[set project [dict get $request project]] eq ""} {
            return [next $session]
        }
        lc::audit::progress "waiting for the device" 0
        return [dict create program [dict get $project program] command {}]
    }
}
