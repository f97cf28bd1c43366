#include "commands/run/run.h"

#include <fmt/core.h>

#include <algorithm>

#include "results/diagnostic.h"
#include "support/errors.h"
#include "support/process.h"
#include "support/terminal.h"
#include "support/text.h"

namespace lanecheck {

int run_files(const RunOptions& options) {
  const ScratchFolder scratch;
  const fs::path out = options.out.empty() ? scratch.path() : fs::path(options.out);
  const Results results = run_driver("run", options.driver, out, options.tests);
  print_results(results);
  const auto failure = std::find_if(results.checks.begin(), results.checks.end(),
                                    [](const Check& check) { return check.status == "FAIL"; });
  if (failure != results.checks.end()) {
    const Session* session = results.session_of(*failure);
    Words bundle = {"lanecheck", "bundle", options.out};
    if (options.out.empty() && session != nullptr) {
      bundle.back() = shown_path(session->source);
    }
    const char* remark = options.out.empty() ? ", with the same options" : "";
    fmt::print("{}\n", styled(Style::kFaint,
                              fmt::format("For a bug report: {}{}", shell_line(bundle), remark)));
  }
  return results.status_code;
}

int run_suite(RunOptions options, const Words& levels) {
  Words flags;
  for (const std::string& level : levels) {
    flags.push_back((starts_with(level, "-") ? "" : starts_with(level, "O") ? "-" : "-O") + level);
  }
  if (!flags.empty()) {
    options.driver.settings.push_back("OPTIMIZE=" + shell_line(flags));
  }
  refuse_settings(options.driver, "suite", {"CORE"});
  options.driver.talkative = true;
  const Results results = run_driver("check", options.driver, options.out, options.tests);
  fmt::print("The results are in {}\n", printable(options.out));
  return results.status_code;
}

}  // namespace lanecheck
