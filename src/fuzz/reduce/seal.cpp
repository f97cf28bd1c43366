#include "fuzz/reduce/seal.h"

#include <fmt/core.h>

#include <cctype>
#include <functional>

namespace lanecheck::fuzz {
namespace {

// The start of the last line, as a comment of C or of Fortran.
std::string words_for(const fs::path& file) {
  const std::string ending = file.extension().string() + "  ";
  return std::string(std::tolower(ending[1]) == 'f' ? "!" : "//") + " Reduced by lanecheck";
}

std::string sealed(const std::string& text, const fs::path& file) {
  return fmt::format("{}{} ({:x})\n", text, words_for(file), std::hash<std::string>()(text));
}

}  // namespace

void seal(const fs::path& file) { write_file(file, sealed(read_file(file), file)); }

bool is_sealed(const fs::path& file) {
  const std::string text = read_file(file);
  return !fs::is_symlink(file) && text == sealed(text.substr(0, text.rfind(words_for(file))), file);
}

}  // namespace lanecheck::fuzz
