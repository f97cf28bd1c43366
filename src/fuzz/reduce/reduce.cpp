#include "fuzz/reduce/reduce.h"

#include <fmt/core.h>

#include <algorithm>

#include "fuzz/generate/render.h"
#include "fuzz/reduce/seal.h"
#include "fuzz/reduce/shrink.h"
#include "results/finding.h"
#include "support/errors.h"

namespace lanecheck::fuzz {
namespace {

void reduce_generated(const Program& program, const ReduceOptions& options, const fs::path& out) {
  const Deadline deadline(options.seconds);
  const Trial trial = run_and_blame({program}, options.driver);
  if (!trial.problems.empty()) {
    throw Error(kCannotTest, trial.problems.front());
  }
  const auto chosen =
      std::find_if(trial.sightings.begin(), trial.sightings.end(), [&](const Sighting& one) {
        const std::string words = one.check.name + " (" + one.check.kind + ")";
        return !one.check.follows && words.find(options.failure) != std::string::npos;
      });
  if (chosen == trial.sightings.end()) {
    const std::string match =
        options.failure.empty() ? "" : " that matches \"" + options.failure + "\"";
    throw Error(kBadCall, fmt::format("{} has no failure{}, so there is nothing to reduce",
                                      options.file, match));
  }
  shrink(program, *chosen, options.driver, deadline, out);
}

// The library reduces what people and audits have written. It leaves its best so far, even if it is
// interrupted.
int reduce_written(const ReduceOptions& options, const fs::path& out) {
  const ScratchFolder scratch;
  const fs::path best = scratch.path() / out.filename();
  const fs::path parts = out.filename().string() + ".parts";
  if (fs::exists(out.parent_path() / parts)) {
    throw not_ours(out.parent_path() / parts);
  }
  const auto keep_best = [&] {
    if (fs::exists(scratch.path() / parts)) {
      fs::create_directories(out.parent_path());
      fs::copy(scratch.path() / parts, out.parent_path() / parts);
      fmt::print("The sources could not all be merged. The others are in {}\n",
                 shown_path(out.parent_path() / parts));
    }
    if (fs::exists(best)) {
      write_file(out, read_file(best));
      seal(out);
    }
  };
  int status = 0;
  try {
    status =
        call_driver("reduce", options.driver,
                    {options.file, best, parts, std::to_string(options.seconds), options.failure});
  } catch (const Error&) {
    keep_best();
    throw;
  }
  keep_best();
  return status;
}

std::ptrdiff_t lines_in(const std::string& text) {
  return std::count(text.begin(), text.end(), '\n');
}

}  // namespace

int reduce(ReduceOptions options) {
  if (is_finding(options.file)) {
    const FindingFolder finding = open_finding(options.file, options.driver);
    options.file = finding.test;
    options.out = options.out.empty() ? finding.reduced.string() : options.out;
  }
  const fs::path file = options.file;
  const std::string text = read_file(file);
  fs::path out = options.out;
  if (out.empty()) {
    out = fs::path(file).replace_extension(".reduced" + file.extension().string());
  }
  if (fs::is_directory(out) || (fs::exists(out) && fs::equivalent(out, file))) {
    throw Error(kBadCall, fmt::format("--out must name another file than {}", file.string()));
  }
  if (fs::exists(out) && !fs::is_empty(out) && !is_sealed(out)) {
    throw not_ours(out);
  }
  if (const auto program = regenerate(text)) {
    reduce_generated(*program, options, fs::absolute(out));
  } else if (const int status = reduce_written(options, fs::absolute(out))) {
    return status;
  }
  fmt::print("Reduced {} to {} lines: {}\n", shown_path(file), lines_in(read_file(out)),
             shown_path(out));
  return kHeld;
}

}  // namespace lanecheck::fuzz
