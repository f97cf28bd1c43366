// A session is dear and one more program in it is cheap. So each round tries many candidates in one
// binary, each with many edits, and learns from all of them which edits lose the symptom.
#include "fuzz/reduce/shrink.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <set>
#include <utility>

#include "fuzz/generate/random.h"
#include "fuzz/generate/render.h"
#include "fuzz/reduce/edits.h"
#include "fuzz/reduce/seal.h"

namespace lanecheck::fuzz {
namespace {

// A round has as many candidates as fit into so many lines, which bounds the compiler's time.
constexpr std::size_t kLinesInRound = 3000;
constexpr std::size_t kFewestCandidates = 5;
constexpr std::size_t kMostCandidates = 20;
constexpr std::size_t kLongProgram = 80;
// What is believed of an untried edit: the chance that it loses the symptom.
constexpr double kCheckRisk = 0.004;
constexpr double kCodeRisk = 0.04;
constexpr double kCertain = 0.999;
// Candidates range from careful to bold: these are their chances of keeping the symptom.
constexpr double kCareful = 0.8;
constexpr double kBold = 0.1;

struct Candidate {
  Program program;
  std::vector<Edit> edits;
};

std::pair<std::size_t, std::size_t> size_of(const Program& program) {
  const Source source = render({program});
  return {source.lines.size(), source.text.size()};
}

class Shrinker {
 public:
  Shrinker(Program program, Sighting target, const DriverOptions& options)
      : best_(std::move(program)), target_(std::move(target)), options_(options) {
    best_.reduced = true;
  }

  const Program& best() const { return best_; }

  // False once every single edit of the best program is known to lose the symptom.
  bool round() {
    std::vector<Candidate> candidates = propose();
    if (candidates.empty() && std::exchange(stale_, false)) {
      // An edit that failed on a larger program gets one more try.
      for (auto& [edit, risk] : risks_) {
        risk = std::min(risk, 1 - kBold);
      }
      candidates = propose();
    }
    if (!candidates.empty()) {
      learn(candidates);
    }
    return !candidates.empty();
  }

  // Makes a change that the candidates of one binary cannot differ in, if the symptom survives it.
  void try_without(bool Program::*trait) {
    Program plainer = best_;
    if (std::exchange(plainer.*trait, false) && shows_alone(plainer)) {
      best_ = plainer;
    }
  }

  bool shows_alone(const Program& program) const {
    const Trial alone = run_and_blame({program}, options_);
    return std::any_of(alone.sightings.begin(), alone.sightings.end(),
                       [&](const Sighting& one) { return is_target(one); });
  }

 private:
  bool is_target(const Sighting& sighting) const {
    return sighting.symptom.words() == target_.symptom.words() &&
           sighting.statement == target_.statement && sighting.watched == target_.watched &&
           sighting.check.diagnosis.defect == target_.check.diagnosis.defect &&
           sighting.check.diagnosis.fault == target_.check.diagnosis.fault;
  }

  double& risk(const Edit& edit) {
    return risks_.try_emplace(edit, edit.drops_check() ? kCheckRisk : kCodeRisk).first->second;
  }

  // Whether the program still has the check that failed.
  bool can_show(const Program& program) const {
    const std::string& subject = target_.symptom.subject;
    bool found = subject == "session" || (subject == "result" && program.checks_result);
    for_each_statement(program.top, [&](const Statement& statement) {
      if (statement.id == target_.statement) {
        const bool watches = std::any_of(statement.watched.begin(), statement.watched.end(),
                                         [&](const Expression& one) {
                                           return target_.watched == 0 || one.id == target_.watched;
                                         });
        found = subject == "steps"     ? statement.walked
                : subject == "callers" ? statement.checks_callers
                                       : watches || subject == "fault" || subject == "ending";
      }
    });
    return found;
  }

  bool extend(Candidate& candidate, const Edit& edit) const {
    Program edited = candidate.program;
    if (!apply(edit, edited) || !can_show(edited)) {
      return false;
    }
    candidate.program = std::move(edited);
    candidate.edits.push_back(edit);
    return true;
  }

  // Roughly the safest first. Expressions come late, because most go with their statements.
  std::vector<Edit> in_random_order(const std::vector<Edit>& edits) {
    std::multimap<double, Edit> ranked;
    for (const Edit& edit : edits) {
      const double lateness = edit.action == Edit::Action::kKeepOperand ? 30 : 1;
      ranked.emplace(risk(edit) * lateness * random_.between(1, 1000), edit);
    }
    std::vector<Edit> order;
    for (const auto& [rank, edit] : ranked) {
      order.push_back(edit);
    }
    return order;
  }

