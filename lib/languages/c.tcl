# C and C++, with CUDA and HIP.  language.tcl says what each method is for.

lc::need languages/language.tcl

lc::language::define c {
    method extensions {} {
        return {.c c .cc c++ .cpp c++ .cxx c++ .c++ c++ .C c++ .cu cuda .hip hip}
    }

    forward scan_lines lc::c::scan_lines
    forward next_code_lines lc::c::next_code_lines
    forward closing_lines lc::c::closing_lines
    forward models lc::c::models
    forward witness_sites lc::c::witness_sites
    forward macro_uses lc::c::macro_uses
    forward parse_value lc::c::parse_value
    forward untyped_parts lc::c::untyped_parts
    forward with_types lc::c::with_types
    forward type_name lc::c::type_name

    method may_use_model {text} {
        return [regexp {pragma\s+(?:omp|acc)|_Pragma|__global__|Kokkos_Core} $text]
    }

    method includes {text always} {
        if {$always} {
            set text [join [lc::c::unconditional [split $text \n]] \n]
        }
        lmap {- name} [regexp -all -inline -line {^\s*#\s*include\s*["<](.*?)[">]} $text] {set name}
    }

    # Literals, members, calls, qualified names and the debugger's own words ($pc, local#8) are left out.
    method variables_in {expression} {
        regsub -all {"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'} $expression " " expression
        set words [regexp -all -inline {(?:\.|->|::|[$@])?\w+(?:\s*\(|::\w+|#)?} $expression]
        set keywords {bool char const double false float int long nullptr short signed sizeof struct true unsigned void}
        return [lc::filter word [lsort -unique $words] {[regexp {^[[:alpha:]_]\w*$} $word] && $word ni $keywords}]
    }

    method access_path {expression} {
        if {[regexp {^\s*[[:alpha:]_]\w*(?:\.[[:alpha:]_]\w*|\[(?:0|[1-9]\d{0,8})\])*\s*$} $expression]} {
            return [regexp -all -inline {\w+} $expression]
        }
    }

    method is_made_up {name} {
        return [regexp {^(?:__|\.|$)} $name]
    }

    # The brackets of operator() and operator< are hidden while the others are removed.
    method function_name {text} {
        set name [string map {operator() operator\1 operator<< operator\2\2 operator< operator\2} $text]
        while {[regsub -all {\([^()<>]*\)(?: const)?|<[^()<>]*>|\[abi:\w+\]| \[clone [^]]*\]} $name "" name]} {}
        return [string map {\1 () \2 <} [lindex [split [string trim $name]] end]]
    }
}
