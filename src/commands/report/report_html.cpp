// Fills report.html, a Mustache template, which escapes every value.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "commands/report/html_audit.h"
#include "commands/report/html_failures.h"
#include "report_template.h"
#include "results/diagnostic.h"
#include "support/errors.h"
#include "support/terminal.h"

namespace lanecheck {
namespace {

using Checks = std::vector<const Check*>;

// One board of one run, asked by one path.
struct Column {
  const NamedRun* run;
  const Board* board;
  std::string via;
  std::map<std::string, Checks> scripts;
};

// JSON as a template takes it. A list NAME comes with has_NAME, for a section that is shown once.
Data template_data(const nlohmann::json& value) {
  if (value.is_object()) {
    Object fields;
    for (const auto& [name, field] : value.items()) {
      fields.emplace(name, template_data(field));
      if (field.is_array()) {
        fields.emplace("has_" + name, !field.empty());
      }
    }
    return fields;
  }
  if (value.is_array()) {
    List items;
    std::transform(value.begin(), value.end(), std::back_inserter(items), template_data);
    return items;
  }
  if (value.is_boolean()) {
    return value.get<bool>();
  }
  return optional(value.is_string() ? value.get<std::string>() : value.dump());
}

// KNOWN counts the failures that are no news.
std::string verdict_words(const Results& results, std::int64_t known) {
  std::set<std::string> causes;
  size_t news = 0;
  for (const Check& check : results.checks) {
    if (check.is_bad()) {
      causes.insert(cause_of(check));
      ++news;
    }
  }
  const std::string found = news == 0 ? ""
                                      : fmt::format(": {}, {}", counted(news, "new failure"),
                                                    counted(causes.size(), "cause"));
  switch (results.status_code) {
    case kHeld:
      return known == 0 ? "Passed: nothing new"
                        : "Nothing new, but " + counted(known, "known failure");
    case kFailed:
      return "Failed" + found;
    case kCannotTest:
      return "Could not test" + found;
    default:
      return "Bad call or input" + found;
  }
}

Data verdict(const NamedRun& run) {
  List remarks;
  for (const std::string& complaint : run.results.complaints) {
    remarks.emplace_back("error: " + printable(complaint));
  }
  for (const std::string& warning : run.results.warnings) {
    remarks.emplace_back("warning: " + printable(warning));
  }
  const auto baseline = run.results.settings.find("BASELINE");
  const auto known = std::count_if(run.results.checks.begin(), run.results.checks.end(),
                                   [](const Check& check) { return look_of(check) == "known"; });
  const char* look = known > 0 ? "known" : "pass";
  return Object{{"look", run.results.status_code == kHeld ? look : "fail"},
                {"known", known > 0},
                {"words", verdict_words(run.results, known)},
                {"run", printable(run.name)},
                {"baseline", optional(baseline == run.results.settings.end()
                                          ? ""
                                          : fs::path(baseline->second).filename().string())},
                {"counts", describe_counts(run.results.counts)},
                {"remarks", remarks}};
}

class Page {
 public:
  explicit Page(const std::vector<NamedRun>& runs) : failures_(runs) {
    for (const NamedRun& run : runs) {
      verdicts_.push_back(verdict(run));
      for (const Session& session : run.results.sessions) {
        if (session.audit.exists()) {
          audits_.push_back(audit_section(session));
        }
      }
      for (const Board& board : run.results.boards) {
        add_columns(run, board);
      }
    }
  }

  std::string render(const nlohmann::json& scorecard) {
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
    List lower;
    for (const auto& [look, heading] : {std::pair{"known", "Known failures"},
                                        {"pass", "No longer failing"},
                                        {"skip", "Not checked"}}) {
      if (const List groups = failures_.groups(look); !groups.empty()) {
        lower.emplace_back(Object{{"heading", heading}, {"groups", groups}});
      }
    }
    const List news = failures_.groups("fail");
    return kainjow::mustache::mustache(kReportTemplate)
        .render(Object{{"verdicts", verdicts_},
                       {"card", template_data(scorecard)},
                       {"has_news", !news.empty()},
                       {"news", news},
                       {"audits", audits_},
                       {"script_columns", headings},
                       {"span", std::to_string(columns_.size() + 1)},
                       {"suites", suites},
                       {"lower", lower},
                       {"has_transcripts", !failures_.transcripts().empty()},
                       {"transcripts", failures_.transcripts()},
                       {"scorecard", kainjow::mustache::partial([] { return kScorecardTemplate; })},
                       {"check", kainjow::mustache::partial([] { return kCheckTemplate; })}});
  }

 private:
  void add_columns(const NamedRun& run, const Board& board) {
    const size_t first = columns_.size();
    for (const char* via : {"expression", "varobj", "dap"}) {
      Column column{&run, &board, via, {}};
      for (const Check& check : run.results.checks) {
        if (check.board == board.name && check.via == via) {
          column.scripts[check.script].push_back(&check);
          suites_[fs::path(check.script).parent_path().string()].insert(check.script);
        }
      }
      if (!column.scripts.empty()) {
        columns_.push_back(std::move(column));
      }
    }
    // A board that could not run is shown too.
    if (columns_.size() == first) {
      columns_.push_back({&run, &board, "expression", {}});
    }
  }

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
                  {"via", optional(column.via == "expression" ? "" : column.via)},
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
                          : cell(found->second));
    }
    const fs::path path = script;
    const fs::path name = path.extension() == ".exp" ? path.stem() : path.filename();
    return Object{{"script", printable(name.string())}, {"cells", cells}};
  }

  Data cell(const Checks& checks) const {
    std::map<std::string, int> counts;
    std::map<std::string, const Check*> firsts;
    for (const Check* check : checks) {
      ++counts[check->status];
      // Bookkeeping alone must not make a script green.
      if (!check->routine || check->status != "PASS") {
        firsts.emplace(look_of(*check), check);
      }
    }
    std::string look = "skip";
    std::string anchor;
    for (const char* worse : {"skip", "pass", "known", "fail"}) {
      if (const auto first = firsts.find(worse); first != firsts.end()) {
        look = worse;
        anchor = first->second->status == "PASS" ? anchor : failures_.anchor_of(*first->second);
      }
    }
    return Object{
        {"look", look}, {"counts", describe_counts(counts)}, {"anchor", optional(anchor)}};
  }

  FailureList failures_;
  std::vector<Column> columns_;
  std::map<std::string, std::set<std::string>> suites_;
  List verdicts_;
  List audits_;
};

}  // namespace

std::string html_report(const std::vector<NamedRun>& runs, const nlohmann::json& scorecard) {
  return Page(runs).render(scorecard);
}

}  // namespace lanecheck
