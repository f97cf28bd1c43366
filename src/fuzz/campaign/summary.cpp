#include "fuzz/campaign/summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "fuzz/trial/trial.h"
#include "support/errors.h"
#include "support/process.h"
#include "support/terminal.h"

namespace lanecheck::fuzz {
namespace {

void print_row(const std::string& label, const std::string& text) {
  fmt::print("    {}{}\n", label, printable(text));
}

void print_heading(const Finding& finding, bool fails) {
  const std::string programs = counted(finding.programs, "program");
  const std::string where =
      fmt::format("{}: {}, in {}", finding.configuration, finding.symptom, programs);
  if (fails) {
    fmt::print("\n{} {}\n", styled(Style::kBad, "finding:"), where);
  } else if (finding.is_known()) {
    fmt::print("\n{} {}, in {}\n", styled(Style::kNotice, "known:"),
               printable(finding.diagnosis.defect), programs);
  } else {
    fmt::print("\n{} {}; the last was number {}\n", styled(Style::kFaint, "not repeated:"), where,
               finding.number);
    if (!finding.message.empty()) {
      print_row("", finding.message);
    }
  }
}

void print_details(const Finding& finding, const fs::path& out, DriverOptions options) {
  print_row("", finding.message);
  print_row(finding.is_known() ? "known cause: " : "new cause: ", finding.cause());
  for (const Words* sentences : {&finding.diagnosis.details, &finding.opinions}) {
    for (const std::string& sentence : *sentences) {
      print_row("- ", sentence);
    }
  }
  if (!finding.blame.empty()) {
    print_row("at fault: ", finding.blame);
  }
  for (const auto& [configuration, symptoms] : finding.symptoms) {
    for (const auto& [symptom, programs] : symptoms) {
      if (configuration != finding.configuration || symptom != finding.symptom) {
        print_row("also as: ", fmt::format("{}: {}, in {}", configuration, symptom,
                                           counted(programs, "program")));
      }
    }
  }
  options.compiler = finding.compiler;
  const fs::path file = out / (finding.reduced.empty() ? finding.file : finding.reduced);
  fmt::print("    lanecheck run {} {}\n", printable(shell_line({shown_path(file)})),
             printable(shell_line(command_words(options))));
}

}  // namespace

std::string progress_line(const Ledger& ledger, std::uint64_t goal) {
  const Tally total = ledger.total();
  return fmt::format("[{}{}] {} checked in {:.0f} s ({:.0f} fresh ones a minute), {}, {} known",
                     ledger.done.size(), goal > 0 ? fmt::format("/{}", goal) : "",
                     counted(total.values(), "value"), ledger.seconds,
                     60 * static_cast<double>(total.fresh) / std::max(ledger.seconds, 1.0),
                     counted(ledger.new_causes(), "new cause"), ledger.known_causes());
}

void print_summary(const Ledger& ledger, const fs::path& out, const DriverOptions& options) {
  // What is new comes last, where the eye falls.
  for (const bool is_new : {false, true}) {
    for (const auto& [name, finding] : ledger.findings) {
      if (finding.is_new() != is_new) {
        continue;
      }
      print_heading(finding, ledger.fails(finding));
      if (ledger.fails(finding)) {
        print_details(finding, out, options);
      }
    }
  }
  constexpr const char* kRow = "{:<14}{:>10}{:>10}{:>10}{:>10}{:>10}{:>13}\n";
  fmt::print("\n");
  fmt::print(kRow, "", "programs", "untested", "checks", "values", "fresh", "unavailable");
  for (const auto& [configuration, tally] : ledger.tallies) {
    fmt::print(kRow, configuration, tally.programs, tally.untested, tally.checks, tally.values(),
               tally.fresh, tally.unavailable);
  }
  fmt::print("{}\n", progress_line(ledger, 0));
  if (ledger.exit_status() == kBadCall) {
    fmt::print(stderr, "lanecheck: error: no value was checked\n");
  }
}

}  // namespace lanecheck::fuzz
