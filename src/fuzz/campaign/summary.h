// What a campaign says about itself.
#pragma once

#include <cstdint>
#include <string>

#include "fuzz/campaign/ledger.h"
#include "results/driver.h"

namespace lanecheck::fuzz {

// The goal is the number of programs asked for, or 0.
std::string progress_line(const Ledger& ledger, std::uint64_t goal);

void print_summary(const Ledger& ledger, const fs::path& out, const DriverOptions& options);

}  // namespace lanecheck::fuzz
