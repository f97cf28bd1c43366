# Python programs with kernels of Numba, Triton or CuPy.  language.tcl says what each method is for.

lc::need languages/language.tcl

lc::language::define python {
    method extensions {} {
        return {.py python}
    }

    method built_as {} {
        return python
    }

    method comment_start {} {
        return #
    }

    forward scan_lines lc::python::scan_lines
    forward next_code_lines lc::python::next_code_lines
    forward models lc::python::models
    forward includes lc::python::includes

    method closing_lines {scanned number} {
        return [lc::c::closing_lines [dict replace $scanned code [dict get $scanned cuda]] $number]
    }

    method witness_sites {path scanned} {
        if {[set index [lsearch -regexp [dict get $scanned code] {\mLC_WITNESS\s*\(}]] >= 0} {
            lc::bad_input "a Python program has no witness: use lc-value" [dict create file $path line [incr index]]
        }
    }

    # All three tell the debugger that their kernels are C or C++.
    forward parse_value lc::languages::c parse_value
    forward untyped_parts lc::languages::c untyped_parts
    forward with_types lc::languages::c with_types
    forward type_name lc::languages::c type_name
    forward variables_in lc::languages::c variables_in
    forward access_path lc::languages::c access_path
    forward function_name lc::languages::c function_name

    method is_made_up {name} {
        return [regexp {^(?:__|\$|$)|[.$]} $name]
    }
}
