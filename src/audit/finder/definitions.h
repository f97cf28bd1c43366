// Finds the places at which a function's locals get their values. A copy that looks at a local in
// all those places sees every value that the local ever has, which an optimized build is held to.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "audit/finder/cursor.h"

namespace lanecheck::audit {

// A local, by the offset of its declaration and its name.
using Local = std::pair<unsigned, std::string>;

struct Definition {
  Place place;
  // The code that can stand there: a "statement", or an operand "before" or "after" a comma.
  std::string form;
  std::set<Local> locals;
};

// The body of a function or a lambda, whose calls can be told apart, or a region, where they
// cannot.
struct Body {
  unsigned first = 0;
  unsigned last = 0;
  bool has_calls = false;
};

struct Definitions {
  std::vector<Definition> places;
  // The outer ones come first.
  std::vector<Body> bodies;
  // These may get a value somewhere else too.
  std::set<Local> lost;

  bool has_calls_at(unsigned offset) const;
};

// What a statement on one of the BROKEN_LINES does is not known.
Definitions definitions_in(const Cursor& function, const std::set<unsigned>& broken_lines);

}  // namespace lanecheck::audit
