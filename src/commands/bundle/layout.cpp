#include "commands/bundle/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.h"
#include "support/process.h"
#include "support/text.h"

namespace lanecheck {
namespace {

// Stands for the home folder until the word has been quoted.
constexpr const char* kHomeMark = "\x01";

std::string quoted_line(Words words, const Renaming& renaming) {
  for (std::string& word : words) {
    word = renaming.apply(word);
  }
  std::string line;
  for (const char c : shell_line(words)) {
    line += c == *kHomeMark ? "'\"$HOME\"'" : std::string(1, c);
  }
  return line;
}

// The paths that the WORDS of a command may mean: themselves, and the libraries of -L and -l.
std::vector<fs::path> paths_in(const Words& words) {
  std::vector<fs::path> paths(words.begin(), words.end());
  for (const std::string& folder : words) {
    for (const std::string& name : words) {
      if (starts_with(folder, "-L") && starts_with(name, "-l")) {
        for (const char* extension : {".so", ".a"}) {
          paths.push_back(fs::path(folder.substr(2)) / ("lib" + name.substr(2) + extension));
        }
      }
    }
  }
  return paths;
}

}  // namespace

std::string tool_word(const std::string& word) {
  Renaming renaming;
  hide_home(renaming, kHomeMark);
  return quoted_line({word}, renaming);
}

bool is_interpreted(const Results& results, const Session& session) {
  const Board* board = results.board_named(session.board);
  return session.build.empty() && board != nullptr &&
         std::any_of(board->compilers.begin(), board->compilers.end(), [&](const Tool& tool) {
           return tool.name == session.compiler.name && tool.command == Words{session.program};
         });
}

BundleLayout::BundleLayout(const Results& results, const Session& session, bool is_core)
    : results_(results),
      session_(session),
      kit_headers_(fs::path(results.kit) / "include"),
      root_(fs::path(session.source).parent_path()),
      inputs_(session.inputs.begin(), session.inputs.end()) {
  inputs_.insert(session.test_files.begin(), session.test_files.end());
  if (!session.build.empty()) {
    add_named_files({session.build.begin() + 1, session.build.end()}, root_);
  }
  add_named_files(session.arguments, root_);
  // A prebuilt program keeps its place among the sources, where the test looks for it.
  std::set<fs::path> placed = inputs_;
  const bool is_prebuilt = session.build.empty() && !is_core && !is_interpreted(results, session);
  if (is_prebuilt) {
    placed.insert(session.program);
  }
  for (const fs::path& file : placed) {
    while (!is_within(file, kit_headers_) && !is_within(file, root_) && root_.has_relative_path()) {
      root_ = root_.parent_path();
    }
  }
  source_folder_ = place_of(session.source).parent_path();
  // The replay opens a core by its own name, in the source's folder.
  program_ = is_prebuilt ? place_of(session.program)
             : is_core   ? source_folder_ / fs::path(session.program).filename()
                         : "program";
}

// A file elsewhere on the machine is the system's or a tool's, and stays out.
void BundleLayout::add_named_files(const Words& words, const fs::path& folder) {
  for (const fs::path& word : paths_in(words)) {
    const fs::path path = (folder / word).lexically_normal();
    std::error_code not_a_path;
    if (path != session_.program && (word.is_relative() || is_within(path, folder)) &&
        !is_within(path, results_.folder / "lanecheck-build") &&
        fs::is_regular_file(path, not_a_path)) {
      inputs_.insert(path);
    }
  }
}

fs::path BundleLayout::place_of(const fs::path& input) const {
  if (!is_within(input, root_) && !is_within(input, kit_headers_)) {
    throw Error(kBadCall, fmt::format("{} is not a file of the program", input.string()));
  }
  return is_within(input, kit_headers_) ? "include" / input.lexically_relative(kit_headers_)
                                        : "src" / input.lexically_relative(root_);
}

Renaming BundleLayout::paths_from(const fs::path& folder, const std::string& home) const {
  const fs::path up = fs::path("/").lexically_relative("/" / folder);
  const auto from_folder = [&](const fs::path& place) {
    return (folder.empty() ? place : up / place).string();
  };
  Renaming renaming;
  if (!is_interpreted(results_, session_)) {
    renaming.add(session_.program, (up / program_).string());
  }
  // A Fortran compiler writes its module files beside the program.
  if (!session_.build.empty() && !folder.empty()) {
    renaming.add(fs::path(session_.program).parent_path().string(), up.string());
  }
  for (const Library& library : session_.libraries) {
    renaming.add(library.program, (up / fs::path(library.program).filename()).string() + ".so");
  }
  renaming.add(kit_headers_.string(), from_folder("include"));
  renaming.add(root_.string(), from_folder("src"));
  for (const fs::path& input : inputs_) {
    renaming.add(input.string(), from_folder(place_of(input)));
    renaming.add(input.parent_path().string(), from_folder(place_of(input).parent_path()));
  }
  if (folder.empty()) {
    renaming.add(results_.folder.string(), "RESULTS");
    renaming.add(results_.kit, "KIT");
  }
  hide_home(renaming, home);
  return renaming;
}

std::string BundleLayout::script_line(const Words& words, const fs::path& folder) const {
  return quoted_line(words, paths_from(folder, kHomeMark));
}

std::string BundleLayout::for_debugger(const std::string& text) const {
  return paths_from(source_folder_, "~").apply(text);
}

std::string BundleLayout::from_top(const std::string& text) const {
  return paths_from("", "~").apply(text);
}

std::string BundleLayout::as_prose(const std::string& text) const {
  Renaming renaming = paths_from("", "~");
  hide_names(renaming);
  return renaming.apply(text);
}

}  // namespace lanecheck
