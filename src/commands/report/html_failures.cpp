#include "commands/report/html_failures.h"

#include <fmt/format.h>

#include <algorithm>

#include "results/diagnostic.h"
#include "support/terminal.h"

namespace lanecheck {
namespace {

constexpr size_t kMostTranscriptBytes = 200'000;
// A run may have a hundred sessions with known failures, and a page several runs.
constexpr size_t kMostKnownTranscriptBytes = 20'000;

bool has_new_failure(const Results& results, const Session& session) {
  return std::any_of(results.checks.begin(), results.checks.end(), [&](const Check& check) {
    return check.session == session.id && check.is_failure();
  });
}

// The start and the end of a long transcript, in whole lines.
std::string shortened(const std::string& text, size_t most_bytes) {
  if (text.size() <= most_bytes) {
    return text;
  }
  const size_t head = text.rfind('\n', most_bytes / 2) + 1;
  const size_t tail = std::min(text.find('\n', text.size() - most_bytes / 2), text.size());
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

// How a person would start the debugger, and what they would type to see CHECK fail.
std::string typed_commands(const Board& board, const Session& session, const Check& check) {
  if (check.replay.empty()) {
    return "";
  }
  Words start = board.debugger.command;
  if (board.evidence != "core") {
    start.insert(start.end(), {"--args", session.program});
    start.insert(start.end(), session.arguments.begin(), session.arguments.end());
  }
  std::string text = "$ " + shell_line(start) + "\n";
  for (const std::string& assignment : session.environment) {
    text += fmt::format("({}) set environment {}\n", board.debugger.name, assignment);
  }
  for (const std::string& command : check.replay) {
    text += fmt::format("({}) {}\n", board.debugger.name, command);
  }
  return text;
}

}  // namespace

Data optional(const std::string& text) {
  return text.empty() ? Data(false) : Data(printable(text));
}

std::string look_of(const Check& check) {
  return check.is_bad()                           ? "fail"
         : check.is_known() || check.is_failure() ? "known"
         : check.is_skipped()                     ? "skip"
                                                  : "pass";
}

FailureList::FailureList(const std::vector<NamedRun>& runs) : has_one_run_(runs.size() == 1) {
  for (std::size_t number = 0; number < runs.size(); ++number) {
    const NamedRun& run = runs[number];
    for (std::size_t index = 0; index < run.results.checks.size(); ++index) {
      const Check& check = run.results.checks[index];
      if (check.status == "PASS") {
        continue;
      }
      Group& group = by_look_[look_of(check)][cause_of(check)];
      group.title = check.known_reason;
      ++group.sizes.try_emplace(number, run.name, 0).first->second.second;
      // The scorecard's template makes the same anchors.
      anchors_.emplace(&check, fmt::format("c{}-{}", number, index));
      group.entries.push_back(entry(run, check, check.is_bad() && group.entries.empty()));
    }
  }
}

// Runs repeat each other's checks, so their sum would mean nothing.
std::string FailureList::size_of(const Group& group) const {
  Words parts;
  for (const auto& [number, size] : group.sizes) {
    parts.push_back(counted(size.second, "check") +
                    (has_one_run_ ? "" : " in " + printable(size.first)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

List FailureList::groups(const std::string& look) const {
  std::multimap<size_t, Data, std::greater<>> by_size;
  if (const auto found = by_look_.find(look); found != by_look_.end()) {
    for (const auto& [cause, group] : found->second) {
      by_size.emplace(group.entries.size(), Object{{"cause", printable(cause)},
                                                   {"title", optional(group.title)},
                                                   {"size", size_of(group)},
                                                   {"checks", group.entries}});
    }
  }
  List groups;
  for (const auto& [size, group] : by_size) {
    groups.push_back(group);
  }
  return groups;
}

std::string FailureList::anchor_of(const Check& check) const {
  const auto found = anchors_.find(&check);
  return found == anchors_.end() ? "" : found->second;
}

Data FailureList::entry(const NamedRun& run, const Check& check, bool open) {
  List warps;
  for (const LanePicture& warp : check.lanes) {
    warps.push_back(warp_grid(warp));
  }
  const Board* board = run.results.board_named(check.board);
  const Session* session = check.is_skipped() ? nullptr : run.results.session_of(check);
  const bool has_session = board != nullptr && session != nullptr;
  const std::string build =
      has_session && !session->build.empty()
          ? fmt::format("$ cd {}\n$ {}", shell_line({fs::path(session->source).parent_path()}),
                        shell_line(session->build))
          : "";
  return Object{{"anchor", anchor_of(check)},
                {"look", look_of(check)},
                {"open", open},
                {"status", check.status},
                {"was", optional(check.was == check.status ? "" : check.was)},
                {"name", printable(check.name)},
                {"where", printable(fmt::format("board {}, run {}", check.board, run.name))},
                {"summary", printable(summarize_check(check))},
                {"place", fmt::format("{}:{}", printable(fs::path(check.file).filename().string()),
                                      check.line)},
                {"source", optional(check.source)},
                {"expected", optional(check.expected)},
                {"seen", optional(check.seen)},
                {"location", optional(check.location)},
                {"note", optional(check.note)},
                {"warps", warps},
                {"build", optional(build)},
                {"commands", optional(has_session ? typed_commands(*board, *session, check) : "")},
                {"rerun", optional(check.rerun)},
                {"transcript", optional(has_session ? transcript_anchor(run, *session) : "")}};
}

// Failures of one session share its transcript.
std::string FailureList::transcript_anchor(const NamedRun& run, const Session& session) {
  const auto [place, is_first] = session_anchors_.emplace(&session, "");
  if (const std::string text = is_first ? run.results.kept_file(session.transcript) : "";
      !text.empty()) {
    const size_t most_bytes =
        has_new_failure(run.results, session) ? kMostTranscriptBytes : kMostKnownTranscriptBytes;
    place->second = fmt::format("t{}", transcripts_.size());
    transcripts_.emplace_back(Object{{"anchor", place->second},
                                     {"name", printable(run.name + ": " + session.id)},
                                     {"text", printable(shortened(text, most_bytes))}});
  }
  return place->second;
}

}  // namespace lanecheck
