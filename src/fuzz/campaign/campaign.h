// lanecheck fuzz.
#pragma once

#include "fuzz/campaign/setup.h"

namespace lanecheck::fuzz {

// Returns the exit status.
int run_campaign(const FuzzOptions& options);

// Writes the programs into the folder, a file for each, and runs nothing.
int write_programs(const FuzzOptions& options);

}  // namespace lanecheck::fuzz
