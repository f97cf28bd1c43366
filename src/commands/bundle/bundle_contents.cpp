#include "commands/bundle/bundle_contents.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "results/diagnostic.h"
#include "support/errors.h"
#include "support/privacy.h"
#include "support/process.h"
#include "support/terminal.h"

namespace lanecheck {
namespace {

constexpr const char* kScript = R"script(#!/bin/sh
# Builds the program and replays each failure, or those whose numbers are given.
# COMPILER and DEBUGGER choose other programs than those that showed it.
set -e
cd "$(dirname "$0")"

recorded() {{
  if [ -x "$1" ]; then echo "$1"; else basename "$1"; fi
}}
{build}
: "${{DEBUGGER:=$(recorded {debugger})}}"
"$DEBUGGER" --version | grep -i 'gdb.* [0-9]' | head -n 1

[ $# -gt 0 ] || set -- {numbers}
for number; do
  echo
  echo "=== Failure $number, as it was recorded"
  cat "failure-$number.txt"
  echo "=== Failure $number, replayed now"
  # The debugger's error message may be the very failure.
  "$DEBUGGER" {arguments}-nx -q -batch -x "replay-$number.gdb" {program} </dev/null || true
done
)script";

constexpr const char* kReadme = R"(A debugger failure in {source}

{failures}
Seen with: {tools}
Build line, in {folder}: {build}

To see it again, run ./reproduce.sh. It needs only the compiler and the debugger.
The expected values come from the source's lc- comments, its test or the program's own record,
and never from the debugger.

  src/              the program
  failure-N.txt     what was expected, and what was seen
  replay-N.gdb      plain debugger commands that lead to that failure
  transcript.txt    all that the debugger was asked and answered
  output.txt        what the program printed
)";

// Stands for the home folder until the word has been quoted.
constexpr const char* kHomeMark = "\x01";

std::string script_line(Words words, const Renaming& renaming) {
  for (std::string& word : words) {
    word = renaming.apply(word);
  }
  std::string line;
  for (const char c : shell_line(words)) {
    line += c == *kHomeMark ? "'\"$HOME\"'" : std::string(1, c);
  }
  return line;
}

// Tools stay where they are, also those that lie beside the sources.
std::string tool_word(const std::string& word) {
  Renaming renaming;
  hide_home(renaming, kHomeMark);
  return script_line({word}, renaming);
}

Error changed_since(const fs::path& file) {
  return {kBadCall, fmt::format("{} has changed since the run: run it again", shown_path(file))};
}

// What is the same in a line whatever its encoding and its blanks.
std::string ascii_words(std::string line) {
  line.erase(std::remove_if(line.begin(), line.end(), [](char c) { return c <= ' ' || c > '~'; }),
             line.end());
  return line;
}

class Packer {
 public:
  Packer(const Results& results, const Session& session, const Board& board)
      : results_(results),
        session_(session),
        board_(board),
        kit_headers_(fs::path(results.kit) / "include") {
    // The replay commands open a core by its own name.
    program_ = is_core() ? fs::path(session.program).filename().string() : "program";
    find_inputs();
    const fs::path up = fs::path("/").lexically_relative("/" / source_folder());
    in_script_.add(session.program, (up / program_).string());
    in_script_.add(kit_headers_.string(), (up / "include").string());
    for (const fs::path& input : inputs_) {
      in_script_.add(input.string(), (up / place_of(input)).string());
    }
    hide_home(in_script_, kHomeMark);

    in_commands_.add(session.program, "./" + program_);
    in_commands_.add(kit_headers_.string(), "include");
    in_commands_.add(root_.string(), "src");
    in_commands_.add(results.folder.string(), "RESULTS");
    in_commands_.add(results.kit, "KIT");
    hide_home(in_commands_, "~");
    in_prose_ = in_commands_;
    hide_names(in_prose_);
  }

  BundleContents pack(const std::vector<const Check*>& failures) {
    add_inputs();
    Words descriptions;
    Words numbers;
    for (const Check* failure : failures) {
      require_same_line(*failure);
      numbers.push_back(std::to_string(numbers.size() + 1));
      descriptions.push_back(describe(*failure));
      contents_.files["failure-" + numbers.back() + ".txt"] = descriptions.back();
      contents_.files["replay-" + numbers.back() + ".gdb"] = replay(*failure);
    }
    contents_.files["reproduce.sh"] = script(numbers);
    contents_.programs.emplace_back("reproduce.sh");
    contents_.files["transcript.txt"] = in_prose_.apply(results_.kept_file(session_.transcript));
    contents_.files["output.txt"] = in_prose_.apply(results_.kept_file(session_.output));
    contents_.files["README.txt"] = in_prose_.apply(fmt::format(
        kReadme, fmt::arg("source", place_of(session_.source).string()),
        fmt::arg("failures", fmt::join(descriptions, "\n")), fmt::arg("tools", tools()),
        fmt::arg("folder", source_folder().string()),
        fmt::arg("build", session_.build.empty() ? "none; the kit did not build it"
                                                 : script_line(session_.build, in_script_))));
    return contents_;
  }

 private:
  // The sources and their headers, and files that the build line names, such as objects.
  void find_inputs() {
    inputs_.insert(session_.inputs.begin(), session_.inputs.end());
    root_ = fs::path(session_.source).parent_path();
    for (size_t index = 1; index < session_.build.size(); ++index) {
      const fs::path word = session_.build[index];
      std::error_code not_a_path;
      if (word.is_relative() && fs::is_regular_file(root_ / word, not_a_path)) {
        inputs_.insert((root_ / word).lexically_normal());
      }
    }
    for (const fs::path& input : inputs_) {
      while (!is_within(input, kit_headers_) && !is_within(input, root_) &&
             root_.has_relative_path()) {
        root_ = root_.parent_path();
      }
    }
  }

