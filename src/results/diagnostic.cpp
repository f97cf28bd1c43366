#include "results/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "support/terminal.h"
#include "support/text.h"

namespace lanecheck {
namespace {

constexpr size_t kMostWarps = 3;
constexpr size_t kMostMessages = 50;

std::string place(const std::string& file, int line) {
  return line > 0 ? fmt::format("{}:{}:", shown_path(file), line) : shown_path(file) + ":";
}

class CheckText {
 public:
  CheckText(const Check& check, bool plain) : check_(check), plain_(plain) {}

  std::string write() {
    heading();
    if (!check_.source.empty()) {
      text_ += fmt::format("{:>6} | {}\n", check_.line, printable(check_.source));
    }
    if (!check_.expected.empty() || !check_.seen.empty()) {
      row("expected", paint(Style::kGood, check_.expected));
      row("seen", paint(Style::kBad, check_.seen));
    }
    pictures();
    if (!check_.known.empty()) {
      row("known as", printable(check_.known + ": " + check_.known_reason));
    }
    diagnosis();
    row("note", printable(check_.note));
    row("baseline", check_.was == check_.status ? "" : check_.was);
    row("check", paint(Style::kFaint, check_.board + ": " + check_.name));
    row("test", check_.finding.empty() ? "" : printable(shown_path(check_.finding)));
    if (check_.is_bad()) {
      row("rerun", paint(Style::kFaint, check_.rerun));
    }
    return text_;
  }

 private:
  std::string paint(Style style, std::string_view text) const {
    return styled(plain_ ? Style::kPlain : style, text);
  }

  void row(std::string_view label, const std::string& value) {
    if (!value.empty()) {
      text_ += fmt::format("  {:<10}{}\n", label, value);
    }
  }

  void heading() {
    const char* severity = check_.is_bad()       ? "error:"
                           : check_.is_known()   ? "known failure:"
                           : check_.is_failure() ? "old failure:"
                           : check_.is_skipped() ? "skipped:"
                                                 : "note:";
    text_ += fmt::format(
        "{} {} {}\n",
        paint(Style::kBold, place(check_.file.empty() ? check_.script : check_.file, check_.line)),
        paint(check_.is_bad() ? Style::kBad : Style::kNotice, severity),
        paint(Style::kBold, summarize_check(check_)));
  }

  void diagnosis() {
    const Diagnosis& found = check_.diagnosis;
    row("cause", printable(found.cause));
    for (size_t index = 0; index < found.details.size(); ++index) {
      row(index == 0 ? "evidence" : "", printable(found.details[index]));
    }
    row("at fault", found.fault.empty() ? "" : printable(found.fault + ": " + found.reason));
  }

  // One line for a warp: x where a lane differs, + where it is right, . where it takes no part.
  void pictures() {
    const size_t shown = std::min(check_.lanes.size(), kMostWarps);
    for (size_t index = 0; index < shown; ++index) {
      const LanePicture& warp = check_.lanes[index];
      std::string lanes;
      for (size_t lane = 0; lane < warp.differ.size(); ++lane) {
        const char expected = lane < warp.expected.size() ? warp.expected[lane] : '.';
        if (warp.differ[lane] == 'x') {
          lanes += paint(Style::kBad, "x");
        } else {
          lanes += expected == '.' || expected == ' ' ? expected : '+';
        }
      }
      row(index == 0 ? "lanes" : "", fmt::format("{}  {}{}", lanes, printable(warp.label),
                                                 index == 0 ? "  (x differs, + agrees)" : ""));
    }
    if (shown < check_.lanes.size()) {
      row("", "and " + counted(check_.lanes.size() - shown, "more warp"));
    }
  }

