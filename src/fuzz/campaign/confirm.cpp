#include "fuzz/campaign/confirm.h"

#include <fmt/core.h>

namespace lanecheck::fuzz {
namespace {

// Only a debugger that gets it right from the same binary shows whose fault it is.
std::string blame(const Check& failed, const Results& second) {
  for (const Check& check : second.checks) {
    if (check.name != failed.name) {
      continue;
    }
    const Tool& tool = second.boards.at(0).debugger;
    if (check.status == "PASS" && check.unavailable <= failed.unavailable) {
      return fmt::format("the debugger: {} {} is right about the same binary", tool.name,
                         tool.version);
    }
    return fmt::format("not shown: {} {} {}", tool.name, tool.version,
                       check.status == "FAIL" ? "fails too" : "has no answer");
  }
  return "not shown: the second debugger did not get that far";
}

}  // namespace

void confirm(Finding& finding, const std::string& name, const std::vector<Program>& programs,
             const DriverOptions& options, const std::string& second_debugger,
             const fs::path& out) {
  const fs::path folder = out / finding_folder(name);
  const Trial again = run_together(programs, options, folder);
  const Sighting* sighting = again.find(finding.symptom);
  if (sighting == nullptr) {
    fs::remove_all(folder);
    return;
  }
  finding.confirmed = true;
  finding.compiler = options.compiler;
  finding.file = source_in(finding_folder(name), programs.front().recipe).string();
  finding.check = sighting->check.name;
  finding.message = sighting->check.message;
  if (!second_debugger.empty()) {
    DriverOptions second = options;
    second.debugger = second_debugger;
    second.settings.insert(second.settings.begin(),
                           "BUILD_DIR=" + (folder / "run" / "lanecheck-build").string());
    second.settings.emplace_back("PHASE=debug");
    finding.blame = blame(sighting->check, run_driver("run", second, folder / "second-debugger",
                                                      {(out / finding.file).string()}));
  }
}

}  // namespace lanecheck::fuzz
