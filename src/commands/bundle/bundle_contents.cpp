#include "commands/bundle/bundle_contents.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "commands/bundle/script.h"
#include "results/diagnostic.h"
#include "support/errors.h"
#include "support/privacy.h"
#include "support/process.h"
#include "support/terminal.h"
#include "support/text.h"

namespace lanecheck {
namespace {

constexpr const char* kReadme = R"(A debugger failure in {source}

{failures}
Seen with: {tools}
Build line, in {folder}: {build}

To see it again, run ./reproduce.sh. {needs}
To bisect, run ./reproduce.sh --check, which needs DejaGnu too. It exits with 1 while the failure is
there, and with 0 once it is fixed. COMPILER and DEBUGGER in the environment choose other tools.
The expected values come from the source's lc- comments, its test or the program's own record,
and never from the debugger.

  src/              the program
  failure-N.txt     what was expected, and what was seen
{replays}  transcript.txt    all that the debugger was asked and answered
  output.txt        what the program printed
  kit/              lanecheck's library, with which --check judges the debugger's answers
)";

constexpr const char* kReplaysEntry =
    "  replay-N.gdb      plain debugger commands that lead to that failure\n";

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
        layout_(results, session, board.evidence == "core") {}

  BundleContents pack(const std::vector<const Check*>& failures) {
    add_inputs();
    const bool is_plain = has_plain_replay(session_, board_);
    Words descriptions;
    for (const Check* failure : failures) {
      require_same_line(*failure);
      descriptions.push_back(describe(*failure));
      contents_.files[fmt::format("failure-{}.txt", descriptions.size())] = descriptions.back();
      if (is_plain) {
        contents_.files[fmt::format("replay-{}.gdb", descriptions.size())] = replay(*failure);
      }
    }
    contents_.files["reproduce.sh"] =
        reproduce_script(results_, session_, board_, layout_, failures);
    contents_.programs.emplace_back("reproduce.sh");
    contents_.files["transcript.txt"] = layout_.as_prose(results_.kept_file(session_.transcript));
    contents_.files["output.txt"] = layout_.as_prose(results_.kept_file(session_.output));
    const fs::path& folder = layout_.source_folder();
    contents_.files["README.txt"] = layout_.as_prose(fmt::format(
        kReadme, fmt::arg("source", layout_.place_of(session_.source).string()),
        fmt::arg("failures", fmt::join(descriptions, "\n")), fmt::arg("tools", tools()),
        fmt::arg("folder", folder.string()),
        fmt::arg("needs", is_plain ? "It needs only the compiler and the debugger."
                                   : "The failure is in what an IDE is told, so it runs --check."),
        fmt::arg("replays", is_plain ? kReplaysEntry : ""),
        fmt::arg("build", session_.build.empty() ? "none; the kit did not build it"
                                                 : layout_.script_line(session_.build, folder))));
    add_kit();
    return contents_;
  }

 private:
  // Judging lives in the library alone, so --check brings it along. The known failures stay out, or
  // they would excuse the very failure.
  void add_kit() {
    for (const char* part :
         {"lib", "boards", "include",
          is_of_suite(results_, session_) ? "testsuite" : "testsuite/lib", "testsuite/config"}) {
      for (const auto& entry : fs::recursive_directory_iterator(kit_root() / part)) {
        const fs::path name = entry.path().lexically_relative(kit_root());
        if (entry.is_regular_file() && !is_within(name, "testsuite/cores") &&
            name.extension() != ".defect") {
          contents_.kit["kit" / name] = entry.path();
        }
      }
    }
    if (!board_.file.empty() && !is_within(board_.file, results_.kit)) {
      // A board may be `like` another one in its folder.
      std::error_code absent;
      for (const auto& entry :
           fs::directory_iterator(fs::path(board_.file).parent_path(), absent)) {
        if (entry.path().extension() == ".exp" &&
            read_file(entry.path()).find("define_board") != std::string::npos) {
          contents_.files[("kit/boards" / entry.path().filename()).string()] =
              read_file(entry.path());
        }
      }
    }
  }

  void add_inputs() {
    const auto run_time = fs::last_write_time(results_.folder / "results.json");
    for (const fs::path& input : layout_.inputs()) {
      // The suite may have run on another machine.
      const bool moved = !fs::exists(input) && is_within(input, results_.kit);
      const fs::path file = moved ? kit_root() / input.lexically_relative(results_.kit) : input;
      contents_.files[layout_.place_of(input).string()] = read_file(file);
      if (!moved && fs::last_write_time(file) > run_time &&
          fs::last_write_time(file) < fs::file_time_type::clock::now()) {
        throw changed_since(file);
      }
    }
    if (session_.build.empty() && !is_interpreted(results_, session_)) {
      add_prebuilt();
    } else if (has_wrapper(results_, session_)) {
      contents_.programs.push_back(layout_.place_of(session_.build.front()).string());
    }
  }

  // A file's time says nothing when the results came from another machine or version of the kit.
  void require_same_line(const Check& failure) const {
    if (failure.source.empty() || layout_.inputs().count(failure.file) == 0) {
      return;
    }
    const std::string& text = contents_.files.at(layout_.place_of(failure.file).string());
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
    const std::string program = layout_.program().string();
    if (is_private(bytes)) {
      contents_.warnings.push_back(fmt::format(
          "{} is left out: it holds your home folder, host name or user name. To pass it on all "
          "the same, copy it into the bundle as \"{}\".",
          shown_path(session_.program), program));
    } else {
      contents_.files[program] = bytes;
      contents_.programs.push_back(program);
    }
  }

  std::string describe(Check failure) const {
    failure.file = failure.file.empty() ? "" : layout_.as_prose(failure.file);
    return layout_.as_prose(describe_check(failure, /*plain=*/true));
  }

  std::string tools() const {
    Results only;
    only.sessions = {session_};
    return fmt::format("{} (board {})", describe_board(only, board_), board_.name);
  }

  std::string replay(const Check& failure) const {
    Words commands = {"set confirm off", "set breakpoint pending on",
                      "cd " + layout_.source_folder().string()};
    std::string libraries;
    for (const fs::path& input : layout_.inputs()) {
      if (input.extension() == ".so") {
        libraries +=
            (libraries.empty() ? "" : ":") + layout_.for_debugger(input.parent_path().string());
      }
    }
    if (!libraries.empty()) {
      commands.push_back("set environment LD_LIBRARY_PATH=" + libraries);
    }
    for (const std::string& assignment : session_.environment) {
      commands.push_back("set environment " + layout_.for_debugger(assignment));
    }
    if (!session_.arguments.empty()) {
      commands.push_back("set args " + layout_.for_debugger(shell_line(session_.arguments)));
    }
    commands.emplace_back("set trace-commands on");
    // A debugger finds a source file by the end of its path, which a ".." would spoil.
    for (const std::string& command : failure.replay) {
      const bool names_line = starts_with(command, "break ") || starts_with(command, "tbreak ");
      commands.push_back(names_line ? layout_.from_top(command) : layout_.for_debugger(command));
    }
    if (failure.replay.empty()) {
      commands.insert(
          commands.end(),
          {"# This failure has no short route; transcript.txt has every command.", "run"});
    }
    return fmt::format("{}\n", fmt::join(commands, "\n"));
  }

  const Results& results_;
  const Session& session_;
  const Board& board_;
  const BundleLayout layout_;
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
