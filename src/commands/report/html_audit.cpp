#include "commands/report/html_audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "results/diagnostic.h"
#include "support/terminal.h"

namespace lanecheck {
namespace {

std::string look_of(const AuditedLine& line) {
  return line.mark == "right"         ? "pass"
         : line.mark == "wrong"       ? "fail"
         : line.mark == "unavailable" ? "known"
                                      : "skip";
}

Data function_row(const AuditedFunction& own) {
  return Object{{"function", printable(own.function)},
                {"file", printable(fs::path(own.file).filename().string())},
                {"sampled", fmt::format("{} of {}", own.sampled, own.sites)},
                {"right", std::to_string(own.right)},
                {"wrong", std::to_string(own.wrong)},
                {"look", own.wrong > 0 ? "fail" : ""},
                {"unavailable", std::to_string(own.unavailable)},
                {"available", describe_availability(own)},
                {"variables", printable(fmt::format("{}", fmt::join(own.variables, ", ")))}};
}

Data marked_source(const AuditedFile& file, const std::map<int, const AuditedLine*>& marks,
                   bool is_only) {
  List lines;
  bool has_wrong = false;
  std::istringstream source(file.text);
  for (std::string text; std::getline(source, text);) {
    const int number = static_cast<int>(lines.size()) + 1;
    const auto found = marks.find(number);
    const AuditedLine line = found == marks.end() ? AuditedLine() : *found->second;
    has_wrong |= line.wrong > 0;
    lines.emplace_back(Object{{"number", std::to_string(number)},
                              {"text", printable(text)},
                              {"mark", line.mark},
                              {"look", line.mark.empty() ? "" : look_of(line)},
                              {"remark", optional(line.message)}});
  }
  return Object{
      {"file", printable(shown_path(file.file))}, {"open", is_only || has_wrong}, {"lines", lines}};
}

}  // namespace

Data audit_section(const Session& session) {
  const Audit& audit = session.audit;
  List functions;
  for (const AuditedFunction& function : audit.functions) {
    functions.push_back(function_row(function));
  }
  std::map<std::string, std::map<int, const AuditedLine*>> marks;
  for (const AuditedLine& line : audit.lines) {
    marks[line.file][line.line] = &line;
  }
  List files;
  for (const AuditedFile& file : audit.files) {
    files.push_back(marked_source(file, marks[file.file], audit.files.size() == 1));
  }
  const std::string coverage = describe_coverage(audit, audit.coverage.size());
  return Object{
      {"program", printable(fs::path(session.script).filename().string())},
      {"coverage", coverage.empty() ? Data(false) : Data(coverage)},
      {"totals", describe_audit(audit)},
      {"is_optimized", std::any_of(audit.functions.begin(), audit.functions.end(),
                                   [](const AuditedFunction& own) { return own.due > 0; })},
      {"functions", functions},
      {"files", files}};
}

}  // namespace lanecheck
