// Makes a program from its recipe.
#pragma once

#include <string>
#include <vector>

#include "fuzz/generate/program.h"

namespace lanecheck::fuzz {

// The programming models that it writes, in the order in which a campaign prefers them.
std::vector<std::string> models();

Program generate(const Recipe& recipe);

}  // namespace lanecheck::fuzz
