#include "fuzz/trial/trial.h"

#include <algorithm>
#include <set>

#include "fuzz/generate/render.h"
#include "fuzz/generate/types.h"

namespace lanecheck::fuzz {
namespace {

Trial trial_of(const Results& results, const Source& source, std::size_t programs) {
  Trial trial;
  for (const Problem& problem : results.problems) {
    trial.problems.push_back(problem.message);
  }
  // Where the stops are wrong, they no longer pair with the record, and nothing else counts.
  std::set<int> unpaired;
  for (const Check& check : results.checks) {
    const std::string subject = check.line == 0 ? "session" : check.subject;
    if (unpaired.count(check.line) > 0 || (check.routine && check.status == "PASS")) {
      continue;
    }
    if (subject == "value") {
      trial.reads += check.reads;
      trial.unavailable += check.unavailable;
      trial.fresh += check.fresh;
    }
    if (check.check == "fault is reported" && check.status != "UNTESTED") {
      ++trial.reads;
    }
    trial.checks += check.status == "PASS" || check.status == "FAIL" ? 1 : 0;
    if (check.status != "FAIL") {
      continue;
    }
    if (subject == "breakpoint" || subject == "stops") {
      unpaired.insert(check.line);
    }
    Origin origin{programs == 1 ? 0 : -1, 0, "program"};
    if (check.line > 0) {
      origin = source.lines.at(check.line - 1);
    }
    trial.sightings.push_back({{subject, check.kind, origin.place, storage_of(check.expression)},
                               origin.program,
                               origin.statement,
                               origin.watched[check.expression],
                               check});
  }
  return trial;
}

}  // namespace

std::string Symptom::words() const {
  const bool plain = subject == "value" || subject == "session" || subject == "result";
  const std::string what = plain ? storage : subject;
  return kind + (what.empty() ? "" : " of " + what) + " in " + place;
}

const Sighting* Trial::find(const std::string& words) const {
  const auto found = std::find_if(sightings.begin(), sightings.end(), [&](const Sighting& one) {
    return one.symptom.words() == words;
  });
  return found == sightings.end() ? nullptr : &*found;
}

fs::path source_in(const fs::path& folder, const Recipe& recipe) {
  return folder / ("program" + extension(recipe));
}

Trial run_together(const std::vector<Program>& programs, const DriverOptions& options,
                   const fs::path& folder) {
  const Source source = render(programs);
  const fs::path file = fs::absolute(source_in(folder, programs.front().recipe));
  write_source(file, source);
  return trial_of(run_driver("run", options, folder / "run", {file.string()}), source,
                  programs.size());
}

Trial run_and_blame(const std::vector<Program>& programs, const DriverOptions& options) {
  const ScratchFolder scratch;
  Trial together = run_together(programs, options, scratch.path());
  const auto unblamed = std::find_if(together.sightings.begin(), together.sightings.end(),
                                     [](const Sighting& one) { return one.program < 0; });
  if (programs.size() == 1 || (together.problems.empty() && unblamed == together.sightings.end())) {
    return together;
  }
  Trial all;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    Trial own = run_together({programs[index]}, options, scratch.path());
    for (Sighting& sighting : own.sightings) {
      sighting.program = static_cast<int>(index);
      all.sightings.push_back(sighting);
    }
    all.problems.insert(all.problems.end(), own.problems.begin(), own.problems.end());
    all.reads += own.reads;
    all.unavailable += own.unavailable;
    all.fresh += own.fresh;
    all.checks += own.checks;
  }
  if (unblamed != together.sightings.end() && all.find(unblamed->symptom.words()) == nullptr) {
    all.sightings.push_back(*unblamed);
  }
  return all;
}

Words command_words(const DriverOptions& options) {
  const std::pair<std::string, Words> named[] = {{"--board", options.boards},
                                                 {"--compiler", {options.compiler}},
                                                 {"--debugger", {options.debugger}},
                                                 {"--set", options.settings}};
  Words words;
  for (const auto& [option, values] : named) {
    for (const std::string& value : values) {
      if (!value.empty()) {
        words.insert(words.end(), {option, value});
      }
    }
  }
  return words;
}

}  // namespace lanecheck::fuzz
