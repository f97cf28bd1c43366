// Writes programs as an ordinary test file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/generate/program.h"
#include "support/files.h"

namespace lanecheck::fuzz {

// Where a line of the file comes from.
struct Origin {
  // The index of the program, or -1 for what they share.
  int program = -1;
  Id statement = 0;
  std::string place;
  // The arguments of the statement's witness, as they are written.
  std::map<std::string, Id> watched{};
};

struct Source {
  std::string text;
  // The first entry is for line 1.
  std::vector<Origin> lines;
  // Whether a second unit includes the file, to compile its other part.
  bool separate = false;
};

// The programs must agree in model, level and group. They run one after the other.
Source render(const std::vector<Program>& programs);

// Writes the file, and beside it the second unit if it has one.
void write_source(const fs::path& file, const Source& source);

// The program behind a file's text, if this generator wrote it and nobody has changed it.
std::optional<Program> regenerate(std::string text);

std::string extension(const Recipe& recipe);

}  // namespace lanecheck::fuzz
