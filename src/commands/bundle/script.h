// A bundle's reproduce.sh.
#pragma once

#include "commands/bundle/layout.h"

namespace lanecheck {

// Whether the build starts with a script of the kit's, and then names the compiler.
bool has_wrapper(const Results& results, const Session& session);

// Whether SESSION's test is a script of the kit's own suite.
bool is_of_suite(const Results& results, const Session& session);

// Whether a file of GDB's commands can show a failure of SESSION.
bool has_plain_replay(const Session& session, const Board& board);

std::string reproduce_script(const Results& results, const Session& session, const Board& board,
                             const BundleLayout& layout, const std::vector<const Check*>& failures);

}  // namespace lanecheck
