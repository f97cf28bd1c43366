#include "fuzz/campaign/opinions.h"

#include <fmt/core.h>

#include <algorithm>

#include "results/diagnosis_json.h"

namespace lanecheck::fuzz {
namespace {

// Runs the finding's FILE with another tool in the ROLE of debugger or compiler, and takes what the
// kit's classifier makes of that.
void ask(Finding& finding, const std::string& role, const DriverOptions& options,
         const fs::path& file) {
  const fs::path second = file.parent_path() / ("second-" + role);
  run_driver("run", options, second, {file.string()});
  call_driver("opinion", {}, {file.parent_path() / "run", second, finding.check, role});
  const auto said = nlohmann::json::parse(read_file(second / "opinion.json"));
  finding.opinions.push_back(fmt::format("second {}: {}", role, said.value("opinion", "")));
  if (said.contains("fault")) {
    finding.blame = blame_of(said.get<Diagnosis>());
  }
}

void ask_debugger(Finding& finding, DriverOptions options, const fs::path& file) {
  const Results first = read_results(file.parent_path() / "run");
  options.compiler = finding.compiler;
  // Builds are kept by board. Another board builds the same program again.
  if (options.boards == Words{first.boards.at(0).name}) {
    options.settings.insert(options.settings.begin(),
                            "BUILD_DIR=" + (first.folder / "lanecheck-build").string());
    options.settings.emplace_back("PHASE=debug");
  }
  ask(finding, "debugger", options, file);
}

}  // namespace

std::string blame_of(const Diagnosis& diagnosis) {
  if (diagnosis.fault.empty()) {
    return "not known: the failure could not be diagnosed";
  }
  return fmt::format("{}{}: {}", diagnosis.fault == "not known" ? "" : "the ", diagnosis.fault,
                     diagnosis.reason);
}

void ask_other_tools(Finding& finding, const Setup& setup, const fs::path& out) {
  const fs::path file = out / finding.file;
  if (setup.second_debugger) {
    ask_debugger(finding, *setup.second_debugger, file);
  }
  const auto other =
      std::find_if(setup.compilers.begin(), setup.compilers.end(),
                   [&](const DriverOptions& one) { return one.compiler != finding.compiler; });
  if (other != setup.compilers.end()) {
    ask(finding, "compiler", *other, file);
  }
}

}  // namespace lanecheck::fuzz
