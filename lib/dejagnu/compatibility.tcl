# Names inside the library that the suite's own scripts once used, and that users may have copied.
# tests/compatibility holds such scripts.  New scripts use the procedures of docs/scripts.md.

namespace eval lc::session {
    proc get {field args} {
        switch -- $field {
            marks {return [lc::api::session sources marks {*}$args]}
            files {return [dict values [lc::api::session sources files]]}
            default {return [lc::api::session $field {*}$args]}
        }
    }
}

interp alias {} ::lc::session::debugger {} ::debugger
interp alias {} ::lc::live::proceed {} ::lc::api::session proceed
interp alias {} ::lc::report::unchecked {} ::lc::api::unchecked
interp alias {} ::lc::report::check {} ::lc::api::check
interp alias {} ::lc::code_object::only {} ::with_architecture
interp alias {} ::lc::marks::spot {} ::lc::api::spot
interp alias {} ::lc::marks::label {} ::lc::api::label
interp alias {} ::lc::source::scan_file {} ::lc::language::scan_file ::lc::languages::c
interp alias {} ::lc::source::model {} apply {{path scanned} {lc::api::model_of $path}}
interp alias {} ::lc::witness::sites {} ::lc::languages::c witness_sites
namespace upvar ::lc::api board ::lc::current
