// `lanecheck report`: JUnit XML, one self-contained HTML page, and the scorecard.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "results/results.h"

namespace lanecheck {

struct NamedRun {
  std::string name;
  Results results;
};

// Writes the files into OUT, or into the last of the FOLDERS if OUT is empty.
int report(const Words& folders, const std::string& out, const Words& speed_limits);

std::string junit_report(const std::vector<NamedRun>& runs);
std::string html_report(const std::vector<NamedRun>& runs, const nlohmann::json& scorecard);

}  // namespace lanecheck
