// lanecheck fuzz --merge.
#pragma once

#include "results/results.h"

namespace lanecheck::fuzz {

// Joins the campaigns in FOLDERS, which differ only in their seeds, into the new folder OUT. Each
// cause is there once. Returns the exit status.
int merge_campaigns(const Words& folders, const fs::path& out, bool new_only);

}  // namespace lanecheck::fuzz
