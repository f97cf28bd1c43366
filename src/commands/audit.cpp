// `lanecheck audit`.
#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.h"
#include "commands/report/report.h"
#include "results/diagnostic.h"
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

}  // namespace

std::string libclang_version() {
  const ScratchFolder scratch;
  const fs::path said = scratch.path() / "version";
  const int status = run_process({"/bin/sh", "-c", R"(exec >"$1" 2>&1; exec "$0")",
                                  (helpers_folder() / "find-sites").string(), said.string()});
  const std::string text = status == 0 ? read_file(said) : "";
  return text.substr(0, text.find('\n'));
}

int audit(const DriverOptions& options, const Words& sources, const std::string& out) {
  refuse_settings(
      options, "audit",
      {"CORE", "CORES_DIR", "PHASE", "SHARD", "FAILED", "REPEAT", "OPTIMIZE", "GDB_TREE", "VIA"});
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
      report({out}, "");
    }
  }
  return results.status_code;
}

}  // namespace lanecheck
