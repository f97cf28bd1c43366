# What the fuzzer's tests share.

source [file join [file dirname [info script]] .. command support.tcl]

# A gdb that gets every number wrong that ends in 7, in the sessions whose numbers match the shell pattern SESSIONS.
proc liar {{sessions *}} {
    set path [put [scratch]/liar [string map [list @SESSIONS@ $sessions] {#!/bin/sh
case "$*" in *--version*) exec gdb "$@" ;; esac
echo >>"$0.sessions"
case $(wc -l <"$0.sessions") in @SESSIONS@) ;; *) exec gdb "$@" ;; esac
gdb "$@" | sed -u '/^[0-9]*.done,\(value\|variables\)=/s/\(value="[0-9]*\)7"/\18"/g'
}]]
    file attributes $path -permissions +x
    return $path
}

# A host campaign in FOLDER/out; returns its status and output.
proc fuzz {folder args} {
    return [command $folder fuzz --board host --compiler clang-19 --jobs 1 --out out {*}$args]
}

proc stored {folder name} {
    return [json::json2dict [lc::text::read_file $folder/out/$name.json]]
}

proc lines_in {path} {
    return [regexp -all \n [lc::text::read_file $path]]
}

# SOURCE, and copies of it in the brace styles of GNU and Allman.  A directive stays on its statement's line.
proc in_brace_styles {source} {
    set copies [lmap braces {GNU Allman} {
        set style "{BasedOnStyle: GNU, BreakBeforeBraces: $braces, ColumnLimit: 0, AllowShortFunctionsOnASingleLine:\
            None, AllowShortLambdasOnASingleLine: None, SortIncludes: Never, SpaceBeforeParens: ControlStatements,\
            Standard: Latest}"
        put [scratch]/[file tail $source] [exec clang-format --style=$style $source]\n
    }]
    return [list $source {*}$copies]
}
