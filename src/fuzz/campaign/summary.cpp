#include "fuzz/campaign/summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "fuzz/trial/trial.h"
#include "support/errors.h"
#include "support/process.h"
#include "support/terminal.h"

namespace lanecheck::fuzz {
namespace {

void print_finding(const Finding& finding, const fs::path& out, DriverOptions options) {
  const std::string where = fmt::format("{}: {}, in {}", finding.configuration, finding.symptom,
                                        counted(finding.programs, "program"));
  if (!finding.confirmed) {
    fmt::print("\n{} {}; the last was number {}\n", styled(Style::kFaint, "not repeated:"), where,
               finding.number);
    return;
  }
  fmt::print("\n{} {}\n    {}\n", styled(Style::kBad, "finding:"), where,
             printable(finding.message));
  if (!finding.blame.empty()) {
    fmt::print("    at fault: {}\n", printable(finding.blame));
  }
  options.compiler = finding.compiler;
  const fs::path file = out / (finding.reduced.empty() ? finding.file : finding.reduced);
  fmt::print("    lanecheck run {} {}\n", printable(shell_line({shown_path(file)})),
             printable(shell_line(command_words(options))));
}

}  // namespace

std::string progress_line(const Ledger& ledger, std::uint64_t goal) {
  const auto findings = std::count_if(ledger.findings.begin(), ledger.findings.end(),
                                      [](const auto& one) { return one.second.confirmed; });
  const std::int64_t values = ledger.total().values();
  return fmt::format("[{}{}] {} checked in {:.0f} s ({:.0f} a minute), {}", ledger.done.size(),
                     goal > 0 ? fmt::format("/{}", goal) : "", counted(values, "value"),
                     ledger.seconds,
                     60 * static_cast<double>(values) / std::max(ledger.seconds, 1.0),
                     counted(findings, "finding"));
}

void print_summary(const Ledger& ledger, const fs::path& out, const DriverOptions& options) {
  for (const auto& [name, finding] : ledger.findings) {
    print_finding(finding, out, options);
  }
  constexpr const char* kRow = "{:<14}{:>10}{:>10}{:>10}{:>10}{:>13}\n";
  fmt::print("\n");
  fmt::print(kRow, "", "programs", "untested", "checks", "values", "unavailable");
  for (const auto& [configuration, tally] : ledger.tallies) {
    fmt::print(kRow, configuration, tally.programs, tally.untested, tally.checks, tally.values(),
               tally.unavailable);
  }
  fmt::print("{}\n", progress_line(ledger, 0));
  if (ledger.exit_status() == kBadCall) {
    fmt::print(stderr, "lanecheck: error: no value was checked\n");
  }
}

}  // namespace lanecheck::fuzz
