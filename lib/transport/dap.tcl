# One debugger process, spoken to over the Debug Adapter Protocol on pipes.

lc::need transport/connection.tcl transport/dap-syntax.tcl

oo::class create lc::DapConnection {
    superclass lc::Connection
    # `responses` has, by a request's number, its command while it is open, and then its response.
    variable channel sequence responses observer patience remarks errors

    # NOTIFY is called with the name and the body of each event.
    constructor {command directory notify} {
        # LLDB writes a message in several parts, so a warning on the same pipe could land inside one.
        lassign [chan pipe] errors write_end
        try {
            next $command $directory $notify $write_end
        } finally {
            close $write_end
        }
        fconfigure $errors -blocking 0 -encoding utf-8
        fileevent $errors readable [namespace code {my ReadErrors}]
        fconfigure $channel -translation binary -buffersize [expr {[lc::setting READ1] ? 1 : 65536}]
        set sequence 0
        set responses {}
    }

    destructor {
        close $errors
        next
    }

    method quit {} {
        catch {
            my send disconnect {}
            flush $channel
            close $channel write
            my AwaitEnd
        }
    }

    # Sends a request, and returns its number for `response`.
    method send {command arguments} {
        my Write type request command $command arguments $arguments
        dict set responses $sequence [list command $command]
        return $sequence
    }

    # The body of the response to the request NUMBER.  One that failed is an lc::refusal.
    method response {number} {
        my await "the response to [dict get $responses $number command]" {[dict exists $responses $number success]}
        set response [dict get $responses $number]
        dict unset responses $number
        set body [lc::get $response body]
        if {[dict get $response success] eq "false"} {
            lc::refusal [lc::get [lc::get $body error] format [lc::get $response message]]
        }
        return $body
    }

    method request {command args} {
        return [my response [my send $command $args]]
    }

    # Handles messages until CONDITION holds in the caller's scope.
    method await {purpose condition} {
        set deadline [expr {[clock milliseconds] + $patience}]
        while {![uplevel 1 [list expr $condition]]} {
            my Handle [my Receive $deadline $purpose]
        }
    }

    # An error while the program runs comes only as output, where GDB 17 and later put a symbol before it.
    method ReadErrors {} {
        foreach line [lsearch -all -inline -regexp [split [read $errors 1000000] \n] {\S}] {
            lc::transcript::add $line\n
            my Remark [string trim $line]
        }
        if {[eof $errors]} {
            fileevent $errors readable {}
        }
    }

    method Died {purpose} {
        my ReadErrors
        next $purpose
    }

    method LastWords {} {
        return [regsub {^[^ -~]+ } [lindex $remarks end] ""]
    }

    method Write {args} {
        set text [lc::dap::json [list seq [incr sequence] {*}$args]]
        lc::transcript::add "-> $text\n"
        # If the debugger has died, waiting for its response says so.
        catch {puts -nonewline $channel [lc::dap::framed $text]; flush $channel}
    }

    method Handle {message} {
        switch -- [dict get $message type] {
            event {
                if {[dict get $message event] eq "output"} {
                    my Remark [string trim [dict get $message body output]]
                }
                {*}$observer [dict get $message event] [lc::get $message body]
            }
            response {
                set number [dict get $message request_seq]
                if {[lc::get $responses $number] ne [list command [dict get $message command]]} {
                    lc::abort garbage "the debugger answered a request that is not open: [dict get $message command]"
                }
                dict set responses $number $message
            }
            request {
                my Write type response request_seq [dict get $message seq] command [dict get $message command] \
                    success false message "the client has announced no such capability"
            }
        }
    }

    # The next message.  A wrapper script or a launcher may print lines between two of them.
    method Receive {deadline purpose} {
        set length ""
        while {[set line [my Line $deadline $purpose]] ne "" || $length eq ""} {
            if {[regexp {^Content-Length: (.*)} $line - length]} {
                if {![regexp {^[1-9]\d{0,7}$} $length]} {
                    lc::abort garbage "the debugger's output is not DAP (no length): [lc::text::shorten $line]"
                }
            } elseif {$line ne ""} {
                lc::transcript::add $line\n
                my Remark [string trim $line]
            }
        }
        set content ""
        while {[string length [append content [read $channel [expr {$length - [string length $content]}]]]] < $length} {
            my Wait $deadline $purpose
        }
        set text [encoding convertfrom utf-8 $content]
        lc::transcript::add "<- $text\n"
        return [lc::dap::parse $text]
    }

    method Line {deadline purpose} {
        while {[clock milliseconds] >= $deadline || [gets $channel line] < 0} {
            my Wait $deadline $purpose
        }
        return [string trimright [encoding convertfrom utf-8 $line] \r]
    }
}
