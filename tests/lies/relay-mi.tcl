# Relays GDB/MI between pipes.  A line that holds no lie passes byte for byte.

namespace eval relay::mi {
    variable debugger
    # The commands that await their replies, oldest first.
    variable pending {}
    # The console records of the oldest one.
    variable held {}
    # A stop to report again in place of the next continue or step.
    variable repeat ""

    proc run {command} {
        variable debugger [open |[list {*}$command 2>@1] r+]
        foreach channel [list stdin stdout $debugger] {
            fconfigure $channel -translation lf -encoding iso8859-1 -buffering line
        }
        # With blocking writes, a large batch and its replies would wait for each other.
        fconfigure $debugger -blocking 0
        fconfigure stdin -blocking 0
        fileevent stdin readable [list relay::mi::Hear stdin Command]
        fileevent $debugger readable [list relay::mi::Hear $debugger Output]
        vwait forever
    }

    proc Hear {channel handler} {
        variable debugger
        while {[gets $channel line] >= 0} {
            $handler $line
        }
        if {![eof $channel]} {
            return
        }
        if {$channel ne "stdin"} {
            exit 0
        }
        fileevent stdin readable {}
        close $debugger write
    }

    proc Command {line} {
        variable debugger
        variable pending
        variable repeat
        regexp {^(\d*)(.*)} $line - token command
        if {[regexp {^-exec-(?:continue|next|step)} $command] && $repeat ne ""} {
            puts "$token^running\n[answers::say "no stop" $repeat]"
            set repeat ""
            return
        }
        if {[llength [set mishap [liar mishap $command]]]} {
            return [Mishap $token $command {*}$mishap]
        }
        lappend pending $command
        set line $token[answers::say $command [liar deed $command]]
        if {[answers::is_ignored [ConsoleCommand $command]]} {
            set line $token[lc::mi::console echo]
            answers::say $command ignored
        } elseif {[string match -cuda-focus-switch* $command] && ![liar obeys focus]} {
            set line "$token-cuda-focus-query kernel block thread"
        }
        puts $debugger $line
    }

    proc Mishap {token command how {words ""}} {
        answers::say $command $how
        if {$words ne ""} {
            puts &[lc::mi::quote $words\n]
        }
        if {$how eq "exit"} {
            exit 1
        } elseif {$how eq "garbage"} {
            puts "$token^done,\"no focus"
        }
    }

    proc Unquoted {string} {
        return [encoding convertto utf-8 [dict get [lc::mi::parse text=$string] text]]
    }

    proc ConsoleCommand {command} {
        if {[regexp {^-interpreter-exec console (".*")$} $command - quoted]} {
            return [Unquoted $quoted]
        }
    }

    proc Output {line} {
        variable pending
        variable held
        set line [relay::faults::told $line]
        set command [lindex $pending 0]
        if {[string match ~* $line] && [string match -interpreter-exec* $command]} {
            lappend held $line
        } elseif {[regexp {^\d*\^} $line]} {
            set pending [lrange $pending 1 end]
            ReleaseConsole $command
            puts [Reply $command $line]
        } elseif {[string match {\*stopped*} $line]} {
            ReleaseConsole $command
            Stop $line
        } else {
            puts $line
        }
    }

    proc ReleaseConsole {command} {
        variable held
        if {[llength $held]} {
            set truth [join [lmap record $held {Unquoted [string range $record 1 end]}] ""]
            set said [answers::console [ConsoleCommand $command] $truth]
            puts [expr {$said eq $truth ? [join $held \n] : "~[lc::mi::quote $said]"}]
            set held {}
        }
    }

