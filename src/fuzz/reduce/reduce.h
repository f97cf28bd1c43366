// lanecheck reduce.
#pragma once

#include <string>

#include "results/driver.h"

namespace lanecheck::fuzz {

struct ReduceOptions {
  DriverOptions driver;
  std::string file, out;
  // Picks the failure: part of its check's name or of its kind.
  std::string failure;
  double seconds = 0;
  // For C-Vise's sake: only say whether the file has this signature.
  std::string signature;
};

// Returns the exit status.
int reduce(const ReduceOptions& options);

}  // namespace lanecheck::fuzz
