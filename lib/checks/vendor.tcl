# Asks the board's adapter what only a vendor knows, also where no debugger runs yet.

proc vendor {method args} {
    set adapter [lc::adapter::[dict get $::lc::current adapter] new]
    try {
        return [$adapter $method {*}$args]
    } finally {
        $adapter destroy
    }
}

# For `require`: `vendor` has an answer to this question.
proc lc::condition::vendor_knows {args} {
    try {
        ::vendor {*}$args
        return 1
    } trap {LANECHECK SKIP} {reason} {
        return [list 0 $reason]
    }
}
