// What a piece of code does to variables. Variables go by their names, and the order of the
// statements is ignored, so each answer may name too many and is meant never to name too few.
#pragma once

#include <map>
#include <set>
#include <string>

#include "audit/finder/cursor.h"

namespace lanecheck::audit {

using Names = std::set<std::string>;

struct Effects {
  Names mentioned;  // variables, members and functions
  Names written;
  // Their value goes unchanged into another variable, or is that of a `?:`.
  Names copied;
  // Other code may hold their address.
  Names escaped;
  // Whether it has a label, a lambda, or an operator that may skip a part of it.
  bool has_label = false;
  bool has_lambda = false;
  bool may_branch = false;
};

Effects effects_of(const Cursor& code);

// Whether CURSOR is a `?:`, `&&` or `||`, which may skip an operand.
bool is_conditional(const Cursor& cursor);

// Whether CURSOR is an assignment, an increment or a decrement.
bool changes_operand(const Cursor& cursor);

// Whether CODE is a lambda that captures the variable NAME by reference, if its body uses it.
bool captures_by_reference(const Cursor& code, const std::string& name);

// The variable that STATEMENT sets as a whole with a plain `=`, or nothing.
std::string assigned_by(const Cursor& statement);

// By name, why a variable of FUNCTION may differ from run to run: "address", "time" or "race".
std::map<std::string, std::string> unsteady_in(const Cursor& function);

}  // namespace lanecheck::audit
