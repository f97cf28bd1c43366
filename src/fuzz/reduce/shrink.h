// Shrinks a generated program on its own structure.
#pragma once

#include "fuzz/trial/deadline.h"
#include "fuzz/trial/trial.h"

namespace lanecheck::fuzz {

// The smallest program found that, run by itself, still shows the sighting's symptom at the same
// statement. Each round's best goes to the file at once, so an interrupt loses little.
Program shrink(const Program& program, const Sighting& sighting, const DriverOptions& options,
               const Deadline& deadline, const fs::path& file);

}  // namespace lanecheck::fuzz
