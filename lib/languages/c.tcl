# C and C++, with CUDA and HIP.  language.tcl says what each method is for.

lc::need languages/language.tcl

lc::language::define c {
    method extensions {} {
        return {.c c .cc c++ .cpp c++ .cxx c++ .c++ c++ .C c++ .cu cuda .hip hip}
    }

    forward scan_lines lc::c::scan_lines
    forward next_code_lines lc::c::next_code_lines
    forward model lc::c::model
    forward witness_sites lc::c::witness_sites
    forward macro_uses lc::c::macro_uses
    forward parse_value lc::c::parse_value

    method includes {text} {
        lmap {- name} [regexp -all -inline -line {^\s*#\s*include\s*["<](.*?)[">]} $text] {set name}
    }

    method as_number {expression text} {
        if {[regexp {^[[:alpha:]_][\w:]*$} $text] && $text ni {true false inf}} {
            return "(long long)($expression)"
        }
    }

    # The brackets of operator() and operator< are hidden while the others are removed.
    method function_name {text} {
        set name [string map {operator() operator\1 operator<< operator\2\2 operator< operator\2} $text]
        while {[regsub -all {\([^()<>]*\)(?: const)?|<[^()<>]*>} $name "" name]} {}
        return [string map {\1 () \2 <} [lindex [split [string trim $name]] end]]
    }
}
