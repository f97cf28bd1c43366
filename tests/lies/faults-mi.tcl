# Tells the lies about a fault, which cuda-gdb spreads over its stop, its tables and its words on opening a core.

namespace eval relay::faults {
    variable has_faulted 0

    # LINE of the debugger's output, with any such lie.
    proc told {line} {
        variable has_faulted
        if {[regexp {^\*stopped.*signal-name="(?!SIGINT)} $line] && ![liar reports_faults]} {
            return [answers::say $line {*stopped,reason="exited-normally"}]
        }
        set has_faulted [expr {$has_faulted || [regexp "$::lies::faults|Assertion failed|SIGTRAP" $line]}]
        if {!$has_faulted} {
            return $line
        }
        set said $line
        if {[liar of_fault kind illegal] eq "misaligned"} {
            set said [string map {EXCEPTION_14 EXCEPTION_6 "Warp Illegal Address" "Warp Misaligned Address"} $said]
        }
        foreach {part pattern} {
            kernel {(invocation=")(\w+)} block {(CudaFocus=[^\}]*blockIdx="\()(\d+)}
            thread {(CudaFocus=[^\}]*threadIdx="\()(\d+)}
        } {
            set said [lies::replace_each $pattern $said [list apply {{part head truth} {
                return $head[liar of_fault $part $truth]
            }} $part]]
        }
        foreach {question pattern} {
            call_line {(inline_line="|inlined from [^:]+:|level="[1-9][^\}]*,line=")(\d+)}
            line {(triggered at PC.*  \([^:]+:)(\d+)} line {(triggered at PC.* inlined from [^:]+:)(\d+)}
        } {
            set said [lies::replace_each $pattern $said [list apply {{question head truth} {
                return $head[liar $question $truth]
            }} $question]]
        }
        if {![liar shows_inlined_calls] && [regexp {triggered at PC|exception_name} $line]} {
            set said [regsub -all {,inline_\w+="[^"]*"| in \S+ inlined from [^:]+:\d+} $said ""]
        }
        return [answers::say $line $said]
    }
}
