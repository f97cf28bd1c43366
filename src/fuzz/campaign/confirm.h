// Repeats a sighting in a fresh debugger, and diagnoses a stored finding anew.
#pragma once

#include "fuzz/campaign/finding.h"
#include "fuzz/trial/trial.h"

namespace lanecheck::fuzz {

// The finding that a sighting under the named configuration would be.
Finding finding_of(const std::string& configuration, const Sighting& sighting);

// If the programs show the finding's cause again, fills in the finding, and leaves their file and
// its results in FOLDER, which is relative to OUT.
void confirm(Finding& finding, const std::vector<Program>& programs, const DriverOptions& options,
             const fs::path& out, const fs::path& folder);

// Runs a confirmed finding's file, since a record may have been written for it meanwhile. If it no
// longer fails, the finding stays as it is.
void diagnose_anew(Finding& finding, const DriverOptions& options, const fs::path& out);

}  // namespace lanecheck::fuzz
