// What a campaign has done and found so far: campaign.json, and the result files made from it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "fuzz/campaign/finding.h"

namespace lanecheck::fuzz {

// For one compiler at one level.
struct Tally {
  std::int64_t programs = 0, untested = 0, checks = 0, reads = 0, unavailable = 0;
  // The values that were neither constant nor repeated.
  std::int64_t fresh = 0;

  std::int64_t values() const { return reads - unavailable; }
  Tally& operator+=(const Tally& other);
};

struct Ledger {
  // All that must be the same for a campaign to go on.
  std::map<std::string, std::string> identity;
  std::set<std::uint64_t> done;
  std::map<std::string, Tally> tallies;
  // By the name of the finding's folder.
  std::map<std::string, Finding> findings;
  double seconds = 0;
  // Whether known causes pass. It is not stored, so a campaign may go on with the other choice.
  bool new_only = false;
  // Stored as true while a campaign runs, so it stays true if that is killed.
  bool is_running = false;
  // For merged campaigns, a sentence on each that is missing or was cut short.
  Words losses;

  Tally total() const;
  int exit_status() const;
  std::size_t new_causes() const;
  std::size_t known_causes() const;

  bool fails(const Finding& finding) const {
    return new_only ? finding.is_new() : finding.confirmed;
  }

  // The name of the finding with the cause of SEEN, which is entered if there is none. A new name
  // is that of no folder in OUT.
  std::string enter(const Finding& seen, const fs::path& out);
};

// The ledger that is stored in the folder.
Ledger read_ledger(const fs::path& out);

// The ledger in the folder, or a new one. Throws if the folder holds another campaign.
Ledger open_ledger(const fs::path& out, const std::map<std::string, std::string>& identity);

// Writes campaign.json, results.json, gdb.sum and gdb.log. The board is as the
// results.json in the folder PROBE has it.
void save_ledger(const Ledger& ledger, const fs::path& out, const fs::path& probe);

fs::path finding_folder(const std::string& name);

}  // namespace lanecheck::fuzz
