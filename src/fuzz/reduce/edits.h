// The ways to make a generated program smaller. None can bring in undefined behaviour or a race.
#pragma once

#include <functional>
#include <tuple>
#include <vector>

#include "fuzz/generate/program.h"

namespace lanecheck::fuzz {

struct Edit {
  enum class Action {
    kDropResult,
    kDropWalk,
    kDropCallers,
    kDropWitness,
    kDropWatched,
    kRemove,
    kHoistBody,
    kKeepOperand
  };

  Action action;
  // The statement, or for kKeepOperand the expression.
  Id id = 0;
  // The body's or operand's index, or the id of what is watched.
  int part = 0;

  // Whether it takes out a check, and leaves what the program computes alone.
  bool drops_check() const { return action < Action::kRemove; }

  bool operator<(const Edit& other) const {
    return std::tie(action, id, part) < std::tie(other.action, other.id, other.part);
  }
};

// A bundle that may yet go as a whole is left in one piece. is_open says whether an edit may yet
// work.
std::vector<Edit> possible_edits(const Program& program,
                                 const std::function<bool(const Edit&)>& is_open);

// False if what the edit speaks of is gone already.
bool apply(const Edit& edit, Program& program);

}  // namespace lanecheck::fuzz
