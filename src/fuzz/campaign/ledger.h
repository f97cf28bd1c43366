// What a campaign has done and found so far: campaign.json, and the result files made from it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "results/results.h"

namespace lanecheck::fuzz {

// For one compiler at one level.
struct Tally {
  std::int64_t programs = 0, untested = 0, checks = 0, reads = 0, unavailable = 0;

  std::int64_t values() const { return reads - unavailable; }
};

// A symptom under one compiler and level. It is a finding once it has been confirmed.
struct Finding {
  std::string configuration, symptom;
  // In how many programs it was seen, and at how many the next attempt to confirm it is due.
  std::int64_t programs = 0, due = 1, attempts = 0;
  bool confirmed = false;
  // The program that the last attempt was made with.
  std::uint64_t number = 0;
  // The files are relative to the campaign's folder.
  std::string compiler, file, reduced, check, message, blame;
};

struct Ledger {
  // All that must be the same for a campaign to go on.
  std::map<std::string, std::string> identity;
  std::set<std::uint64_t> done;
  std::map<std::string, Tally> tallies;
  // By the name of the finding's folder.
  std::map<std::string, Finding> findings;
  double seconds = 0;

  Tally total() const;
  int exit_status() const;
};

// The ledger in the folder, or a new one. Throws if the folder holds another campaign.
Ledger open_ledger(const fs::path& out, const std::map<std::string, std::string>& identity);

// Writes campaign.json, results.json, gdb.sum and gdb.log. The board is as the probe's
// results.json has it.
void save_ledger(const Ledger& ledger, const fs::path& out, const fs::path& probe);

fs::path finding_folder(const std::string& name);

}  // namespace lanecheck::fuzz
