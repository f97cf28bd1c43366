// Files and folders: the kit's, the user's and temporary ones.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/process.h"

namespace lanecheck {

namespace fs = std::filesystem;

// The folder that holds lib/, boards/, include/ and testsuite/.
const fs::path& kit_root();

std::string read_file(const fs::path& path);

// Makes the file's folder too.
void write_file(const fs::path& path, std::string_view text);

bool is_within(const fs::path& path, const fs::path& folder);

// The path as a message should show it: relative if it lies under the working folder.
std::string shown_path(const fs::path& path);

// A temporary folder, removed when the object goes, also after an interrupt or SIGKILL.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  Watchdog watchdog_;
};

}  // namespace lanecheck
