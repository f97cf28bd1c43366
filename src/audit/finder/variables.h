// The variables in scope, and the numbers that they are made of.
#pragma once

#include <string>
#include <vector>

#include "audit/finder/cursor.h"

namespace lanecheck::audit {

// A number that the program can record and the debugger can be asked for, such as `cell.row[2]`.
struct Part {
  std::string expression;
  // Its type is a template's parameter, so it may turn out to be no number.
  bool is_dependent = false;
  bool is_real = false;
};

struct Variable {
  std::string name;
  std::vector<Part> parts;
  // Why it is not compared here, if it is not: "address", "unset", "time", "race" or "type".
  std::string left_out;
  // Who else may write to it: "" for nobody, "host threads", or "any thread".
  std::string shared_with;
  // What OpenMP, OpenACC or a lambda makes of it, in the words of a clue.
  std::string trait;
  // Where a local is declared.
  unsigned offset = 0;
  bool is_member = false;
  // It is a local that ends with its call, and no reference.
  bool is_automatic = false;
  bool may_be_unset = false;
  // It was last set or copied in a branch or a loop that has ended.
  bool is_past_join = false;
};

using Scope = std::vector<Variable>;

// A parameter or a local, as far as its declaration tells.
Variable variable_of(const Cursor& declaration);

// Whether it is declared __shared__.
bool is_gpu_shared(const Cursor& declaration);

// The members that METHOD sees through `this`.
Scope members_of(const Cursor& method);

// Whether the local starts with no value, in whole or in part.
bool starts_unset(const Cursor& declaration);

// Takes the variable called NAME out of SCOPE. Members stay, as they go by `this->`.
void hide(Scope& scope, const std::string& name);

}  // namespace lanecheck::audit
