// The folder of a finding, which remembers how its test is run.
#pragma once

#include "results/driver.h"

namespace lanecheck {

struct FindingFolder {
  // The test as it was found, and the place of its reduced form.
  fs::path test, reduced;
  // The files that its program reads.
  Words data;

  const fs::path& best() const { return fs::exists(reduced) ? reduced : test; }
};

// Whether PATH is the folder of an audit's finding or of a campaign's.
bool is_finding(const fs::path& path);

// BOARD, or the one beside it that takes DEBUGGER: on the host, LLDB has a board of its own.
std::string board_for_debugger(const std::string& board, const std::string& debugger);

// Adds the finding's board and tools to OPTIONS, unless those name others.
FindingFolder open_finding(const fs::path& folder, DriverOptions& options);

}  // namespace lanecheck
