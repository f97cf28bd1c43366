// `lanecheck run` and `lanecheck suite`.
#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.h"
#include "results/diagnostic.h"
#include "results/finding.h"
#include "support/process.h"
#include "support/terminal.h"
#include "support/text.h"

namespace lanecheck {
namespace {

int run_aloud(const std::string& action, DriverOptions& options, const std::string& out,
              const Words& operands) {
  options.talkative = true;
  const Results results = run_driver(action, options, out, operands);
  fmt::print("The results are in {}\n", printable(out));
  return results.status_code;
}

}  // namespace

int run_files(DriverOptions options, Words files, const std::string& out) {
  const std::string finding = files.size() == 1 && is_finding(files.front()) ? files.front() : "";
  if (!finding.empty()) {
    files = {open_finding(finding, options).best()};
  }
  refuse_settings(options, "run", {"CAPABILITY"});
  const ScratchFolder scratch;
  const Results results =
      run_driver("run", options, out.empty() ? scratch.path() : fs::path(out), files);
  print_results(results);
  const auto failure = std::find_if(results.checks.begin(), results.checks.end(),
                                    [](const Check& check) { return check.status == "FAIL"; });
  if (failure != results.checks.end()) {
    const Session* session = results.session_of(*failure);
    Words bundle = {"lanecheck", "bundle", out};
    if (out.empty() && session != nullptr) {
      bundle.back() = finding.empty() ? shown_path(session->source) : finding;
    }
    const char* remark = out.empty() ? ", with the same options" : "";
    fmt::print("{}\n", styled(Style::kFaint,
                              fmt::format("For a bug report: {}{}", shell_line(bundle), remark)));
  }
  return results.status_code;
}

int run_suite(DriverOptions options, const Words& tests, const Words& levels,
              const std::string& out) {
  Words flags;
  for (const std::string& level : levels) {
    flags.push_back((starts_with(level, "-") ? "" : starts_with(level, "O") ? "-" : "-O") + level);
  }
  if (!flags.empty()) {
    options.settings.push_back("OPTIMIZE=" + shell_line(flags));
  }
  refuse_settings(options, "suite", {"CORE"});
  return run_aloud("check", options, out, tests);
}

int merge_shards(DriverOptions options, const Words& folders, const std::string& out) {
  if (folders.empty()) {
    throw Error(kBadCall, "--merge needs the folders of the shards");
  }
  return run_aloud("merge", options, out, folders);
}

}  // namespace lanecheck