  fs::path place_of(const fs::path& input) const {
    if (!is_within(input, root_) && !is_within(input, kit_headers_)) {
      throw Error(kBadCall, fmt::format("{} is not a file of the program", input.string()));
    }
    return is_within(input, kit_headers_) ? "include" / input.lexically_relative(kit_headers_)
                                          : "src" / input.lexically_relative(root_);
  }

  bool is_core() const { return board_.evidence == "core"; }

  fs::path source_folder() const { return place_of(session_.source).parent_path(); }

  void add_inputs() {
    const auto run_time = fs::last_write_time(results_.folder / "results.json");
    for (const fs::path& input : inputs_) {
      // The suite may have run on another machine.
      const bool moved = !fs::exists(input) && is_within(input, results_.kit);
      const fs::path file = moved ? kit_root() / input.lexically_relative(results_.kit) : input;
      contents_.files[place_of(input).string()] = read_file(file);
      if (!moved && fs::last_write_time(file) > run_time &&
          fs::last_write_time(file) < fs::file_time_type::clock::now()) {
        throw changed_since(file);
      }
    }
    if (session_.build.empty()) {
      add_prebuilt();
    }
  }

  // A file's time says nothing when the results came from another machine or version of the kit.
  void require_same_line(const Check& failure) const {
    if (failure.source.empty() || inputs_.count(failure.file) == 0) {
      return;
    }
    const std::string& text = contents_.files.at(place_of(failure.file).string());
    const char line_end = text.find('\n') == std::string::npos ? '\r' : '\n';
    std::istringstream lines(text);
    std::string line;
    for (int number = 0; number < failure.line; ++number) {
      line.clear();
      std::getline(lines, line, line_end);
    }
    if (ascii_words(line) != ascii_words(failure.source)) {
      throw changed_since(failure.file);
    }
  }

  void add_prebuilt() {
    const std::string bytes = read_file(session_.program);
    if (is_private(bytes)) {
      contents_.warnings.push_back(fmt::format(
          "{} is left out: it holds your home folder, host name or user name. To pass it on all "
          "the same, copy it into the bundle as \"{}\".",
          shown_path(session_.program), program_));
    } else {
      contents_.files[program_] = bytes;
      contents_.programs.push_back(program_);
    }
  }

  std::string describe(Check failure) const {
    failure.file = failure.file.empty() ? "" : in_prose_.apply(failure.file);
    return in_prose_.apply(describe_check(failure, /*plain=*/true));
  }

  std::string tools() const {
    Results only;
    only.sessions = {session_};
    return fmt::format("{} (board {})", describe_board(only, board_), board_.name);
  }

  std::string replay(const Check& failure) const {
    Words commands = {"set confirm off", "set breakpoint pending on",
                      "directory " + source_folder().string()};
    for (const std::string& assignment : session_.environment) {
      commands.push_back("set environment " + assignment);
    }
    if (!session_.arguments.empty()) {
      commands.push_back("set args " + shell_line(session_.arguments));
    }
    commands.emplace_back("set trace-commands on");
    commands.insert(commands.end(), failure.replay.begin(), failure.replay.end());
    if (failure.replay.empty()) {
      commands.insert(
          commands.end(),
          {"# This failure has no short route; transcript.txt has every command.", "run"});
    }
    return in_commands_.apply(fmt::format("{}\n", fmt::join(commands, "\n")));
  }

  std::string script(const Words& numbers) const {
    std::string build;
    if (!session_.build.empty()) {
      build = fmt::format(
          "# The program holds this folder's path, so it stays only if KEEP is set.\n"
          "[ -n \"$KEEP\" ] || trap 'rm -f program' EXIT\n"
          ": \"${{COMPILER:=$(recorded {})}}\"\n(cd {} && \"$COMPILER\" {})\n",
          tool_word(session_.build.front()), shell_line({source_folder().string()}),
          script_line({session_.build.begin() + 1, session_.build.end()}, in_script_));
    }
    const Words& debugger = board_.debugger.command;
    std::string arguments;
    for (size_t index = 1; index < debugger.size(); ++index) {
      arguments += tool_word(debugger[index]) + " ";
    }
    return fmt::format(
        kScript, fmt::arg("build", build), fmt::arg("debugger", tool_word(debugger.front())),
        fmt::arg("arguments", arguments), fmt::arg("program", is_core() ? "" : "./" + program_),
        fmt::arg("numbers", fmt::join(numbers, " ")));
  }

  const Results& results_;
  const Session& session_;
  const Board& board_;
  std::string program_;
  fs::path kit_headers_;
  fs::path root_;  // becomes src/
  std::set<fs::path> inputs_;
  // Only prose loses the user's name: in a command it may be a variable's too.
  Renaming in_script_, in_commands_, in_prose_;
  BundleContents contents_;
};

}  // namespace

BundleContents bundle_contents(const Results& results, const Session& session,
                               const std::vector<const Check*>& failures) {
  const Board* board = results.board_named(session.board);
  if (board == nullptr || board->debugger.command.empty()) {
    throw Error(kBadCall, fmt::format("the results name no debugger for board {}", session.board));
  }
  if (session.program.empty()) {
    throw Error(
        kBadCall,
        fmt::format("board {} built no program for this failure: bundle it from a live board",
                    session.board));
  }
  return Packer(results, session, *board).pack(failures);
}

}  // namespace lanecheck
