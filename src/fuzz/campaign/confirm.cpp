#include "fuzz/campaign/confirm.h"

#include "fuzz/campaign/opinions.h"

namespace lanecheck::fuzz {
namespace {

// A failure that comes again with other clues is no less real, unless those are of a known cause.
const Sighting* repetition(const Finding& finding, const Trial& again) {
  const Sighting* alike = nullptr;
  for (const Sighting& sighting : again.sightings) {
    const Finding seen = finding_of(finding.configuration, sighting);
    if (seen.cause() == finding.cause()) {
      return &sighting;
    }
    if (alike == nullptr && seen.symptom == finding.symptom && !seen.is_known() &&
        !finding.is_known()) {
      alike = &sighting;
    }
  }
  return alike;
}

}  // namespace

Finding finding_of(const std::string& configuration, const Sighting& sighting) {
  Finding finding;
  finding.configuration = configuration;
  finding.symptom = sighting.symptom.words();
  finding.message = sighting.check.message;
  finding.diagnosis = sighting.check.diagnosis;
  finding.diagnosis.cause = sighting.check.cause;
  return finding;
}

void confirm(Finding& finding, const std::vector<Program>& programs, const DriverOptions& options,
             const fs::path& out, const fs::path& folder) {
  const Trial again = run_together(programs, options, out / folder);
  const Sighting* sighting = repetition(finding, again);
  if (sighting == nullptr) {
    fs::remove_all(out / folder);
    return;
  }
  finding.confirmed = true;
  finding.compiler = options.compiler;
  finding.file = source_in(folder, programs.front().recipe).string();
  finding.check = sighting->check.name;
  finding.message = sighting->check.message;
  finding.diagnosis.details = sighting->check.diagnosis.details;
  finding.blame = blame_of(finding.diagnosis);
}

void diagnose_anew(Finding& finding, const DriverOptions& options, const fs::path& out) {
  const ScratchFolder scratch;
  const Results results =
      run_driver("run", options, scratch.path(), {(out / finding.file).string()});
  for (const Check& check : results.checks) {
    const Diagnosis& now = check.diagnosis;
    if (check.name != finding.check || now.cause.empty() || now.cause == finding.diagnosis.cause) {
      continue;
    }
    finding.diagnosis = now;
    // What a second tool has shown still holds.
    if (finding.is_known() || finding.blame.empty()) {
      finding.blame = blame_of(now);
    }
  }
}

}  // namespace lanecheck::fuzz
