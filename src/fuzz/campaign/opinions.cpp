#include "fuzz/campaign/opinions.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace lanecheck::fuzz {
namespace {

enum class View : std::uint8_t { kRight, kSameFailure, kOtherFailure, kNoAnswer };

Check check_named(const Results& results, const std::string& name) {
  const auto found = std::find_if(results.checks.begin(), results.checks.end(),
                                  [&](const Check& check) { return check.name == name; });
  return found == results.checks.end() ? Check{} : *found;
}

View view_of(const Check& failed, const Check& second) {
  if (second.status == "FAIL") {
    return second.kind == failed.kind ? View::kSameFailure : View::kOtherFailure;
  }
  // To call a value unavailable is not to get it right.
  const bool answers = second.status == "PASS" && second.unavailable <= failed.unavailable;
  return answers ? View::kRight : View::kNoAnswer;
}

std::string sentence(const Tool& tool, View view, const Check& second) {
  const std::string name = tool.name + " " + tool.version;
  if (view == View::kRight || view == View::kNoAnswer) {
    return name + (view == View::kRight ? " is right" : " has no answer");
  }
  return fmt::format("{} fails {}: {}", name, view == View::kSameFailure ? "too" : "in another way",
                     second.message);
}

// cuda-gdb and rocgdb are made from gdb, and so may share its defects.
bool are_related(const Tool& one, const Tool& other) {
  return ends_with(one.name, "gdb") == ends_with(other.name, "gdb");
}

void ask_debugger(Finding& finding, const SecondTool& other, const Results& first,
                  const fs::path& file) {
  DriverOptions options = other.driver;
  options.compiler = finding.compiler;
  // Builds are kept by board. Another board builds the same program again.
  if (options.boards == Words{first.boards.at(0).name}) {
    options.settings.insert(options.settings.begin(),
                            "BUILD_DIR=" + (first.folder / "lanecheck-build").string());
    options.settings.emplace_back("PHASE=debug");
  }
  const Check second = check_named(
      run_driver("run", options, file.parent_path() / "second-debugger", {file.string()}),
      finding.check);
  const View view = view_of(check_named(first, finding.check), second);
  finding.opinions.push_back("second debugger: " + sentence(other.tool, view, second));
  const std::string name = other.tool.name + " " + other.tool.version;
  if (view == View::kRight && !finding.is_known()) {
    finding.blame = fmt::format("the debugger: {} is right about the same binary", name);
  } else if (view == View::kSameFailure && finding.diagnosis.fault == "not known" &&
             !are_related(other.tool, first.boards.at(0).debugger)) {
    finding.blame = fmt::format("the compiler: {}, an unrelated debugger, fails too", name);
  }
}

// Another compiler writes other code, so what it shows proves nothing about the first.
void ask_compiler(Finding& finding, const SecondTool& other, const Results& first,
                  const fs::path& file) {
  const Check second = check_named(
      run_driver("run", other.driver, file.parent_path() / "second-compiler", {file.string()}),
      finding.check);
  const View view = view_of(check_named(first, finding.check), second);
  finding.opinions.push_back("second compiler: " + sentence(other.tool, view, second));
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
  const Results first = read_results(file.parent_path() / "run");
  if (setup.second_debugger) {
    ask_debugger(finding, *setup.second_debugger, first, file);
  }
  const auto other =
      std::find_if(setup.compilers.begin(), setup.compilers.end(),
                   [&](const SecondTool& one) { return one.driver.compiler != finding.compiler; });
  if (other != setup.compilers.end()) {
    ask_compiler(finding, *other, first, file);
  }
}

}  // namespace lanecheck::fuzz
