// `lanecheck compare`.
#pragma once

#include <string>

namespace lanecheck {

struct CompareOptions {
  std::string before, after;
  bool all = false;
  bool strict = false;
};

int compare(const CompareOptions& options);

}  // namespace lanecheck
