#include "commands/bundle/script.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/process.h"
#include "support/text.h"

namespace lanecheck {
namespace {

constexpr const char* kScript = R"script(#!/bin/sh
# reproduce.sh [N...]          builds the program, and replays each failure or those numbered N
# reproduce.sh --check [N...]  exits with 1 while one still fails, with 0 once all are fixed, and with
#                              125 if it cannot tell, as `git bisect run` wants.  This needs DejaGnu.
# COMPILER and DEBUGGER choose other programs than those that showed it.
set -e

quote() {{
  for word; do printf "'%s' " "$(printf %s "$word" | sed "s/'/'\\\\''/g")"; done
}}
# The program that the user chose as $1, or else the recorded $2, as a command line.
tool() {{
  if [ -f "$1" ] && [ "${{1#*/}}" != "$1" ]; then quote "$(realpath -s "$1")"
  elif [ -n "$1" ]; then printf '%s ' "$1"
  elif [ -x "$2" ]; then quote "$2"
  else quote "$(basename "$2")"; fi
}}
compiler=$(tool "$COMPILER" {compiler})
debugger=$(tool "$DEBUGGER" {debugger})
{debugger_arguments}cd "$(dirname "$0")"

{only_check}if [ "$1" = --check ]; then
  shift
  [ $# -gt 0 ] || set -- {numbers}
  out=$(mktemp -d)
  trap 'rm -rf "$out"' EXIT
  trap 'exit 125' HUP INT TERM
  {check} >"$out/said" 2>&1 || true
  sed 's/ ([^()]*)$//' "$out/gdb.sum" >"$out/results" || true
  status=0
  for number; do
    case $number in
{names}      *) echo "There is no failure $number." && exit 125 ;;
    esac
    if grep -qxF "FAIL: $name" "$out/results"; then
      echo "Failure $number still fails: $name"
      status=1
    elif grep -qxF "PASS: $name" "$out/results"; then
      echo "Failure $number is fixed: $name"
    else
      tail -n 20 "$out/said"
      echo "Failure $number could not be checked: $name"
      [ $status = 1 ] || status=125
    fi
  done
  exit $status
fi

{build}eval "$debugger --version" | grep -i 'gdb.* [0-9]' | head -n 1

[ $# -gt 0 ] || set -- {numbers}
for number; do
  echo
  echo "=== Failure $number, as it was recorded"
  cat "failure-$number.txt"
  echo "=== Failure $number, replayed now"
  # The debugger's error message may be the very failure.
  eval "$debugger $(quote -nx -q -batch -x "replay-$number.gdb") {program}" </dev/null || true
done
)script";

// The settings that decide what a test does, as opposed to where it ran.
constexpr const char* kSettings[] = {"OPTIMIZE",  "DEBUGGEE_ENV", "TIMEOUT",    "TIMEOUT_SCALE",
                                     "MAX_STOPS", "ARCH",         "KOKKOS_ROOT"};

std::string tool_words(const Words& command) {
  std::string line;
  for (size_t index = 1; index < command.size(); ++index) {
    line += " " + tool_word(command[index]);
  }
  return line;
}

// Options suit another debugger too. Other words are those of a wrapper, and go with that alone.
std::string debugger_arguments(const Words& command) {
  if (command.size() < 2) {
    return "";
  }
  return fmt::format("{}debugger=$debugger$(quote{})\n",
                     starts_with(command[1], "-") ? "" : "[ -n \"$DEBUGGER\" ] || ",
                     tool_words(command));
}

std::string build_lines(const Results& results, const Session& session,
                        const BundleLayout& layout) {
  if (session.build.empty()) {
    return "";
  }
  const auto build = [&](const std::string& source, const Words& command) {
    const fs::path folder = layout.place_of(source).parent_path();
    const auto compiler = command.begin() + (has_wrapper(results, session) ? 1 : 0);
    const std::string wrapper = layout.script_line({command.begin(), compiler}, folder);
    return fmt::format("(cd {} && eval \"{}$compiler $(quote {})\")\n",
                       shell_line({folder.string()}), wrapper.empty() ? "" : wrapper + " ",
                       layout.script_line({compiler + 1, command.end()}, folder));
  };
  Words built = {"program"};
  std::string lines = build(session.source, session.build);
  for (const Library& library : session.libraries) {
    built.push_back(layout.from_top(library.program));
    lines += build(library.source, library.build);
  }
  return fmt::format(
      "# What is built holds this folder's path, so it stays only if KEEP is set.\n"
      "clean() {{ rm -f {} ./*.mod; }}\n[ -n \"$KEEP\" ] || trap clean EXIT\n{}",
      shell_line(built), lines);
}

// The user's flags, and the bundle's own copy of each folder that the build names by an absolute
// path.
Words compiler_flags(const Results& results, const Session& session, const BundleLayout& layout) {
  const auto given = results.settings.find("COMPILER_FLAGS");
  std::string flags = given == results.settings.end() ? "" : given->second;
  for (const std::string& word : session.build) {
    if ((starts_with(word, "-I/") || starts_with(word, "-L/")) &&
        starts_with(layout.from_top(word).substr(2), "src")) {
      flags += " " + shell_line({word});
    }
  }
  return flags.empty() || session.build.empty() ? Words() : Words{"COMPILER_FLAGS=" + flags};
}

// The command that runs the test again, under the bundle's own copy of the kit.
std::string check_line(const Results& results, const Session& session, const Board& board,
                       const BundleLayout& layout) {
  if (session.test.empty()) {
    return "echo 'These results are from a lanecheck that did not record the test.'";
  }
  Words settings = compiler_flags(results, session, layout);
  for (const std::string name : kSettings) {
    if (const auto given = results.settings.find(name); given != results.settings.end()) {
      settings.push_back(name + "=" + given->second);
    }
  }
  if (session.via != "expression") {
    settings.push_back("VIA=" + session.via);
  }
  std::string line = fmt::format("kit/lib/suite {} {} OUT=\"$out\" GDB=\"$debugger\" {}",
                                 ends_with(session.test, ".exp") ? "check" : "run",
                                 shell_line({"--target_board=" + board.name}),
                                 layout.script_line(settings, layout.source_folder()));
  const auto compiler =
      std::find_if(board.compilers.begin(), board.compilers.end(),
                   [&](const Tool& tool) { return tool.name == session.compiler.name; });
  if ((!session.build.empty() || is_interpreted(results, session)) &&
      compiler != board.compilers.end()) {
    line += fmt::format(" COMPILER=\"$compiler$(quote{})\"", tool_words(compiler->command));
  }
  if (board.evidence == "core") {
    line += " " + shell_line({"CORE=" + layout.program().string()});
  }
  return line + " -- " +
         shell_line({is_of_suite(results, session) ? session.script
                                                   : layout.place_of(session.test).string()});
}

std::string compiler_of(const Results& results, const Session& session) {
  if (session.build.empty()) {
    return is_interpreted(results, session) ? session.program : "cc";
  }
  return session.build.at(has_wrapper(results, session) ? 1 : 0);
}

}  // namespace

bool has_wrapper(const Results& results, const Session& session) {
  return !session.build.empty() &&
         is_within(session.build.front(), fs::path(results.kit) / "include");
}

bool is_of_suite(const Results& results, const Session& session) {
  return ends_with(session.test, ".exp") &&
         is_within(session.test, fs::path(results.kit) / "testsuite");
}

bool has_plain_replay(const Session& session, const Board& board) {
  return session.via == "expression" && board.debugger.name != "lldb";
}

std::string reproduce_script(const Results& results, const Session& session, const Board& board,
                             const BundleLayout& layout,
                             const std::vector<const Check*>& failures) {
  // Run by itself, a user's test is named by its base name.
  const std::string script =
      is_of_suite(results, session) ? session.script : fs::path(session.script).filename().string();
  Words numbers;
  std::string names;
  for (const Check* failure : failures) {
    numbers.push_back(std::to_string(numbers.size() + 1));
    names += fmt::format("      {}) name={} ;;\n", numbers.back(),
                         shell_line({script + failure->name.substr(std::min(
                                                  session.script.size(), failure->name.size()))}));
  }
  return fmt::format(
      kScript, fmt::arg("compiler", tool_word(compiler_of(results, session))),
      fmt::arg("debugger", tool_word(board.debugger.command.front())),
      fmt::arg("debugger_arguments", debugger_arguments(board.debugger.command)),
      fmt::arg("only_check", has_plain_replay(session, board)
                                 ? ""
                                 : "[ \"$1\" = --check ] || set -- --check \"$@\"\n"),
      fmt::arg("numbers", fmt::join(numbers, " ")), fmt::arg("names", names),
      fmt::arg("check", check_line(results, session, board, layout)),
      fmt::arg("build", build_lines(results, session, layout)),
      fmt::arg("program",
               board.evidence == "core" ? ""
               : is_interpreted(results, session)
                   ? "$compiler"
                   : fmt::format("$(quote {})", shell_line({"./" + layout.program().string()}))));
}

}  // namespace lanecheck
