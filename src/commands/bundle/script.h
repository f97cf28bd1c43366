// A bundle's reproduce.sh.
#pragma once

#include "commands/bundle/layout.h"

namespace lanecheck {

// Whether SESSION's test is a script of the kit's own suite.
bool is_of_suite(const Results& results, const Session& session);

std::string reproduce_script(const Results& results, const Session& session, const Board& board,
                             const BundleLayout& layout, const std::vector<const Check*>& failures);

}  // namespace lanecheck
