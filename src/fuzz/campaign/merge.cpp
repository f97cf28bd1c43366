#include "fuzz/campaign/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "fuzz/campaign/summary.h"
#include "support/errors.h"
#include "support/terminal.h"

namespace lanecheck::fuzz {
namespace {

struct Part {
  fs::path folder;
  Ledger ledger;
};

// A finding, and the folder that has its files.
struct Example {
  Finding finding;
  fs::path folder;
};

void require_same_campaign(const Part& part, const std::vector<Part>& earlier) {
  for (const Part& other : earlier) {
    for (const auto& [key, value] : part.ledger.identity) {
      const auto own = other.ledger.identity.find(key);
      const bool is_same = own != other.ledger.identity.end() && own->second == value;
      if (is_same == (key == "seed")) {
        throw Error(kBadCall, fmt::format("{} and {} cannot be merged: they {} {}",
                                          other.folder.string(), part.folder.string(),
                                          is_same ? "have the same" : "differ in", key));
      }
    }
  }
}

std::vector<Part> read_parts(const Words& folders, Words& losses) {
  std::vector<Part> parts;
  for (const std::string& folder : folders) {
    if (!fs::exists(fs::path(folder) / "campaign.json")) {
      losses.push_back(fmt::format("the campaign in {} is missing", folder));
      continue;
    }
    const Part part{folder, read_ledger(folder)};
    require_same_campaign(part, parts);
    if (part.ledger.is_running) {
      losses.push_back(fmt::format("the campaign in {} did not finish: it has {}", folder,
                                   counted(part.ledger.done.size(), "program")));
    }
    parts.push_back(part);
  }
  if (parts.empty()) {
    throw Error(kBadCall, "none of the folders holds a campaign");
  }
  return parts;
}

// By cause, the finding that has come the furthest, with the counts of all.
std::map<std::string, Example> best_examples(const std::vector<Part>& parts) {
  const auto progress = [](const Finding& finding) {
    return std::tuple(finding.confirmed, !finding.reduced.empty());
  };
  std::map<std::string, Example> examples;
  for (const Part& part : parts) {
    for (const auto& [name, finding] : part.ledger.findings) {
      Example other{finding, part.folder / finding_folder(name)};
      const auto [place, is_first] = examples.try_emplace(finding.cause(), other);
      if (is_first) {
        continue;
      }
      Example& best = place->second;
      if (progress(other.finding) > progress(best.finding)) {
        std::swap(best, other);
      }
      best.finding.programs += other.finding.programs;
      for (const auto& [configuration, symptoms] : other.finding.symptoms) {
        for (const auto& [symptom, programs] : symptoms) {
          best.finding.symptoms[configuration][symptom] += programs;
        }
      }
    }
  }
  return examples;
}

void adopt(const Example& example, Ledger& ledger, const fs::path& out) {
  const std::string name = ledger.enter(example.finding, out);
  Finding& finding = ledger.findings.at(name);
  if (fs::exists(example.folder)) {
    fs::create_directories(out / finding_folder(name));
    fs::copy(example.folder, out / finding_folder(name),
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  for (std::string* file : {&finding.file, &finding.reduced}) {
    *file = file->empty() ? fs::path() : finding_folder(name) / fs::path(*file).filename();
  }
}

}  // namespace

int merge_campaigns(const Words& folders, const fs::path& out, bool new_only) {
  if (fs::exists(out) && !(fs::is_directory(out) && fs::is_empty(out))) {
    throw Error(kBadCall, fmt::format("{} is not empty: merge into a new folder", out.string()));
  }
  Ledger ledger;
  ledger.new_only = new_only;
  const std::vector<Part> parts = read_parts(folders, ledger.losses);
  Words seeds;
  for (const Part& part : parts) {
    ledger.identity = part.ledger.identity;
    seeds.push_back(ledger.identity["seed"]);
    ledger.seconds = std::max(ledger.seconds, part.ledger.seconds);
    for (const auto& [configuration, tally] : part.ledger.tallies) {
      ledger.tallies[configuration] += tally;
    }
    // Each seed numbers its programs from 0, so here they are only counted.
    for (std::size_t count = part.ledger.done.size(); count > 0; --count) {
      ledger.done.insert(ledger.done.size());
    }
  }
  // No --seed equals this, so the sum cannot be resumed as if it were one campaign.
  ledger.identity["seed"] = fmt::format("{} (merged)", fmt::join(seeds, ", "));
  ledger.is_running = !ledger.losses.empty();
  for (const auto& [cause, example] : best_examples(parts)) {
    adopt(example, ledger, out);
  }
  save_ledger(ledger, out, parts.front().folder);
  DriverOptions options;
  options.boards = {ledger.identity["board"]};
  print_summary(ledger, fs::absolute(out), options);
  for (const std::string& loss : ledger.losses) {
    fmt::print(stderr, "lanecheck: error: {}\n", printable(loss));
  }
  return ledger.exit_status();
}

}  // namespace lanecheck::fuzz
