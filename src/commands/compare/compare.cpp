#include "commands/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "results/diagnostic.h"
#include "results/sum_file.h"
#include "support/errors.h"
#include "support/terminal.h"

namespace lanecheck {
namespace {

enum class Change { kRegressed, kVanished, kNewFailing, kFixed, kNew, kOther, kNone };

struct Heading {
  Change change;
  Style style;
  const char* title;
  const char* word;
};

constexpr Heading kHeadings[] = {
    {Change::kRegressed, Style::kBad, "Regressed", "regressed"},
    {Change::kVanished, Style::kBad, "Vanished", "vanished"},
    {Change::kNewFailing, Style::kNotice, "New and failing", "new and failing"},
    {Change::kFixed, Style::kGood, "Fixed", "fixed"},
    {Change::kNew, Style::kBold, "New", "new"},
    {Change::kOther, Style::kBold, "Otherwise changed", "otherwise changed"}};

constexpr size_t kMostListed = 100;

// One check in both runs; a side that lacks it is null.
struct Pair {
  const SumLine* before = nullptr;
  const SumLine* after = nullptr;
  const SumLine* latest = after == nullptr ? before : after;
};

Change classify(const Pair& pair) {
  const Outcome before = pair.before == nullptr ? Outcome::kNotChecked : pair.before->outcome;
  if (pair.after == nullptr) {
    return before == Outcome::kNotChecked ? Change::kOther : Change::kVanished;
  }
  const Outcome after = pair.after->outcome;
  if (pair.before == nullptr) {
    return after == Outcome::kFails ? Change::kNewFailing : Change::kNew;
  }
  if (before == after) {
    return pair.before->status == pair.after->status ? Change::kNone : Change::kOther;
  }
  if (after == Outcome::kNotChecked) {
    return Change::kVanished;
  }
  if (before == Outcome::kPasses || after == Outcome::kFails) {
    return Change::kRegressed;
  }
  if (before == Outcome::kNotChecked) {
    return Change::kNew;
  }
  return after == Outcome::kPasses ? Change::kFixed : Change::kOther;
}

std::set<std::string> boards_of(const SumFile& sum) {
  std::set<std::string> boards;
  for (const SumLine& line : sum.lines) {
    boards.insert(line.board);
  }
  return boards;
}

// Other suites repeat names, or tell checks apart by their remarks alone. Among lines of one name,
// those with the same remark are paired first, and the rest in their order.
void pair_namesakes(const std::vector<const SumLine*>& before,
                    const std::vector<const SumLine*>& after, std::vector<Pair>& pairs) {
  std::multimap<std::string_view, size_t> unpaired;
  for (size_t index = 0; index < after.size(); ++index) {
    unpaired.emplace(after[index]->remark, index);
  }
  std::vector<const SumLine*> left_before;
  for (const SumLine* line : before) {
    const auto same = unpaired.lower_bound(line->remark);
    if (same != unpaired.end() && same->first == line->remark) {
      pairs.push_back({line, after[same->second]});
      unpaired.erase(same);
    } else {
      left_before.push_back(line);
    }
  }
  std::set<size_t> left_after;
  for (const auto& [remark, index] : unpaired) {
    left_after.insert(index);
  }
  auto next = left_after.begin();
  for (const SumLine* line : left_before) {
    pairs.push_back({line, next == left_after.end() ? nullptr : after[*next++]});
  }
  for (; next != left_after.end(); ++next) {
    pairs.push_back({nullptr, after[*next]});
  }
}

std::vector<Pair> pair_up(const SumFile& before, const SumFile& after, bool by_board) {
  using Lines = std::vector<const SumLine*>;
  using Key = std::pair<std::string_view, std::string_view>;
  const auto key = [by_board](const SumLine& line) {
    return Key(by_board ? std::string_view(line.board) : "", line.name);
  };
  std::map<Key, std::pair<Lines, Lines>> named;
  for (const SumLine& line : before.lines) {
    named[key(line)].first.push_back(&line);
  }
  for (const SumLine& line : after.lines) {
    named[key(line)].second.push_back(&line);
  }
  std::vector<Pair> pairs;
  for (const auto& [name, lines] : named) {
    pair_namesakes(lines.first, lines.second, pairs);
  }
  return pairs;
}

std::string describe(const Pair& pair, bool by_board) {
  const SumLine& line = *pair.latest;
  return fmt::format("{} -> {}: {}{}{}", pair.before == nullptr ? "none" : pair.before->status,
                     pair.after == nullptr ? "none" : pair.after->status,
                     by_board ? line.board + ": " : "", line.name,
                     line.remark.empty() ? "" : " " + line.remark);
}

void print_list(const Heading& heading, const std::vector<std::string>& lines, bool all) {
  if (lines.empty()) {
    return;
  }
  fmt::print("{}\n", styled(heading.style, fmt::format("{} ({}):", heading.title, lines.size())));
  const size_t shown = all ? lines.size() : std::min(lines.size(), kMostListed);
  for (size_t index = 0; index < shown; ++index) {
    fmt::print("  {}\n", printable(lines[index]));
  }
  if (shown < lines.size()) {
    fmt::print("  ... and {} more, which --all lists\n", lines.size() - shown);
  }
  fmt::print("\n");
}

}  // namespace

int compare(const CompareOptions& options) {
  const SumFile before = read_sum(options.before);
  const SumFile after = read_sum(options.after);
  if (std::all_of(before.lines.begin(), before.lines.end(),
                  [](const SumLine& line) { return line.outcome == Outcome::kNotChecked; })) {
    throw Error(kBadCall, fmt::format("nothing was checked in {}, so nothing can be compared",
                                      before.path.string()));
  }
  // Two runs of one board each are compared even if the boards differ.
  const auto old_boards = boards_of(before);
  const auto new_boards = boards_of(after);
  const bool by_board = old_boards.size() > 1 || new_boards.size() > 1;
  if (!by_board && !new_boards.empty() && old_boards != new_boards) {
    fmt::print("Comparing board \"{}\" with board \"{}\".\n\n", printable(*old_boards.begin()),
               printable(*new_boards.begin()));
  }

  std::map<Change, std::vector<std::string>> changes;
  for (const Pair& pair : pair_up(before, after, by_board)) {
    changes[classify(pair)].push_back(describe(pair, by_board));
  }
  std::string totals;
  for (const Heading& heading : kHeadings) {
    print_list(heading, changes[heading.change], options.all);
    totals += fmt::format("{} {}, ", changes[heading.change].size(), heading.word);
  }
  const std::set<std::string> old_errors(before.errors.begin(), before.errors.end());
  std::vector<std::string> new_errors;
  std::copy_if(after.errors.begin(), after.errors.end(), std::back_inserter(new_errors),
               [&](const std::string& error) { return old_errors.count(error) == 0; });
  print_list({Change::kOther, Style::kNotice, "New errors", ""}, new_errors, options.all);
  fmt::print("{}{} unchanged\n", totals, changes[Change::kNone].size());
  for (const SumFile* sum : {&before, &after}) {
    if (!sum->is_complete) {
      print_warning(
          fmt::format("{} is incomplete: its run did not get to the end, so checks may be missing",
                      sum->path.string()));
    }
  }

  const bool worse = !changes[Change::kRegressed].empty() || !changes[Change::kVanished].empty();
  const bool new_trouble = !changes[Change::kNewFailing].empty() || !new_errors.empty();
  return worse || (options.strict && new_trouble) ? kFailed : kHeld;
}

}  // namespace lanecheck
