#include "commands/report/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "results/driver.h"
#include "support/errors.h"
#include "support/terminal.h"
#include "support/text.h"

namespace lanecheck {
namespace {

std::vector<NamedRun> read_runs(const Words& folders) {
  std::vector<NamedRun> runs;
  std::map<std::string, int> uses;
  for (const std::string& folder : folders) {
    Results results = read_results(folder);
    std::string name = results.folder.filename().string();
    if (const int use = ++uses[name]; use > 1) {
      name += fmt::format(" #{}", use);
    }
    runs.push_back({name, std::move(results)});
  }
  return runs;
}

bool is_of_suite(const Results& results) {
  return std::any_of(results.checks.begin(), results.checks.end(), [](const Check& check) {
    return starts_with(check.script, "gdb.") && check.harness.empty();
  });
}

// Has the library write scorecard.json and scorecard.md into FOLDER, and returns the first. One run
// that is not of the suite has nothing to score or compare.
nlohmann::json score(const std::vector<NamedRun>& runs, const Words& paths, const Words& limits,
                     const fs::path& folder) {
  if (runs.size() == 1 && limits.empty() && !is_of_suite(runs.front().results)) {
    return nlohmann::json::object();
  }
  DriverOptions options;
  for (const std::string& limit : limits) {
    options.settings.push_back("--limit=" + limit);
  }
  Words operands = {folder};
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const fs::path path = fs::absolute(paths[index]);
    operands.insert(operands.end(),
                    {runs[index].name, fs::is_directory(path) ? path / "results.json" : path});
  }
  if (const int status = call_driver("scorecard", options, operands)) {
    throw Error(status == kBadCall ? kBadCall : kCannotTest, "");
  }
  return nlohmann::json::parse(read_file(folder / "scorecard.json"));
}

}  // namespace

int report(const Words& folders, const std::string& out, const Words& speed_limits) {
  const std::vector<NamedRun> runs = read_runs(folders);
  const ScratchFolder scratch;
  const nlohmann::json scorecard = score(runs, folders, speed_limits, scratch.path());
  const fs::path folder = out.empty() ? runs.back().results.folder : fs::path(out);
  std::vector<fs::path> files = {folder / "report.html", folder / "junit.xml"};
  Words texts = {html_report(runs, scorecard), junit_report(runs)};
  if (!scorecard.value("columns", nlohmann::json()).empty()) {
    for (const char* name : {"scorecard.md", "scorecard.json"}) {
      files.push_back(folder / name);
      texts.push_back(read_file(scratch.path() / name));
    }
  }
  claim_files(files);
  Words names;
  for (std::size_t index = 0; index < files.size(); ++index) {
    write_file(files[index], texts[index]);
    names.push_back(printable(shown_path(files[index])));
  }
  fmt::print("Wrote {} and {}\n", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
  const Words excesses = scorecard.value("excesses", Words());
  for (const std::string& excess : excesses) {
    fmt::print("Too slow: {}\n", printable(excess));
  }
  return excesses.empty() ? kHeld : kFailed;
}

}  // namespace lanecheck
