// Fills report.html, a Mustache template, which escapes every value.
#include <fmt/core.h>

#include <algorithm>
#include <kainjow/mustache.hpp>
#include <set>
#include <utility>

#include "commands/report/report.h"
#include "report_template.h"
#include "results/diagnostic.h"
#include "support/terminal.h"

namespace lanecheck {
namespace {

using Data = kainjow::mustache::data;
using List = kainjow::mustache::list;
using Object = kainjow::mustache::object;
using Checks = std::vector<const Check*>;

constexpr size_t kMostTranscriptBytes = 200'000;

// One board of one run.
struct Column {
  const NamedRun* run;
  const Board* board;
  std::map<std::string, Checks> scripts;
};

// A template section shows only what is there.
Data optional(const std::string& text) {
  return text.empty() ? Data(false) : Data(printable(text));
}

// The start and the end of a long transcript, in whole lines.
std::string shortened(const std::string& text) {
  if (text.size() <= kMostTranscriptBytes) {
    return text;
  }
  const size_t head = text.rfind('\n', kMostTranscriptBytes / 2) + 1;
  const size_t tail =
      std::min(text.find('\n', text.size() - kMostTranscriptBytes / 2), text.size());
  return fmt::format("{}[{} bytes are left out; the run's folder has them]{}", text.substr(0, head),
                     tail - head, text.substr(tail));
}

List lane_cells(const std::string& lanes, const std::string& differ, bool mark) {
  List cells;
  for (size_t lane = 0; lane < lanes.size(); ++lane) {
    const bool differs = mark && lane < differ.size() && differ[lane] == 'x';
    const bool absent = lanes[lane] == '.';
    cells.emplace_back(
        Object{{"look", differs  ? "differs"
                        : absent ? "off"
                                 : "on"},
               {"glyph", absent ? (differs ? "x" : "") : std::string(1, lanes[lane])}});
  }
  return cells;
}

Data warp_grid(const LanePicture& warp) {
  List numbers;
  for (size_t lane = 0; lane < warp.expected.size(); ++lane) {
    numbers.emplace_back(lane % 4 == 0 ? std::to_string(lane) : "");
  }
  return Object{{"label", warp.label},
                {"numbers", numbers},
                {"expected_lanes", lane_cells(warp.expected, warp.differ, false)},
                {"seen_lanes", lane_cells(warp.seen, warp.differ, true)}};
}

const char* look_of(const Check& check) {
  return check.is_bad()       ? "fail"
         : check.is_known()   ? "known"
         : check.is_skipped() ? "skip"
                              : "pass";
}

class Page {
 public:
  explicit Page(const std::vector<NamedRun>& runs) {
    for (const NamedRun& run : runs) {
      for (const std::string& complaint : run.results.complaints) {
        complaints_.emplace_back(printable(run.name + ": " + complaint));
      }
      for (const Board& board : run.results.boards) {
        Column& column = columns_.emplace_back(Column{&run, &board, {}});
        for (const Check& check : run.results.checks) {
          if (check.board == board.name) {
            column.scripts[check.script].push_back(&check);
            const fs::path script = check.script;
            suites_[script.parent_path().string()].insert(check.script);
          }
        }
      }
    }
  }

  std::string render() {
    List headings;
    for (const Column& column : columns_) {
      headings.push_back(heading(column));
    }
    List suites;
    for (const auto& [suite, scripts] : suites_) {
      List rows;
      for (const std::string& script : scripts) {
        rows.push_back(row(script));
      }
      suites.emplace_back(
          Object{{"suite", suite.empty() ? "files" : printable(suite)}, {"rows", rows}});
    }
    // What needs attention comes first.
    List sections = failing_sections_;
    std::copy(other_sections_.begin(), other_sections_.end(), std::back_inserter(sections));
    return kainjow::mustache::mustache(kReportTemplate)
        .render(Object{{"columns", headings},
                       {"span", std::to_string(columns_.size() + 1)},
                       {"suites", suites},
                       {"complaints", complaints_},
                       {"sections", sections}});
  }

 private:
  static std::string debugger_of(const Column& column) {
    return column.board->debugger.name + " " + column.board->debugger.version;
  }

