// Runs generated programs through the kit, and says which of them showed what.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fuzz/generate/program.h"
#include "results/driver.h"

namespace lanecheck::fuzz {

// Failures with one symptom count as one finding.
struct Symptom {
  // "value", "stops", "masks", "callers", "steps", "result", "fault", "breakpoint" or "session".
  std::string subject;
  std::string kind;
  std::string place;
  // For a value: see storage_of.
  std::string storage;

  // "wrong value in inlined function", "wrong line of steps in kernel".
  std::string words() const;
};

struct Sighting {
  Symptom symptom;
  // The index of the program, or -1 if the whole session failed.
  int program = -1;
  Id statement = 0;
  Id watched = 0;
  Check check;
};

struct Trial {
  std::vector<Sighting> sightings;
  // Why a program could not be tested, for each that could not.
  Words problems;
  std::int64_t reads = 0;
  std::int64_t unavailable = 0;
  // The values that were compared, and were neither constant nor repeated.
  std::int64_t fresh = 0;
  std::int64_t checks = 0;

  // The first sighting that Symptom::words() describes so, or null.
  const Sighting* find(const std::string& words) const;
};

// Writes the programs as one file in the folder, and leaves the results in its "run".
Trial run_together(const std::vector<Program>& programs, const DriverOptions& options,
                   const fs::path& folder);

// Keeps no files. If the session fails, or the file does not compile, each program is run by
// itself to see whose fault that is.
Trial run_and_blame(const std::vector<Program>& programs, const DriverOptions& options);

fs::path source_in(const fs::path& folder, const Recipe& recipe);

// The options as the words of a lanecheck command, less --jobs.
Words command_words(const DriverOptions& options);

}  // namespace lanecheck::fuzz
