// A program while it is being generated: what all parts of the generator share.
#pragma once

#include <string>

#include "fuzz/generate/policy.h"
#include "fuzz/generate/program.h"
#include "fuzz/generate/random.h"

namespace lanecheck::fuzz {

constexpr int kWarpLanes = 32;

class Draft {
 public:
  explicit Draft(const Recipe& recipe)
      : program{recipe, {}, {}},
        random(recipe.seed, recipe.number),
        policy(program.recipe, random) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  Id next_id() { return ++last_id_; }

  // No two variables have one name, nor one that the C library is likely to use: a debugger that
  // lacks a symbol would show the other variable, and a missing value would pass for a wrong one.
  std::string next_name(const std::string& stem) { return stem + std::to_string(++names_); }

  // Adds a type, a variable or a function to those that stand before the function being written.
  Id add_global(const std::string& text) {
    program.top.push_back({next_id(), text});
    return program.top.back().id;
  }

  bool is_simt() const { return program.recipe.model == "simt"; }
  // The compilers of OpenMP offloading lack much of C++ on a device.
  bool is_offload() const { return program.recipe.model == "offload"; }

  Program program;
  Random random;
  Policy policy;
  // A program that is to be stepped through has few variables, so that the steps get past them.
  bool is_for_walking = false;
  // Whether it reads only the lower half of a long long, which lets a compiler drop the other.
  bool truncates = false;

 private:
  Id last_id_ = 0;
  int names_ = 0;
};

}  // namespace lanecheck::fuzz
