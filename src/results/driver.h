// Runs lib/suite, which does all the building, debugging and judging.
#pragma once

#include <string>

#include "results/results.h"

namespace lanecheck {

// An empty field leaves the kit's default.
struct DriverOptions {
  Words boards;
  std::string compiler, debugger, launcher, core, timeout, timeout_scale, jobs;
  Words known_failures;
  Words settings;  // NAME=value
  // Whether the driver prints its own progress and summary.
  bool talkative = false;
};

// ACTION is "run" (TESTS are files with directives), "check" (scripts of the suite) or "boards".
// The results' status_code is the verdict. OUT gets gdb.sum, gdb.log and results.json.
Results run_driver(const std::string& action, const DriverOptions& options, const fs::path& out,
                   const Words& tests = {});

}  // namespace lanecheck
