// `lanecheck report`: JUnit XML and one self-contained HTML page.
#pragma once

#include "results/results.h"

namespace lanecheck {

struct NamedRun {
  std::string name;
  Results results;
};

// Writes junit.xml and report.html into OUT, or into the last of the FOLDERS if OUT is empty.
int report(const Words& folders, const std::string& out);

std::string junit_report(const std::vector<NamedRun>& runs);
std::string html_report(const std::vector<NamedRun>& runs);

}  // namespace lanecheck