    proc Stop {line} {
        variable debugger
        variable pending
        variable repeat
        set reports [answers::reports_of_stop $line]
        answers::follow_focus $line
        if {$reports == 0} {
            answers::say $line "no stop"
            lappend pending -exec-continue
            puts $debugger -exec-continue
            return
        }
        if {$reports == 2} {
            set repeat $line
        }
        if {
            [regexp {end-stepping-range.*fullname="([^"]*)",line="(\d+)"} $line - file number]
            && [file isfile $file] && [set before [liar stop_before $file $number]] ne ""
        } {
            set repeat $line
            set line [answers::say $line [string map [list line=\"$number\" line=\"$before\"] $line]]
        }
        if {[regexp {end-stepping-range.*,line="(\d+)"} $line - number]} {
            set said [answers::say $number [liar step_line $number]]
            set line [string map [list line=\"$number\" line=\"$said\"] $line]
        }
        puts [Lines [Values return-value "the returned value" $line]]
    }

    proc Reply {command line} {
        switch -regexp -matchvar words -- $command {
            {^-data-evaluate-expression (.*)} {
                if {![liar admits_errors]} {
                    set line [regsub {\^error,msg=(".*?")(?:,code=.*)?$} $line {^done,value=\1}]
                }
                return [Values value [lindex $words 1] [Failed $line]]
            }
            ^-var-update {
                if {![liar reports_changes]} {
                    return [answers::say $line [regsub {changelist=.*} $line {changelist=[]}]]
                }
                return [Objects $line]
            }
            ^-var-create - ^-var-list-children - ^-stack-list-variables {
                if {[set element [liar made_up_element]] ne "" && [regexp {^(\d*\^done),numchild="0"} $line - head]} {
                    set child "name=\"made.0\",exp=\"0\",numchild=\"0\",value=\"$element\",type=\"int\""
                    return [answers::say $line "$head,numchild=\"1\",children=\[child={$child}\],has_more=\"0\""]
                }
                return [Objects $line]
            }
            {^-stack-select-frame (\d+)} {
                dict set ::answers::where frame [lindex $words 1]
            }
            ^-cuda-focus-switch {
                answers::follow_focus $line
                if {![liar obeys focus]} {
                    return [Confirmed $command $line]
                }
            }
            ^-cuda-info-warps {
                return [lies::replace_each \
                    {(0x\w+)(",divergent_lanes_mask=")(0x\w+)("[^\}]*threadIdx="\()(\d+)} $line answers::Warp]
            }
            ^-cuda-info-lanes {
                return [answers::lanes {(\d+)(",state=")(active|divergent)(",physical_pc=")(0x\w+)} $line]
            }
            ^-stack-list-frames {
                if {[regexp {^(\d*\^done,stack=\[)(.*)\]$} $line - head frames]} {
                    set frames [lies::replace_each {(,line=")(\d+)} $frames answers::stack_line]
                    set frames [split [string map {,frame=\{ \nframe=\{} $frames] \n]
                    return [Lines $head[join [answers::stack {frame=.level="} $frames] ,]\]]
                }
            }
            ^-stack-info-frame - ^-break-insert {
                return [Lines $line]
            }
        }
        return $line
    }

    proc Failed {line} {
        regexp {^(\d*)(?:\^error,msg=("(?:[^"\\]|\\.)*"))?} $line - token quoted
        set truth [expr {$quoted eq "" ? "" : [Unquoted $quoted]}]
        set said [answers::say $truth [liar failure $truth]]
        return [expr {$said eq $truth ? $line : "$token^error,msg=[lc::mi::quote $said]"}]
    }

    proc Values {field expression line} {
        if {![regexp -indices ",$field=(\"(?:\[^\"\\\\\]|\\\\.)*\")" $line - span]} {
            return $line
        }
        set truth [Unquoted [string range $line {*}$span]]
        # MI gives only a reference's address, and the kit then asks for the value.
        if {[regexp {^(?:\(.*\) )?@0x\w+$} $truth]} {
            return $line
        }
        set said [answers::value $expression $truth]
        return [expr {$said eq $truth ? $line : [string replace $line {*}$span [lc::mi::quote $said]]}]
    }

    # LINE with the lie in the value of each variable or object that has one of its own.
    proc Objects {line} {
        set text {"(?:[^"\\]|\\.)*"}
        return [lies::replace_each "name=($text)((?:,(?:exp|numchild|arg|type)=$text)*)(,value=$text)" $line {
            apply {{name fields value} {
                set is_whole [regexp {^,value="(?:\{\.\.\.\}|\[\d+\])"} $value]
                return name=$name$fields[expr {$is_whole ? $value : [relay::mi::Values value $name $value]}]
            }}
        }]
    }

    proc Lines {line} {
        return [lies::replace_each {(,line=")(\d+)} $line answers::line]
    }

    # The focus that has not moved, with the coordinates that COMMAND asked for.
    proc Confirmed {command truth} {
        set said $truth
        foreach {- part index} [regexp -all -inline {(block|thread) (\([\d,]+\))} $command] {
            regsub "${part}Idx=\"\[^\"\]*" $said "${part}Idx=\"$index" said
        }
        return [answers::say $truth $said]
    }
}
