// Declarations of local variables. Each adds what it declares to the scope.
#pragma once

#include "fuzz/generate/scope.h"

namespace lanecheck::fuzz {

Statement declare_any(Draft& draft, Scope& scope);

// The start of a function: accumulators with these names, some other locals, and the many scalars
// that stay alive to its end.
Block declare_locals(Draft& draft, Scope& scope, const std::vector<std::string>& accumulators);

// Only those scalars, or nothing. They press on the registers, and make a stop worth its cost.
Block declare_live_variables(Draft& draft, Scope& scope);

}  // namespace lanecheck::fuzz