  // A long program has thousands of expressions, so those wait while a statement may yet go.
  std::vector<Edit> open_edits() {
    const auto is_open = [&](const Edit& edit) {
      Candidate alone{best_, {}};
      return risk(edit) < kCertain && extend(alone, edit);
    };
    std::vector<Edit> edits = possible_edits(best_, is_open);
    if (size_of(best_).first > kLongProgram) {
      std::vector<Edit> coarse = edits;
      erase_where(coarse, [&](const Edit& edit) {
        return edit.action == Edit::Action::kKeepOperand || !is_open(edit);
      });
      if (!coarse.empty()) {
        return coarse;
      }
    }
    erase_where(edits, [&](const Edit& edit) { return !is_open(edit); });
    return edits;
  }

  std::vector<Candidate> propose() {
    const std::vector<Edit> open = open_edits();
    const std::size_t wanted =
        std::clamp(kLinesInRound / size_of(best_).first, kFewestCandidates, kMostCandidates);
    std::vector<Candidate> candidates;
    std::set<std::string> texts;
    const auto offer = [&](const Candidate& candidate) {
      if (candidates.size() < wanted && texts.insert(render({candidate.program}).text).second) {
        candidates.push_back(candidate);
      }
    };
    for (std::size_t index = 0; index < wanted && !open.empty(); ++index) {
      const double least =
          kCareful *
          std::pow(kBold / kCareful, static_cast<double>(index) / static_cast<double>(wanted - 1));
      Candidate candidate{best_, {}};
      double chance = 1;
      for (const Edit& edit : in_random_order(open)) {
        const double after = chance * (1 - risk(edit));
        if ((candidate.edits.empty() || after >= least) && extend(candidate, edit)) {
          chance = after;
        }
      }
      offer(candidate);
    }
    // Towards the end there are few different candidates, and single edits fill the round.
    for (auto edit = open.begin(); edit != open.end() && candidates.size() < wanted; ++edit) {
      Candidate alone{best_, {}};
      extend(alone, *edit);
      offer(alone);
    }
    return candidates;
  }

  void learn(const std::vector<Candidate>& candidates) {
    std::vector<Program> programs;
    programs.reserve(candidates.size());
    for (const Candidate& candidate : candidates) {
      programs.push_back(candidate.program);
    }
    std::set<int> failing;
    for (const Sighting& sighting : run_and_blame(programs, options_).sightings) {
      if (sighting.program >= 0 && is_target(sighting)) {
        failing.insert(sighting.program);
      }
    }
    const auto before = size_of(best_);
    for (const int index : failing) {
      for (const Edit& edit : candidates[index].edits) {
        risk(edit) = kCheckRisk;
      }
      if (size_of(programs[index]) < size_of(best_)) {
        best_ = programs[index];
      }
    }
    stale_ = stale_ || size_of(best_) < before;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      // An edit that gains nothing is of no more use than one that loses the symptom.
      if (failing.count(static_cast<int>(index)) == 0 || size_of(programs[index]) >= before) {
        blame(candidates[index].edits);
      }
    }
  }

  // Bayes' rule, given that at least one of the edits loses the symptom.
  void blame(const std::vector<Edit>& edits) {
    double all_safe = 1;
    for (const Edit& edit : edits) {
      all_safe *= 1 - risk(edit);
    }
    for (const Edit& edit : edits) {
      risk(edit) = std::min(1.0, risk(edit) / (1 - all_safe));
    }
  }

  Program best_;
  Sighting target_;
  const DriverOptions& options_;
  Random random_{0, 0};
  std::map<Edit, double> risks_;
  // Whether some risks were learnt on a larger program.
  bool stale_ = false;
};

}  // namespace

Program shrink(const Program& program, const Sighting& sighting, const DriverOptions& options,
               const Deadline& deadline, const fs::path& file) {
  Shrinker shrinker(program, sighting, options);
  std::vector<Program> improvements;
  auto size = size_of(shrinker.best());
  shrinker.try_without(&Program::separate);
  shrinker.try_without(&Program::spills);
  while (!deadline.passed() && shrinker.round()) {
    if (size_of(shrinker.best()) < size) {
      size = size_of(shrinker.best());
      improvements.push_back(shrinker.best());
      write_source(file, render({shrinker.best()}));
      seal(file);
      fmt::print("{}: {} lines after {:.0f} s\n", shown_path(file), size.first, deadline.elapsed());
      std::fflush(stdout);
    }
  }
  // So far a candidate has failed only in the company of others.
  while (!improvements.empty() && !shrinker.shows_alone(improvements.back())) {
    improvements.pop_back();
  }
  Program smallest = improvements.empty() ? program : improvements.back();
  write_source(file, render({smallest}));
  seal(file);
  return smallest;
}

}  // namespace lanecheck::fuzz