  static Data heading(const Column& column) {
    std::map<std::string, int> counts;
    for (const auto& [script, checks] : column.scripts) {
      for (const Check* check : checks) {
        ++counts[check->status];
      }
    }
    const std::string tools = describe_board(column.run->results, *column.board);
    return Object{{"debugger", debugger_of(column)},
                  {"evidence", column.board->evidence},
                  {"board", column.board->name},
                  {"run", printable(column.run->name)},
                  {"tools", tools.substr(tools.find(", ") + 2)},
                  {"counts", describe_counts(counts)}};
  }

  Data row(const std::string& script) {
    List cells;
    for (const Column& column : columns_) {
      const auto found = column.scripts.find(script);
      cells.push_back(found == column.scripts.end()
                          ? Object{{"look", "none"}, {"counts", "not run"}, {"anchor", false}}
                          : cell(column, script, found->second));
    }
    const fs::path path = script;
    const fs::path name = path.extension() == ".exp" ? path.stem() : path.filename();
    return Object{{"capability", printable(name.string())}, {"cells", cells}};
  }

  Data cell(const Column& column, const std::string& script, const Checks& checks) {
    std::map<std::string, int> counts;
    std::set<std::string> looks;
    Checks notable;
    for (const Check* check : checks) {
      ++counts[check->status];
      // Bookkeeping alone must not make a capability green.
      if (!check->routine || check->status != "PASS") {
        looks.insert(look_of(*check));
      }
      if (check->status != "PASS") {
        notable.push_back(check);
      }
    }
    const char* look = looks.count("fail") > 0    ? "fail"
                       : looks.count("known") > 0 ? "known"
                       : looks.count("pass") > 0  ? "pass"
                                                  : "skip";
    std::string anchor;
    if (!notable.empty()) {
      anchor = fmt::format("s{}", failing_sections_.size() + other_sections_.size());
      (looks.count("fail") > 0 ? failing_sections_ : other_sections_)
          .push_back(section(column, script, notable, anchor));
    }
    return Object{
        {"look", look}, {"counts", describe_counts(counts)}, {"anchor", optional(anchor)}};
  }

  // Failures of one session share its transcript.
  Data section(const Column& column, const std::string& script, const Checks& checks,
               const std::string& anchor) {
    const Results& results = column.run->results;
    List sessions;
    for (auto first = checks.begin(); first != checks.end();) {
      const auto last = std::find_if(first, checks.end(), [&](const Check* check) {
        return check->session != (*first)->session;
      });
      const Session* session = results.session_of(**first);
      const bool failed =
          std::any_of(first, last, [](auto* check) { return !check->is_skipped(); });
      const std::string transcript =
          session != nullptr && failed ? results.kept_file(session->transcript) : "";
      List entries;
      for (; first != last; ++first) {
        entries.push_back(entry(**first));
      }
      sessions.emplace_back(Object{{"checks", entries},
                                   {"log_anchor", fmt::format("{}-{}", anchor, sessions.size())},
                                   {"transcript", optional(shortened(transcript))}});
    }
    return Object{{"anchor", anchor},
                  {"script", printable(script)},
                  {"debugger", debugger_of(column)},
                  {"evidence", column.board->evidence},
                  {"board", column.board->name},
                  {"run", printable(column.run->name)},
                  {"sessions", sessions}};
  }

  Data entry(const Check& check) {
    List warps;
    for (const LanePicture& warp : check.lanes) {
      warps.push_back(warp_grid(warp));
    }
    std::string replay;
    for (const std::string& command : check.replay) {
      replay += command + "\n";
    }
    const bool open = check.is_bad() && !std::exchange(one_is_open_, true);
    return Object{
        {"look", look_of(check)},
        {"open", open},
        {"status", check.status},
        {"name", printable(check.name)},
        {"summary", printable(summarize_check(check))},
        {"place",
         fmt::format("{}:{}", printable(fs::path(check.file).filename().string()), check.line)},
        {"source", optional(check.source)},
        {"expected", optional(check.expected)},
        {"seen", optional(check.seen)},
        {"known", optional(check.known.empty() ? "" : check.known + ": " + check.known_reason)},
        {"warps", warps},
        {"replay", optional(replay)}};
  }

  std::vector<Column> columns_;
  std::map<std::string, std::set<std::string>> suites_;
  List complaints_, failing_sections_, other_sections_;
  bool one_is_open_ = false;
};

}  // namespace

std::string html_report(const std::vector<NamedRun>& runs) { return Page(runs).render(); }

}  // namespace lanecheck
