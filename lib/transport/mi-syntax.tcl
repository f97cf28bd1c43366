# GDB/MI's output syntax, as Tcl data.

namespace eval lc::mi {
    # MI results as a dictionary: a tuple is a dictionary and a list is a list.  A list of named
    # results keeps its names; `rows` drops them.  Nothing is evaluated.
    #
    # An MI string is already a quoted Tcl list element, so only the punctuation between the
    # strings is rewritten, which is many times faster than a parser written in Tcl.
    proc parse {results} {
        # If no string holds such punctuation, as in a table of thousands of warps, one pass does it.
        if {[regexp {^[^"]*(?:"(?:[\w (*.-][\w (),*.-]*)?"[^"]*)*$} $results]} {
            set data [string map {= " " \", "\" " \}, "\} " \], "\} " \[ \{ \] \}} $results]
        } else {
            set data [Rewritten $results]
        }
        if {[catch {dict size $data}]} {
            throw {LANECHECK MI_SYNTAX} "names and values do not pair up"
        }
        return $data
    }

    proc Rewritten {results} {
        set parts [split [string map {\\\\ \\134 \\\" \\042 \\e \\033} $results] \"]
        if {[llength $parts] % 2 == 0} {
            throw {LANECHECK MI_SYNTAX} "a string is not closed"
        }
        set data ""
        foreach {between string} [lrange $parts 0 end-1] {
            if {[string first \\ $string] >= 0} {
                set string [DecodeUtf8 $string]
            }
            append data [string map {= " " , " " \[ \{ \] \}} $between] \
                \" [string map {\{ \\173 \} \\175} $string] \"
        }
        return [append data [string map {= " " , " " \[ \{ \] \}} [lindex $parts end]]]
    }

    # GDB writes each byte above 127 as an octal escape.
    proc DecodeUtf8 {string} {
        if {![regexp {\\[23][0-7][0-7]} $string]} {
            return $string
        }
        set text [encoding convertfrom utf-8 [lindex "\"$string\"" 0]]
        return [string map {\\ \\134 \" \\042} $text]
    }

    # The values of a list such as [frame={...},frame={...}].
    proc rows {named} {
        lmap {- row} $named {set row}
    }

    # TEXT as one MI argument.
    proc quote {text} {
        return \"[string map {\\ \\\\ \" \\\" \n \\n \r \\r} $text]\"
    }

    # The MI command that runs the command-line COMMAND.
    proc console {command} {
        return "-interpreter-exec console [quote $command]"
    }
}
