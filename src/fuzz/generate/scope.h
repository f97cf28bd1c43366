// What the generator may use at a point of a program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fuzz/generate/types.h"

namespace lanecheck::fuzz {

struct Callee {
  Id id = 0;
  // The call, in which the numbered slots are values and $R is an accumulator passed by reference.
  std::string call;
  // The functions that it may lead to.
  std::vector<Id> targets;
  // What it returns, if that is no unsigned.
  std::optional<Aggregate> result{};
};

struct Scope {
  std::vector<Variable> variables;
  std::vector<Callee> callees;
  Id function = 0;
  Id loop = 0;
  // At most how often one call of the function comes here.
  int passes = 1;
  // Into about how many parts the branches around it have split the lanes that called the function.
  int parts = 1;
  int depth = 0;
  // The statement that leaves the function early; empty where that is not allowed.
  std::string exit;
  bool in_lambda = false;
  bool in_later_arm = false;

  void add(const std::vector<Variable>& more) {
    variables.insert(variables.end(), more.begin(), more.end());
  }
};

}  // namespace lanecheck::fuzz
