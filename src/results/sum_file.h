// DejaGnu's .sum files, from this kit or from any other suite.
#pragma once

#include <string>
#include <vector>

#include "support/files.h"

namespace lanecheck {

enum class Outcome { kPasses, kFailsAsKnown, kFails, kNotChecked };

struct SumLine {
  std::string board, status, name;
  // The text in parentheses at the end, which by GDB's custom is no part of the name.
  std::string remark;
  Outcome outcome = Outcome::kNotChecked;
};

struct SumFile {
  fs::path path;
  std::vector<SumLine> lines;
  std::vector<std::string> errors;
  // Whether it has the summary with which a finished run ends, and no sign of an interrupt.
  bool is_complete = false;
};

// Takes a .sum file, or a run's folder.
SumFile read_sum(const fs::path& path);

}  // namespace lanecheck
