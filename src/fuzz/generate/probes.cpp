#include "fuzz/generate/probes.h"

#include <algorithm>

#include "fuzz/generate/expressions.h"

namespace lanecheck::fuzz {
namespace {

// A step on a GPU takes as long as several stops.
constexpr int kLeastStopsToWalk = 4;
// Each visit of each thread is printed, and a device's buffer for that is small.
constexpr int kMostWalkedRuns = 4;

// Assignments that give most of the scope's variables new values.
Block changes(Draft& draft, const Scope& scope) {
  Block block;
  for (const Variable& variable : scope.variables) {
    if (!variable.write.empty() && !draft.is_for_walking &&
        draft.policy.roll(odds::kChangeBeforeStop)) {
      block.push_back(assignment(draft, variable, scattered(draft, scope)));
    }
  }
  return block;
}

void insert_before(Id id, const Statement& inserted, Block& block) {
  for (auto statement = block.begin(); statement != block.end(); ++statement) {
    if (statement->id == id) {
      block.insert(statement, inserted);
      return;
    }
    for (Block& body : statement->bodies) {
      insert_before(id, inserted, body);
    }
  }
}

// Where nothing is watched, live variables would only cost the compiler time.
void drop_unwatched_variables(Statement& function) {
  if (function.place.empty()) {
    return;
  }
  Block& body = function.bodies.front();
  bool is_watched = false;
  for_each_statement(body, [&](const Statement& inner) { is_watched |= !inner.watched.empty(); });
  erase_where(body, [&](const Statement& inner) {
    return !is_watched && inner.features == std::vector<std::string>{odds::kPressure.feature};
  });
}

}  // namespace

void Probes::note_call(const Scope& caller, const Callee& callee) {
  for (const Id target : callee.targets) {
    calls_[target].push_back(
        {caller.function, caller.passes, caller.parts * static_cast<int>(callee.targets.size())});
  }
}

Probes::Traffic Probes::traffic(Id function) const {
  if (function == draft_.program.top.back().id) {
    return {1, kWarpLanes};
  }
  Traffic total{0, 0};
  if (const auto calls = calls_.find(function); calls != calls_.end()) {
    for (const Call& call : calls->second) {
      const Traffic caller = traffic(call.caller);
      total.passes += call.passes * caller.passes;
      total.lanes += call.passes * caller.lanes / call.parts;
    }
  }
  const auto recursion = recursions_.find(function);
  const int runs = recursion == recursions_.end() ? 1 : recursion->second;
  return {runs * total.passes, runs * total.lanes};
}

// The worth of a site is weighed by chance, so that one with few lanes is chosen now and then.
std::vector<const Probes::Site*> Probes::sites_by_preference() {
  std::vector<const Site*> sites;
  sites.reserve(sites_.size());
  for (const Site& site : sites_) {
    sites.push_back(&site);
  }
  draft_.random.shuffle(sites);
  std::map<const Site*, std::size_t> worth;
  for (const Site* site : sites) {
    const Traffic calls = traffic(site->scope.function);
    const int lanes = calls.lanes / std::max(1, calls.passes * site->scope.parts);
    // A kernel has the most sites, and would leave its callees few stops.
    const int rarity = site->scope.function == draft_.program.top.back().id ? 1 : 2;
    worth[site] =
        site->scope.variables.size() * lanes * lanes * rarity * draft_.random.between(1, 100);
  }
  std::stable_sort(sites.begin(), sites.end(),
                   [&](const Site* one, const Site* other) { return worth[one] > worth[other]; });
  return sites;
}

std::vector<Expression> Probes::watched_at(const Site& site) {
  std::vector<Expression> watched;
  for (const Variable& variable : site.scope.variables) {
    if (!variable.watch.empty()) {
      watched.push_back({draft_.next_id(), variable.watch, {}, variable.id});
    }
  }
  draft_.random.shuffle(watched);
  watched.resize(std::min(watched.size(), odds::kMostWatched));
  std::sort(watched.begin(), watched.end(),
            [](const Expression& one, const Expression& other) { return one.id < other.id; });
  return watched;
}

void Probes::place(int groups) {
  Program& program = draft_.program;
  // Optimized code promises neither its frames nor an order of lines.
  const bool checks_callers = draft_.policy.roll(odds::kCallers) && !program.recipe.optimized();
  std::map<Id, std::vector<Expression>> chosen;
  int spent = 0;
  for (const Site* site : sites_by_preference()) {
    const int stops = groups * site->scope.passes * traffic(site->scope.function).passes;
    if (stops > 0 && spent + stops <= program.recipe.stops) {
      spent += stops;
      chosen[site->statement] = watched_at(*site);
      insert_before(site->statement, bundle(draft_.next_id(), changes(draft_, site->scope)),
                    program.top);
    }
  }
  for_each_statement(program.top, [&](Statement& statement) {
    statement.watched = chosen[statement.id];
    statement.checks_callers = checks_callers && !statement.watched.empty();
  });
  for_each_statement(program.top, drop_unwatched_variables);
  place_walk();
}

void Probes::plant_fault() {
  // Each function is as likely as another, however many sites it has.
  std::map<Id, std::vector<const Site*>> by_function;
  for (const Site& site : sites_) {
    if (traffic(site.scope.function).passes > 0) {
      by_function[site.scope.function].push_back(&site);
    }
  }
  const int last = static_cast<int>(by_function.size()) - 1;
  const Site& site =
      *draft_.random.pick(std::next(by_function.begin(), draft_.random.between(0, last))->second);
  const Variable target = pick_accumulator(draft_, site.scope);
  const auto access = draft_.random.pick<std::string>({"load", "store", "atomic"});
  Statement fault{draft_.next_id(), target.read + " += LC_FAULT(" + access + ", tid, trail);"};
  fault.needs = {target.id};
  insert_before(site.statement, fault, draft_.program.top);
  for_each_statement(draft_.program.top, drop_unwatched_variables);
}

void Probes::place_walk() {
  std::vector<Statement*> candidates;
  for (Statement& global : draft_.program.top) {
    const int runs = traffic(global.id).passes;
    // The visits of a function that calls itself would not tell its frames apart.
    if (!global.place.empty() && runs > 0 && runs <= kMostWalkedRuns &&
        recursions_.count(global.id) == 0) {
      candidates.push_back(&global);
    }
  }
  draft_.random.pick(candidates)->walked =
      draft_.is_for_walking && draft_.program.recipe.stops >= kLeastStopsToWalk;
}

}  // namespace lanecheck::fuzz
