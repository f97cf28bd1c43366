// lanecheck fuzz.
#pragma once

#include "fuzz/campaign/setup.h"

namespace lanecheck::fuzz {

// Returns the exit status.
struct CampaignEnd {
  int status = 0;
  // The folders of the causes that no record explains.
  std::vector<fs::path> new_findings;
};

CampaignEnd run_campaign(const FuzzOptions& options);

// Writes the programs into the folder, a file for each, and runs nothing.
int write_programs(const FuzzOptions& options);

}  // namespace lanecheck::fuzz
