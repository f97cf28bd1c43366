#include "fuzz/campaign/finding.h"

namespace lanecheck::fuzz {

std::string Finding::cause() const {
  if (diagnosis.cause.empty()) {
    return configuration + ": " + symptom;
  }
  // Two compilers that leave the same clues have a defect each, unless it is the debugger's.
  if (is_known() || diagnosis.fault == "debugger") {
    return diagnosis.cause;
  }
  return configuration.substr(0, configuration.find(' ')) + ": " + diagnosis.cause;
}

}  // namespace lanecheck::fuzz
