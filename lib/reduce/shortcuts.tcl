# Drafts that reach the failing line directly, so that the rest of the program can go at once.
#
# Their data are made up: zeros behind each pointer, and a small number for each scalar.  The judge learns anew what is
# true of such a draft, and refuses it if the failure needs the real data.

namespace eval lc::reduce::shortcuts {
    variable elements 65536
    variable own_words {
        alignof auto bool break case char const constexpr continue default delete do double else false float for goto
        if int long new nullptr NULL register return short signed sizeof static struct switch this true unsigned void
        volatile while
    }

    # The shortcuts for LINES, which are in the language of the file NAME.
    proc of {lines name} {
        set lines [failing_source_alone $lines]
        set units [lc::reduce::units::of $lines $name]
        set here [lc::reduce::draft::here $lines]
        set functions [lc::reduce::units::functions $units]
        set failing [lindex [lc::filter function $functions {[lc::reduce::units::covers $function $here]}] 0]
        if {$failing eq "" || [lc::reduce::units::name $failing $lines] eq "main"} {
            return
        }
        set path [lc::reduce::cuts::callers $lines $units]
        set kernels [lc::filter function $functions {
            [regexp {\m__global__\M} [dict get $function head]]
            && [string tolower [lc::reduce::units::name $function $lines]] in $path
        }]
        set launches [lmap kernel $kernels {with_main $lines [Call $lines $kernel]}]
        if {[regexp {\m__device__\M} [dict get $failing head]]} {
            return [list [InOwnKernel $lines $failing] {*}$launches]
        } elseif {[llength $launches]} {
            return $launches
        }
        return [list [Alone $lines $failing] [with_main $lines [Call $lines $failing]]]
    }

    proc failing_source_alone {lines} {
        set settings [lrange $lines 0 [lindex [lc::reduce::draft::starts $lines] 0]-1]
        return [concat $settings [lrange $lines {*}[lc::reduce::draft::failing_source $lines]]]
    }

    # LINES without what a new main seldom needs: arguments, input, and libraries.  The headers of C++'s library and of
    # others such as Thrust are most of a compiler's work.
    proc lightened {lines} {
        return [lsearch -all -inline -not -regexp $lines \
            {^\s*#\s*include\s*<(?:\w+|.*/.*)>|^// lc-(?:args|input|folder|flags: -[IL]|flags: -l(?!m$))}]
    }

    # LINES whose main launches a new kernel, which calls the device's FUNCTION.  Each thread passes other numbers.
    proc InOwnKernel {lines function} {
        set statements [lmap statement [Call $lines $function] {
            regsub {^(.*\m(?:int|long|short|unsigned|float|double|\w+_t)\s+\w+ =) \{4\};} $statement \
                {\1 4 + threadIdx.x;}
        }]
        set kernel [list head "__global__ void calling_kernel()"]
        return [with_main [list {*}$lines "[dict get $kernel head] \{" {*}$statements "\}"] [Call $lines $kernel]]
    }

    # LINES with a main of STATEMENTS, after all else, in the place of their own.
    proc with_main {lines statements} {
        set mains [lc::filter function [lc::reduce::units::functions [lc::reduce::units::of $lines main.cpp]] \
            {[lc::reduce::units::name $function $lines] eq "main"}]
        set rest [lc::reduce::cuts::applied $lines [lc::reduce::cuts::deletions $lines $mains]]
        return [list {*}$rest "int main() \{" {*}$statements "\}"]
    }

    # The statements that call FUNCTION of LINES.  A kernel gets one launch, which has the sampled thread.
    proc Call {lines function} {
        variable elements
        set name [lc::reduce::units::name $function $lines]
        set head [dict get $function head]
        set is_kernel [regexp {\m__global__\M} $head]
        set api [expr {[regexp {\mhip[A-Z]} $lines] ? "hip" : "cuda"}]
        lassign {} statements arguments
        foreach parameter [lc::reduce::parameters::of $head $name] {
            set own argument[llength $arguments]
            set type [string trim [regsub -all {\m(?:const|__restrict__|__restrict|restrict)\M|&} \
                [regsub {\s*\w+\s*$} $parameter ""] ""]]
            if {![string match {*\**} $type]} {
                lappend statements "$type $own = \{4\};"
            } elseif {$is_kernel} {
                lappend statements "$type $own;" "${api}Malloc(&$own, $elements * sizeof *$own);" \
                    "${api}Memset($own, 0, $elements * sizeof *$own);"
            } else {
                lappend statements "static [regsub {\*\s*$} $type ""] $own\[$elements\];"
            }
            lappend arguments $own
        }
        if {!$is_kernel} {
            return [lappend statements "${name}([join $arguments {, }]);"]
        }
        set sample [lc::reduce::judge::sample $lines]
        set shape "[expr {[lc::get $sample block 0] + 1}], [expr {([lc::get $sample thread 0] / 32 + 1) * 32}]"
        set instance [lindex [list {*}[regexp -inline "\\m$name\\s*<\[^<>;\]*>(?=\\s*<<<)" $lines] $name] 0]
        return [lappend statements "$instance<<<$shape>>>([join $arguments {, }]);" "${api}DeviceSynchronize();"]
    }

    # A program whose main is the body of FUNCTION.  What that names from outside is declared as its use suggests.
    proc Alone {lines function} {
        variable elements
        variable own_words
        lassign [lindex [dict get $function arms] 0] first last
        set body [lrange $lines $first $last]
        set code [regsub -all {\mthis->} [join [lsearch -all -inline -not -regexp $body {^\s*(?://|#)}] \n] ""]
        regsub -all {"(?:\\.|[^"\\])*"|(?:\.|->|::)\s*\w+|\w+(?=\s*(?:\(|::))} $code " " code
        set declarations {}
        set declaration {[;\{(\n]\s*(?!return\M|else\M)(?:\w+[ *&]+)+(\w+)\s*[=;\{\[]}
        set locals [lmap {- name} [regexp -all -inline $declaration [string map {; ";\n"} \n$code]] {set name}]
        foreach name [lc::filter name [regexp -all -inline {\m[[:alpha:]_]\w*} $code] \
            {$name ni $own_words && $name ni $locals}] {
            dict set declarations $name [expr {
                [regexp "\\m$name +\[\[:alpha:\]_\]" $code]
                ? "typedef [expr {[regexp -nocase {int|index|size} $name] ? "long" : "double"}] $name;"
                : [regexp "\\m$name *\\\[" $code] ? "static double $name\[$elements\];" : "int $name = 4;"
            }]
        }
        set settings [lc::filter line $lines {[lc::reduce::draft::is_setting $line]}]
        return [list {*}$settings [lindex $lines [lindex [lc::reduce::draft::starts $lines] 0]] "int main() \{" \
            {*}[dict values $declarations] \
            {*}[lmap line $body {regsub {\mreturn\M[^;]*;} [regsub -all {\mthis->} $line ""] "return 0;"}] "\}"]
    }
}
