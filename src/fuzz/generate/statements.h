// The statements of a function's body: control flow, calls, and the places to stop at.
#pragma once

#include "fuzz/generate/probes.h"

namespace lanecheck::fuzz {

class Statements {
 public:
  Statements(Draft& draft, Probes& probes) : draft_(draft), probes_(probes) {}

  void append(Block& block, Scope& scope, int count);

  // The body of a branch or a loop.
  Block nested(Scope scope);

  // If the callee returns an aggregate, this declares a variable for it.
  Statement call(Scope& scope, const Callee& callee);

  // A line that surely has code of its own, and no call or branch in it.
  Statement stopping_place(const Scope& scope, int expression_depth);

  // The last statement of a function, whose first operand keeps the function's variables alive.
  Statement closing(const std::string& text, const Scope& scope, std::size_t first_own);

 private:
  Statement stopping_place(const Scope& scope, const Expression& value);
  Statement compound(Scope scope);
  Statement jump(const Scope& scope);
  Statement lambda(Scope& scope);

  Draft& draft_;
  Probes& probes_;
};

}  // namespace lanecheck::fuzz