  const Check& check_;
  bool plain_;
  std::string text_;
};

// An unresolved session stands for a problem, which is printed in full.
bool deserves_message(const Check& check, const Results& results) {
  const bool stands_for_problem = check.status == "UNRESOLVED" && check.kind.empty() &&
                                  check.subject == "session" && !results.problems.empty();
  const bool is_explained =
      check.follows &&
      std::any_of(results.checks.begin(), results.checks.end(), [&](const Check& other) {
        return !other.follows && other.status != "PASS" && other.cause == check.cause;
      });
  return check.status != "PASS" && !is_explained && !stands_for_problem &&
         !(check.is_skipped() && !results.problems.empty());
}

}  // namespace

std::string summarize_check(const Check& check) {
  if (check.status == "KPASS" || check.status == "XPASS") {
    return "this check is listed as failing, but passes";
  }
  std::string summary;
  for (const std::string& part : {check.kind, check.expression, check.message}) {
    summary += (summary.empty() || part.empty() ? "" : ": ") + part;
  }
  return summary;
}

std::string cause_of(const Check& check) {
  // Skips have none, nor have the results of earlier releases.
  for (const std::string& cause : {check.cause, check.known, check.kind, check.message}) {
    if (!cause.empty()) {
      return cause;
    }
  }
  return check.status;
}

std::string describe_check(const Check& check, bool plain) {
  return CheckText(check, plain).write();
}

std::string describe_board(const Results& results, const Board& board) {
  Words parts = {board.debugger.name + " " + board.debugger.version};
  std::set<std::string> compilers;
  for (const Session& session : results.sessions) {
    const Tool& compiler = session.compiler;
    if (session.board == board.name && !compiler.version.empty() &&
        compilers.insert(compiler.name).second) {
      parts.push_back(compiler.name + " " + compiler.version);
    }
  }
  parts.push_back(fmt::format("{} ({})", board.device.name, board.device.arch));
  if (board.has_lanes && board.evidence == "live") {
    parts.push_back("driver " + board.device.driver);
  }
  if (board.evidence == "stand-in") {
    parts.emplace_back("A STAND-IN DEBUGGER, so no result counts");
  } else if (board.evidence == "emulated") {
    parts.emplace_back("AN EMULATOR, so no result is a GPU's");
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe_counts(const std::map<std::string, int>& counts) {
  static constexpr std::pair<const char*, const char*> kWords[] = {{"PASS", "passed"},
                                                                   {"FAIL", "failed"},
                                                                   {"KFAIL", "known to fail"},
                                                                   {"KPASS", "no longer failing"},
                                                                   {"XFAIL", "expected to fail"},
                                                                   {"XPASS", "passed unexpectedly"},
                                                                   {"UNRESOLVED", "unresolved"},
                                                                   {"UNSUPPORTED", "skipped"},
                                                                   {"UNTESTED", "untested"}};
  Words parts;
  for (const auto& [status, word] : kWords) {
    if (const auto found = counts.find(status); found != counts.end() && found->second > 0) {
      parts.push_back(fmt::format("{} {}", found->second, word));
    }
  }
  return parts.empty() ? "no checks" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe_coverage(const Audit& audit, size_t most_rows) {
  std::vector<Coverage> rows = audit.coverage;
  std::stable_sort(rows.begin(), rows.end(), [](const Coverage& left, const Coverage& right) {
    return left.executed - left.compared > right.executed - right.compared;
  });
  Coverage all;
  std::string unchecked;
  Words others;
  for (const Coverage& row : rows) {
    all.executed += row.executed;
    all.compared += row.compared;
    all.stopless += row.stopless;
    const std::string name = printable(
        fmt::format("{} ({}:{})", row.name, fs::path(row.file).filename().string(), row.line));
    if (audit.of_device && row.compared == 0) {
      unchecked += fmt::format("  nothing was compared in {}\n", name);
    } else {
      others.push_back(fmt::format("  {} of {} in {}\n", row.compared, row.executed, name));
    }
  }
  if (others.size() > most_rows) {
    others[most_rows] =
        fmt::format("  ... and {} more, which report.html lists\n", others.size() - most_rows);
    others.resize(most_rows + 1);
  }
  if (all.stopless > 0) {
    others.push_back(
        fmt::format("The debugger does not stop at {} of the executed lines.\n", all.stopless));
  }
  const char* noun = audit.of_device ? "executed device line" : "executed line";
  return rows.empty() ? ""
                      : fmt::format("Compared {} of {}\n{}{}", all.compared,
                                    counted(all.executed, noun), unchecked, fmt::join(others, ""));
}

std::string describe_availability(const AuditedFunction& function) {
  return function.due == 0
             ? ""
             : fmt::format("{} of {} ({}%)", function.available, counted(function.due, "value"),
                           100 * function.available / function.due);
}

std::string describe_audit(const Audit& audit) {
  AuditedFunction all;
  for (const AuditedFunction& own : audit.functions) {
    all.sites += own.sites;
    all.sampled += own.sampled;
    all.right += own.right;
    all.wrong += own.wrong;
    all.unavailable += own.unavailable;
    all.due += own.due;
    all.available += own.available;
  }
  std::string text = fmt::format("Sampled {} of {}: {} right, {} wrong, {} unavailable\n",
                                 all.sampled, counted(all.sites, "line"),
                                 counted(all.right, "read"), all.wrong, all.unavailable);
  Words reasons;
  for (const auto& [reason, count] : audit.left_out) {
    reasons.push_back(fmt::format("{} {}", printable(reason), count));
  }
  if (!reasons.empty()) {
    text += fmt::format("Left out: {}\n", fmt::join(reasons, ", "));
  }
  if (all.due > 0) {
    text += fmt::format("Available in optimized code: {}\n", describe_availability(all));
  }
  return text;
}

void print_warning(const std::string& warning) {
  std::fflush(stdout);
  fmt::print(stderr, "{} {} {}\n", styled(Style::kBold, "lanecheck:", stderr),
             styled(Style::kNotice, "warning:", stderr), printable(warning));
}

void print_complaints(const Results& results) {
  std::fflush(stdout);
  for (const std::string& complaint : results.complaints) {
    std::string where = "lanecheck:";
    std::string message = complaint;
    for (const Problem& problem : results.problems) {
      const std::string own =
          problem.line > 0 ? fmt::format("{}:{}:", problem.file, problem.line) : problem.file + ":";
      if (!problem.file.empty() && starts_with(complaint, own) &&
          ends_with(complaint, problem.message)) {
        where = place(problem.file, problem.line);
        message = problem.message;
      }
    }
    fmt::print(stderr, "{} {} {}\n", styled(Style::kBold, where, stderr),
               styled(Style::kBad, "error:", stderr), printable(message));
  }
  for (const std::string& warning : results.warnings) {
    print_warning(warning);
  }
}

void print_results(const Results& results) {
  std::map<std::string, std::map<std::string, int>> counts;
  std::vector<const Check*> messages;
  for (const Check& check : results.checks) {
    ++counts[check.board][check.status];
    if (deserves_message(check, results)) {
      messages.push_back(&check);
    }
  }
  // What is new comes first, and the failures of one cause stand together.
  std::map<std::string, size_t> order;
  for (const Check* check : messages) {
    order.emplace(cause_of(*check), order.size());
  }
  std::stable_sort(messages.begin(), messages.end(), [&](const Check* left, const Check* right) {
    return std::pair(!left->is_bad(), order[cause_of(*left)]) <
           std::pair(!right->is_bad(), order[cause_of(*right)]);
  });
  for (size_t index = 0; index < std::min(messages.size(), kMostMessages); ++index) {
    fmt::print("{}\n", describe_check(*messages[index]));
  }
  if (messages.size() > kMostMessages) {
    fmt::print("... and {} more, which --out keeps\n", messages.size() - kMostMessages);
  }
  print_complaints(results);
  for (const Board& board : results.boards) {
    const auto& own = counts[board.name];
    const bool bad = std::any_of(
        results.checks.begin(), results.checks.end(),
        [&](const Check& check) { return check.is_bad() && check.board == board.name; });
    fmt::print("{} on {}: {}\n",
               styled(bad || !results.complaints.empty() ? Style::kBad : Style::kGood,
                      describe_counts(own)),
               printable(board.name), printable(describe_board(results, board)));
  }
}

}  // namespace lanecheck
