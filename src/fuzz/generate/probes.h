// Chooses where a program is watched. Stops are what a campaign's time goes on, so each program
// has a budget of them.
#pragma once

#include <map>
#include <vector>

#include "fuzz/generate/scope.h"

namespace lanecheck::fuzz {

class Probes {
 public:
  void note_call(const Scope& caller, Id callee);
  void note_site(const Scope& scope, Id statement, const std::vector<Expression>& watchable);

  // Adds witnesses, and perhaps a check of the callers or a walk. Each line is passed by so many
  // groups of threads.
  void place(Program& program, Random& random, int groups) const;

 private:
  struct Use {
    Id function;
    int passes;
  };
  struct Site {
    Use use;
    Id statement;
    std::vector<Expression> watchable;
  };

  // At most how often the function runs for one thread.
  int runs(Id function, Id kernel) const;

  std::map<Id, std::vector<Use>> calls_;
  std::vector<Site> sites_;
};

}  // namespace lanecheck::fuzz
