// Makes expressions from the variables in scope. Arithmetic is unsigned, shifts and divisors are
// small literals, and indices are reduced, which rules out undefined behaviour.
#pragma once

#include "fuzz/generate/scope.h"

namespace lanecheck::fuzz {

Expression expression(Draft& draft, const Scope& scope, int depth);

// One that tends to differ between threads.
Expression varying(Draft& draft, const Scope& scope);

// A short one that is seldom the same in two threads, and seldom 0.
Expression scattered(Draft& draft, const Scope& scope);

// Keeps all the variables from the first on alive.
Expression sum(Draft& draft, const Scope& scope, std::size_t first);

// Gives the statement an operand for each slot of its text that has none yet.
void fill_slots(Draft& draft, const Scope& scope, Statement& statement);

Variable pick_accumulator(Draft& draft, const Scope& scope);
Variable pick_writable(Draft& draft, const Scope& scope);

Statement assignment(Draft& draft, const Variable& target, const Expression& value);

}  // namespace lanecheck::fuzz
