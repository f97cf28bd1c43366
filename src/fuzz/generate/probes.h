// Chooses where a program is watched. Stops are what a campaign's time goes on, so each program
// has a budget of them, and spends it where a stop shows many lanes and variables.
#pragma once

#include <map>
#include <vector>

#include "fuzz/generate/scope.h"

namespace lanecheck::fuzz {

class Probes {
 public:
  explicit Probes(Draft& draft) : draft_(draft) {}

  void note_call(const Scope& caller, const Callee& callee);
  // One call of the function from outside runs it up to so many times.
  void note_recursion(Id function, int runs) { recursions_[function] = runs; }
  void note_site(const Scope& scope, Id statement) { sites_.push_back({scope, statement}); }

  // Adds witnesses, and perhaps a check of the callers or a walk. Each line is passed by so many
  // groups of threads.
  void place(int groups);
  // Adds one access that can be made to fault.
  void plant_fault();

 private:
  struct Call {
    Id caller;
    int passes;
    int parts;
  };
  struct Site {
    Scope scope;
    Id statement;
  };
  // For one warp: at most how often it comes to a place, and about how many lanes come in all.
  struct Traffic {
    int passes;
    int lanes;
  };

  Traffic traffic(Id function) const;
  std::vector<const Site*> sites_by_preference();
  std::vector<Expression> watched_at(const Site& site);
  void place_walk();

  Draft& draft_;
  std::map<Id, std::vector<Call>> calls_;
  std::map<Id, int> recursions_;
  std::vector<Site> sites_;
};

}  // namespace lanecheck::fuzz
