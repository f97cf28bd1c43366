// Where the files of one session go in a bundle, and how paths are rewritten to match.
#pragma once

#include <set>

#include "results/results.h"
#include "support/privacy.h"

namespace lanecheck {

// Whether the program is one of the board's tools, as Python is, and has the source as an argument.
bool is_interpreted(const Results& results, const Session& session);

class BundleLayout {
 public:
  BundleLayout(const Results& results, const Session& session, bool is_core);

  // The files that the program is built from or needs, by their present paths.
  const std::set<fs::path>& inputs() const { return inputs_; }
  fs::path place_of(const fs::path& input) const;
  // The folder in the bundle in which the main source is built, and its program runs.
  const fs::path& source_folder() const { return source_folder_; }
  // Where the program, or the core, lies in the bundle.
  const fs::path& program() const { return program_; }

  // WORDS as a line of reproduce.sh that runs in the bundle's FOLDER.
  std::string script_line(const Words& words, const fs::path& folder) const;
  // TEXT for a debugger that runs in the source's folder.
  std::string for_debugger(const std::string& text) const;
  // TEXT with paths that count from the top of the bundle.
  std::string from_top(const std::string& text) const;
  // The same without the names of the user and the host. In a command, those may be a variable's
  // too.
  std::string as_prose(const std::string& text) const;

 private:
  void add_named_files(const Words& words, const fs::path& folder);
  Renaming paths_from(const fs::path& folder, const std::string& home) const;

  const Results& results_;
  const Session& session_;
  fs::path kit_headers_;
  fs::path root_;  // becomes src/
  fs::path source_folder_, program_;
  std::set<fs::path> inputs_;
};

// A tool's WORD for reproduce.sh. Tools stay where they are, also those beside the sources.
std::string tool_word(const std::string& word);

}  // namespace lanecheck
