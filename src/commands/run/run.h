// `lanecheck run` and `lanecheck suite`.
#pragma once

#include "results/driver.h"

namespace lanecheck {

struct RunOptions {
  DriverOptions driver;
  Words tests;
  std::string out;
};

int run_files(const RunOptions& options);

// LEVELS are optimization levels such as "-O2", "O2" or "2".
int run_suite(RunOptions options, const Words& levels);

}  // namespace lanecheck
