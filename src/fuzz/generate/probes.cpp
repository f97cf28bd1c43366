#include "fuzz/generate/probes.h"

#include <algorithm>

namespace lanecheck::fuzz {
namespace {

// A step on a GPU takes as long as several stops.
constexpr int kLeastStopsToWalk = 4;
// With the call trail, these fill a witness.
constexpr std::size_t kMostWatched = 7;
// Each visit of each thread is printed, and a device's buffer for that is small.
constexpr int kMostWalkedRuns = 4;

}  // namespace

void Probes::note_call(const Scope& caller, Id callee) {
  calls_[callee].push_back({caller.function, caller.passes});
}

void Probes::note_site(const Scope& scope, Id statement, const std::vector<Expression>& watchable) {
  sites_.push_back({{scope.function, scope.passes}, statement, watchable});
}

int Probes::runs(Id function, Id kernel) const {
  int total = function == kernel ? 1 : 0;
  if (const auto uses = calls_.find(function); uses != calls_.end()) {
    for (const Use& use : uses->second) {
      total += use.passes * runs(use.function, kernel);
    }
  }
  return total;
}

void Probes::place(Program& program, Random& random, int groups) const {
  const Id kernel = program.top.back().id;
  const bool checks_callers = random.percent(25);
  std::vector<Site> sites = sites_;
  random.shuffle(sites);
  std::map<Id, std::vector<Expression>> chosen;
  int spent = 0;
  for (Site& site : sites) {
    const int stops = groups * site.use.passes * runs(site.use.function, kernel);
    if (stops == 0 || spent + stops > program.recipe.stops) {
      continue;
    }
    spent += stops;
    random.shuffle(site.watchable);
    site.watchable.resize(std::min(site.watchable.size(), kMostWatched));
    std::sort(site.watchable.begin(), site.watchable.end(),
              [](const Expression& one, const Expression& other) { return one.id < other.id; });
    chosen[site.statement] = site.watchable;
  }
  // Optimized code promises neither its frames nor an order of lines.
  const bool in_order = !program.recipe.optimized();
  for_each_statement(program.top, [&](Statement& statement) {
    statement.watched = chosen[statement.id];
    statement.checks_callers = in_order && checks_callers && !statement.watched.empty();
  });
  const bool walks = random.percent(program.recipe.model == "simt" ? 6 : 30) &&
                     program.recipe.stops >= kLeastStopsToWalk;
  Statement& function = program.top[random.below(program.top.size())];
  function.walked =
      in_order && walks && !function.place.empty() && runs(function.id, kernel) <= kMostWalkedRuns;
}

}  // namespace lanecheck::fuzz
