// The statements in which threads work together. Every thread of the block must come to them, so
// they stand in the kernel itself, outside any branch and before any early exit.
#pragma once

#include "fuzz/generate/statements.h"

namespace lanecheck::fuzz {

// Each thread writes its own element of a shared array, once, before a barrier. So there is no
// race.
Statement exchange_in_tile(Draft& draft, Scope& scope);

// The same in dynamic shared memory, which must have an unsigned for each thread.
Statement exchange_in_pool(Draft& draft, Scope& scope);

// A vote or a shuffle, in a block of so many threads.
Statement warp_intrinsic(Draft& draft, Statements& statements, Scope& scope, int threads);

}  // namespace lanecheck::fuzz
