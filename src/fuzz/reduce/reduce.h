// lanecheck reduce.
#pragma once

#include <string>

#include "results/driver.h"

namespace lanecheck::fuzz {

struct ReduceOptions {
  DriverOptions driver;
  // A test, or the folder of a finding.
  std::string file;
  std::string out;
  // Picks the failure: part of its check's name or of its kind.
  std::string failure;
  double seconds = 0;
};

// Returns the exit status.
int reduce(ReduceOptions options);

}  // namespace lanecheck::fuzz
