// Repeats a sighting in a fresh debugger, and asks a second debugger for its view.
#pragma once

#include "fuzz/campaign/ledger.h"
#include "fuzz/trial/trial.h"

namespace lanecheck::fuzz {

// If the programs show the finding's symptom again, fills in the finding, and leaves their file
// and its results in the finding's folder under OUT.
void confirm(Finding& finding, const std::string& name, const std::vector<Program>& programs,
             const DriverOptions& options, const std::string& second_debugger, const fs::path& out);

}  // namespace lanecheck::fuzz
