// `lanecheck bundle`: a folder that reproduces a failure without the kit.
#pragma once

#include "results/driver.h"

namespace lanecheck {

struct BundleOptions {
  DriverOptions driver;
  std::string input;  // a source file to run, or the folder of a run
  std::string check;  // part of a check's name
  std::string out;
};

int bundle(const BundleOptions& options);

}  // namespace lanecheck
