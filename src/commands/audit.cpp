// `lanecheck audit`.
#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "commands/commands.h"
#include "commands/report/report.h"
#include "results/diagnostic.h"
#include "results/finding.h"
#include "support/errors.h"
#include "support/process.h"
#include "support/terminal.h"

namespace lanecheck {
namespace {

constexpr size_t kMostFunctions = 10;

void print_unavailable(std::vector<AuditedFunction> functions) {
  std::stable_sort(functions.begin(), functions.end(), [](const auto& left, const auto& right) {
    return std::pair(left.due - left.available, left.unavailable) >
           std::pair(right.due - right.available, right.unavailable);
  });
  functions.resize(std::min(functions.size(), kMostFunctions));
  for (const AuditedFunction& own : functions) {
    if (own.due > 0) {
      fmt::print("{}\n", printable(fmt::format("Available in {}: {}", own.function,
                                               describe_availability(own))));
    } else if (own.unavailable > 0) {
      fmt::print("{}\n",
                 printable(fmt::format("Unavailable in {}: {} of {} reads, of {}", own.function,
                                       own.unavailable, own.right + own.wrong + own.unavailable,
                                       fmt::join(own.variables, ", "))));
    }
  }
}

// A finding brings its own flags, and is run without the audit's demands.
void report_new_causes(const Results& results, const DriverOptions& options, double seconds) {
  BundleOptions own;
  own.driver.jobs = options.jobs;
  std::copy_if(
      options.settings.begin(), options.settings.end(), std::back_inserter(own.driver.settings),
      [](const std::string& setting) {
        return std::regex_search(
            setting,
            std::regex("^(LAUNCHER|TIMEOUT|KNOWN_FAILURES|ARCH|LOCK_DIR|GDBFLAGS|DEBUGGEE_ENV)"));
      });
  std::set<std::string> causes;
  for (const Check& check : results.checks) {
    if (check.is_bad() && !check.finding.empty() && causes.insert(check.cause).second) {
      fs::path folder = check.finding;
      while (!is_finding(folder) && folder.has_relative_path()) {
        folder = folder.parent_path();
      }
      report_finding(folder, own, seconds);
    }
  }
  if (causes.empty()) {
    fmt::print(
        "No finding has a new cause, so there is no bug report. "
        "`lanecheck bundle FINDING` writes one for a known cause.\n");
  }
}

}  // namespace

std::string libclang_version() {
  const ScratchFolder scratch;
  const fs::path said = scratch.path() / "version";
  const int status = run_process({"/bin/sh", "-c", R"(exec >"$1" 2>&1; exec "$0")",
                                  (helpers_folder() / "find-sites").string(), said.string()});
  const std::string text = status == 0 ? read_file(said) : "";
  return text.substr(0, text.find('\n'));
}

int audit(const DriverOptions& options, const Words& sources, const std::string& out,
          double reduce_seconds) {
  refuse_settings(options, "audit",
                  {"CORE", "CORES_DIR", "PHASE", "SHARD", "FAILED", "REPEAT", "OPTIMIZE",
                   "GDB_TREE", "VIA", "CAPABILITY"});
  if (libclang_version().empty()) {
    throw Error(kCannotTest, fmt::format("an audit needs libclang, which was {}", kLibclangAdvice));
  }
  const Results results = run_driver("audit", options, out, sources);
  for (const Session& session : results.sessions) {
    fmt::print("{}", describe_coverage(session.audit, kMostFunctions));
  }
  print_results(results);
  for (const Session& session : results.sessions) {
    if (session.audit.exists()) {
      fmt::print("{}", describe_audit(session.audit));
      print_unavailable(session.audit.functions);
      report({out}, "", {});
    }
  }
  if (reduce_seconds > 0) {
    report_new_causes(results, options, reduce_seconds);
  }
  return results.status_code;
}

}  // namespace lanecheck
