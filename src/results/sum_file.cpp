#include "results/sum_file.h"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "support/errors.h"
#include "support/text.h"

namespace lanecheck {
namespace {

const std::map<std::string_view, Outcome>& outcomes() {
  static const std::map<std::string_view, Outcome> table = {
      {"PASS", Outcome::kPasses},        {"KPASS", Outcome::kPasses},
      {"XPASS", Outcome::kPasses},       {"KFAIL", Outcome::kFailsAsKnown},
      {"XFAIL", Outcome::kFailsAsKnown}, {"FAIL", Outcome::kFails},
      {"UNRESOLVED", Outcome::kFails},   {"UNSUPPORTED", Outcome::kNotChecked},
      {"UNTESTED", Outcome::kNotChecked}};
  return table;
}

// Where the closing " (...)" of TEXT starts, or npos. Parentheses may nest.
size_t last_remark(std::string_view text) {
  if (!ends_with(text, ")")) {
    return std::string_view::npos;
  }
  int depth = 0;
  for (size_t at = text.size() - 1; at > 0; --at) {
    depth += text[at] == ')' ? 1 : text[at] == '(' ? -1 : 0;
    if (depth == 0) {
      return text[at - 1] == ' ' || text[at - 1] == '\t' ? at : std::string_view::npos;
    }
  }
  return std::string_view::npos;
}

// A known failure has two remarks: "name (timeout) (PRMS: gdb/1)".
void split_remarks(std::string_view text, SumLine& line) {
  std::string_view name = text;
  for (size_t at = last_remark(name); at != std::string_view::npos; at = last_remark(name)) {
    name = trimmed(name.substr(0, at));
  }
  line.name = name;
  line.remark = trimmed(text.substr(name.size()));
}

}  // namespace

SumFile read_sum(const fs::path& path) {
  SumFile sum{fs::is_directory(path) ? path / "gdb.sum" : path, {}, {}};
  const std::string text = read_file(sum.path);
  if (text.find('\0') != std::string::npos) {
    throw Error(kBadCall, fmt::format("{} is not UTF-8 text: unpack it, or save it as UTF-8",
                                      sum.path.string()));
  }
  const std::string_view byte_order_mark = "\xef\xbb\xbf";
  const std::string_view target = "Running target ";
  std::istringstream in(
      text.substr(starts_with(text, byte_order_mark) ? byte_order_mark.size() : 0));
  std::string board;
  bool has_heading = false;
  for (std::string whole; std::getline(in, whole);) {
    const std::string_view line = trimmed(whole);
    const size_t colon = line.find(':');
    const std::string_view word = colon == std::string_view::npos ? "" : line.substr(0, colon);
    has_heading = has_heading || (starts_with(line, "=== ") && ends_with(line, " tests ==="));
    // A run over several boards has a summary after each, so only one at the very end counts.
    sum.is_complete =
        starts_with(line, "# of ") ||
        (sum.is_complete && outcomes().count(word) == 0 && !starts_with(line, "Running ") &&
         line.find("not every script ran") == std::string_view::npos);
    if (starts_with(line, target)) {
      board = trimmed(line.substr(target.size()));
    } else if (word == "ERROR") {
      sum.errors.emplace_back(line);
    } else if (const auto found = outcomes().find(word); found != outcomes().end()) {
      sum.lines.push_back({board, std::string(word), "", "", found->second});
      split_remarks(trimmed(line.substr(colon + 1)), sum.lines.back());
    }
  }
  if (sum.lines.empty() && !has_heading) {
    throw Error(kBadCall,
                fmt::format("{} is not a .sum file: it has no line such as \"PASS: name\"",
                            sum.path.string()));
  }
  return sum;
}

}  // namespace lanecheck
