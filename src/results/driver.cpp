#include "results/driver.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <mutex>

#include "support/errors.h"
#include "support/process.h"
#include "support/text.h"

namespace lanecheck {
namespace {

std::atomic<std::int64_t> device_milliseconds = 0;

void set_environment() {
  setenv("LANECHECK_HELPERS", helpers_folder().c_str(), 1);
  // The offline tarball has its own Expect and DejaGnu.
  const fs::path tools = kit_root() / "runtime" / "bin";
  if (fs::exists(tools)) {
    const char* inherited = std::getenv("PATH");
    const std::string path = inherited == nullptr ? "/usr/bin:/bin" : inherited;
    if (!starts_with(path, tools.string())) {
      setenv("PATH", (tools.string() + ":" + path).c_str(), 1);
    }
  }
}

}  // namespace

int call_driver(const std::string& action, const DriverOptions& options, const Words& operands) {
  static std::once_flag once;
  std::call_once(once, set_environment);
  Words words = driver_words(options);
  words.insert(words.begin(), {(kit_root() / "lib" / "suite").string(), action});
  words.emplace_back("--");
  words.insert(words.end(), operands.begin(), operands.end());
  if (options.born != 0) {
    words.insert(words.begin(), {"/usr/bin/env", fmt::format("LANECHECK_BORN={}", options.born)});
  }
  const int status = run_process(words);
  constexpr int kNotFound = 127;
  if (status == kNotFound) {
    throw Error(kCannotTest, "Expect is missing: apt-get install dejagnu tcllib");
  }
  return status;
}

void claim_files(const std::vector<fs::path>& files) {
  DriverOptions options;
  options.settings = {"COMMAND=lanecheck"};
  if (const int status = call_driver("claim", options, {files.begin(), files.end()})) {
    throw Error(status, "");
  }
}

Words driver_words(const DriverOptions& options) {
  Words words;
  const std::pair<const char*, std::string> named[] = {
      {"COMPILER", options.compiler}, {"GDB", options.debugger}, {"JOBS", options.jobs}};
  for (const auto& [name, value] : named) {
    if (!value.empty()) {
      words.push_back(fmt::format("{}={}", name, value));
    }
  }
  for (const std::string& board : options.boards) {
    words.push_back("--target_board=" + board);
  }
  words.insert(words.end(), options.settings.begin(), options.settings.end());
  return words;
}

void refuse_settings(const DriverOptions& options, const std::string& subcommand,
                     const Words& names) {
  const Words given = driver_words(options);
  for (const std::string& word : given) {
    const std::string name = word.substr(0, word.find('=') + 1);
    if (std::count(names.begin(), names.end(), name.substr(0, name.size() - 1)) > 0) {
      throw Error(kBadCall, fmt::format("{} has no meaning for lanecheck {}", word, subcommand));
    }
    const auto other = std::find_if(given.begin(), given.end(), [&](const std::string& each) {
      return starts_with(each, name) && each != word;
    });
    if (!starts_with(name, "-") && other != given.end()) {
      throw Error(kBadCall, fmt::format("{} and {} contradict each other", word, *other));
    }
  }
}

Results run_driver(const std::string& action, const DriverOptions& options, const fs::path& out,
                   const Words& tests) {
  if (fs::exists(out) && !fs::is_directory(out)) {
    throw Error(kBadCall, fmt::format("{} is not a folder", out.string()));
  }
  DriverOptions own = options;
  own.settings.insert(own.settings.begin(), {std::string("COMMAND=") + program_invocation_name,
                                             "OUT=" + fs::absolute(out).string(), "JSON=1",
                                             options.talkative ? "QUIET=0" : "QUIET=1"});

  // An earlier run's file must not pass for that of a driver that broke down.
  const fs::path file = out / "results.json";
  std::error_code absent;
  const auto before = fs::last_write_time(file, absent);
  const int status = call_driver(action, own, tests);
  if (!fs::exists(file) || fs::last_write_time(file) == before) {
    // The driver has said why it refuses a call.
    throw status == kBadCall
        ? Error(kBadCall, "")
        : Error(kCannotTest, fmt::format("the run ended with status {} and no results", status));
  }
  Results results = read_results(out);
  if (results.status_code != status) {
    throw Error(kCannotTest, fmt::format("the run was cut short, with status {}", status));
  }
  device_milliseconds += static_cast<std::int64_t>(1000 * results.device_seconds);
  return results;
}

double device_seconds_held() { return static_cast<double>(device_milliseconds) / 1000; }

}  // namespace lanecheck
