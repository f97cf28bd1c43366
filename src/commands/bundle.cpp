// `lanecheck bundle`: a folder that reproduces a failure without the kit.
#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.h"
#include "fuzz/reduce/reduce.h"
#include "results/diagnostic.h"
#include "results/finding.h"
#include "support/errors.h"
#include "support/process.h"
#include "support/terminal.h"
#include "support/text.h"

namespace lanecheck {
namespace {

// Failures that could be bundled, the unexpected ones first. They may be limited to those of a
// DEFECT.
std::vector<const Check*> failures_named(const Results& results, const std::string& part,
                                         const std::string& defect) {
  std::vector<const Check*> failures;
  for (const Check& check : results.checks) {
    if ((check.status == "FAIL" || check.is_known()) && !check.follows &&
        results.session_of(check) != nullptr && (defect.empty() || check.known == defect) &&
        (check.board + ": " + check.name).find(part) != std::string::npos) {
      failures.push_back(&check);
    }
  }
  std::stable_partition(failures.begin(), failures.end(),
                        [](const Check* check) { return check->is_bad(); });
  return failures;
}

void require_unused(const fs::path& folder) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error(kBadCall, fmt::format("{} is in use: remove it, or name another folder with --out",
                                      folder.string()));
  }
}

// Takes back what has been written into FOLDER, so that half a bundle cannot pass for a whole one.
void clear_unfinished(const fs::path& folder, bool existed) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    fs::remove_all(entry, ignored);
  }
  if (!existed) {
    fs::remove(folder, ignored);
  }
}

// The library writes the bundle, with the failures in this command's words.
void write_bundle(const fs::path& folder, const Results& results,
                  const std::vector<const Check*>& failures, const DriverOptions& options) {
  require_unused(folder);
  Words operands = {results.folder.string(), folder.string()};
  const ScratchFolder scratch;
  for (const Check* failure : failures) {
    const std::string index = std::to_string(failure - results.checks.data());
    // The library puts the file's path before the wording, as the bundle has it.
    Check placeless = *failure;
    placeless.file = placeless.script = "";
    write_file(scratch.path() / index, describe_check(placeless, /*plain=*/true));
    operands.insert(operands.end(), {index, (scratch.path() / index).string()});
  }
  const bool existed = fs::exists(folder);
  try {
    if (const int status = call_driver("bundle", options, operands)) {
      throw Error(status, "");
    }
  } catch (...) {
    clear_unfinished(folder, existed);
    throw;
  }
}

// Runs TEST with other tools, and names those runs in the flags of the library's command.
void ask_other_tools(const BundleOptions& options, const Results& first, const Session& session,
                     const fs::path& test, const fs::path& scratch, Words& flags) {
  DriverOptions same = options.driver;
  same.boards = {session.board};
  for (const Tool& compiler : first.board_named(session.board)->compilers) {
    if (compiler.name == session.compiler.name) {
      same.compiler = shell_line(compiler.command);
    }
  }
  const auto ask = [&](const std::string& role, const DriverOptions& other) {
    const Results results = run_driver("run", other, scratch / role, {test});
    if (!results.problems.empty()) {
      throw Error(kCannotTest,
                  fmt::format("with the second {}: {}", role, results.problems.front().message));
    }
    flags.push_back(fmt::format("--second-{}={}", role, (scratch / role).string()));
  };
  if (!options.second_debugger.empty()) {
    DriverOptions other = same;
    other.debugger = options.second_debugger;
    other.boards = {board_for_debugger(session.board, other.debugger)};
    ask("debugger", other);
  }
  if (!options.second_compiler.empty()) {
    same.compiler = options.second_compiler;
    if (starts_with(session.board, "cuda")) {
      same.boards = {same.compiler.find("clang") == std::string::npos ? "cuda" : "cuda-clang"};
    }
    ask("compiler", same);
  }
}

}  // namespace

