# Writes and reads the messages of the Debug Adapter Protocol.

namespace eval lc::dap {
    # The type of every field of a request that is not a string.
    variable types {
        seq number request_seq number threadId number frameId number variablesReference number line number
        levels number startFrame number pid number success boolean linesStartAt1 boolean columnsStartAt1 boolean
        supportsVariableType boolean terminateDebuggee boolean arguments object source object breakpoints objects
        args strings env strings initCommands strings
    }

    # The bytes of the message in the JSON TEXT, after its header.
    proc framed {text} {
        set content [encoding convertto utf-8 $text]
        return "Content-Length: [string length $content]\r\n\r\n$content"
    }

    proc json {fields} {
        variable types
        return [lc::text::json $types $fields]
    }

    # What the specification requires of the messages that the kit reads.  By type, a message's own fields.
    variable envelopes {event event response {request_seq success command} request {seq command}}
    # By type and name, the fields of a body.  One that is a list of objects comes with their fields.
    variable bodies {
        event {output output stopped reason exited exitCode breakpoint breakpoint}
        response {
            evaluate {result variablesReference}
            scopes {{scopes name variablesReference}}
            setBreakpoints {{breakpoints verified}}
            setFunctionBreakpoints {{breakpoints verified}}
            setInstructionBreakpoints {{breakpoints verified}}
            stackTrace {{stackFrames id name line}}
            variables {{variables name value variablesReference}}
        }
    }

    # The message in TEXT, as a dictionary.
    proc parse {text} {
        package require json
        if {![regexp {^\s*\{.*\}\s*$} $text] || [catch {json::json2dict $text} message]} {
            set fault "no JSON object"
        } else {
            if {[lc::get $message body] eq "null"} {
                dict unset message body
            }
            set fault [Fault $message]
        }
        if {$fault ne ""} {
            lc::abort garbage "the debugger's output is not DAP ($fault): [lc::text::shorten $text]"
        }
        return $message
    }

    proc Fault {message} {
        variable envelopes
        variable bodies
        set type [lc::get $message type]
        if {![dict exists $envelopes $type]} {
            return "no known type"
        }
        if {[set fault [Lack $message [dict get $envelopes $type]]] ne ""} {
            return $fault
        }
        set success [lc::get $message success true]
        if {$success ni {true false} || ![string is digit -strict [lc::get $message request_seq 1]]} {
            return "a field of the wrong type"
        }
        set name [lc::get $message event [lc::get $message command]]
        return [Lack [lc::get $message body] [expr {$success ? [lc::get [lc::get $bodies $type] $name] : {}}]]
    }

    # Says what OBJECT lacks of FIELDS.
    proc Lack {object fields} {
        if {[catch {dict size $object}]} {
            return "a text in place of an object"
        }
        foreach field $fields {
            set inner [lassign $field name]
            if {![dict exists $object $name] || [llength $inner] && ![string is list [dict get $object $name]]} {
                return "no $name"
            }
            foreach item [expr {[llength $inner] ? [dict get $object $name] : {}}] {
                if {[set fault [Lack $item $inner]] ne ""} {
                    return $fault
                }
            }
        }
    }
}
