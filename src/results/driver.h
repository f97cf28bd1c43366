// Runs lib/suite, which does all the building, debugging and judging.
#pragma once

#include <cstdint>
#include <string>

#include "results/results.h"

namespace lanecheck {

// An empty field leaves the kit's default.
struct DriverOptions {
  Words boards;
  std::string compiler, debugger, jobs;
  Words settings;  // NAME=value, and the flags of the driver's commands
  // Whether the driver prints its own progress and summary.
  bool talkative = false;
  // If not 0, the time in microseconds from which the run counts as waiting for a device.
  std::int64_t born = 0;

  // The options without the board and the tools, which a finding has of its own.
  DriverOptions settings_only() const { return {{}, "", "", jobs, settings}; }
};

// The options as the driver takes them: NAME=value, and --target_board=NAME.
Words driver_words(const DriverOptions& options);

// Refuses the settings with NAMES, which SUBCOMMAND would ignore, and one that is given two values.
void refuse_settings(const DriverOptions& options, const std::string& subcommand,
                     const Words& names = {});

// ACTION is "run" (TESTS are files with directives), "check" (scripts of the suite) or "boards".
// The results' status_code is the verdict. OUT gets gdb.sum, gdb.log and results.json.
Results run_driver(const std::string& action, const DriverOptions& options, const fs::path& out,
                   const Words& tests = {});

// For how long all the runs of this command have held a device so far.
double device_seconds_held();

// Throws if one of the files is there, and the kit has not written it.
void claim_files(const std::vector<fs::path>& files);

// Runs one of the driver's commands, and returns its status.
int call_driver(const std::string& action, const DriverOptions& options, const Words& operands);

}  // namespace lanecheck