int bundle(BundleOptions options, const fs::path& input) {
  refuse_settings(options.driver, "bundle", {"SHARD", "BASELINE", "FAILED"});
  require_unused(options.out);
  const ScratchFolder scratch;
  const std::string& check = options.check;
  // The library gets the settings that say where a program runs, and flags of its own.
  DriverOptions library = options.driver.settings_only();
  fs::path test = input;
  std::string defect;
  if (!fs::exists(input) && !input.has_extension() && !input.has_parent_path()) {
    defect = input;
    options.out = options.out.empty() ? defect + "-bundle" : options.out;
    require_unused(options.out);
    test = scratch.path() / "record";
    // A record that has only steps to take by hand needs no run, and is bundled at once.
    if (const int status = call_driver("record", options.driver, {defect, test, options.out});
        status != 0 || !is_finding(test)) {
      return status;
    }
    library.settings.push_back("--defect=" + defect);
  }
  if (is_finding(test)) {
    const FindingFolder finding = open_finding(test, options.driver);
    options.out = options.out.empty() ? (test / "bundle").string() : options.out;
    test = finding.best();
    for (const std::string& file : test == finding.test ? finding.data : Words()) {
      library.settings.push_back("--data=" + file);
    }
  }
  const bool has_run = fs::is_directory(test) || test.extension() == ".json";
  Words given = driver_words(options.driver);
  given.insert(given.end(), (options.second_debugger + options.second_compiler).empty() ? 0 : 1,
               "a second tool");
  if (has_run && !given.empty()) {
    throw Error(kBadCall,
                fmt::format("{} has no effect on the results of an earlier run", given.front()));
  }
  DriverOptions diagnosing = options.driver;
  diagnosing.settings.insert(diagnosing.settings.begin(), "DIAGNOSE=1");
  const Results results =
      has_run ? read_results(test) : run_driver("run", diagnosing, scratch.path() / "run", {test});
  std::vector<const Check*> failures = failures_named(results, check, defect);
  if (failures.empty() && !defect.empty() && results.problems.empty()) {
    throw Error(
        kBadCall,
        fmt::format(
            "these tools do not show the defect: `lanecheck defects {}` has the versions that do",
            defect));
  }
  if (failures.empty()) {
    print_complaints(results);
    if (!results.problems.empty()) {
      throw Error(results.status_code == kCannotTest ? kCannotTest : kBadCall, "");
    }
    throw Error(kBadCall, check.empty()
                              ? "no check of a program failed, so there is nothing to bundle"
                              : fmt::format("no check with \"{}\" in its name failed", check));
  }
  if (!failures.front()->finding.empty()) {
    throw Error(kBadCall, fmt::format("that was an audit: bundle one of the folders in {}",
                                      shown_path(results.folder / "findings")));
  }

  // A bundle is about one program under one debugger.
  const Session& session = *results.session_of(*failures.front());
  const auto own_end = std::stable_partition(failures.begin(), failures.end(),
                                             [&](auto* own) { return own->session == session.id; });
  const std::vector<const Check*> own(failures.begin(), own_end);
  const fs::path folder =
      options.out.empty() ? fs::path(session.source).stem().string() + "-bundle" : options.out;
  ask_other_tools(options, results, session, test, scratch.path(), library.settings);
  write_bundle(folder, results, own, library);

  fmt::print("Bundled {} in {}. The bug report is {}\n", counted(own.size(), "failure"),
             printable(folder.string()), printable((folder / "REPORT.md").string()));
  if (own_end != failures.end()) {
    fmt::print("Left out: {} of other programs. For the next one, add {}\n",
               counted(failures.size() - own.size(), "failure"),
               printable(shell_line({"--check", (*own_end)->board + ": " + (*own_end)->name})));
  }
  return kHeld;
}

void report_finding(const fs::path& folder, const BundleOptions& options, double reduce_seconds) {
  const auto attempt = [&](const char* what, const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      if (error.status() > kCannotTest) {
        throw;
      }
      print_warning(fmt::format("{} is not {}: {}", shown_path(folder), what, error.what()));
    }
  };
  if (reduce_seconds > 0) {
    attempt("reduced", [&] { fuzz::reduce({options.driver, folder, "", "", reduce_seconds}); });
  }
  if (!fs::exists(folder / "bundle")) {
    attempt("bundled", [&] { bundle(options, shown_path(folder)); });
  }
}

}  // namespace lanecheck
