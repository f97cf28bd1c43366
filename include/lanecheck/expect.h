// How a debuggee checks its own result. Unlike assert, it stays in a build with NDEBUG.
#pragma once

#include <cstdio>
#include <cstdlib>

// Ends the program, from host code, if the condition does not hold.
#define LC_EXPECT(condition) ::lanecheck::expect((condition), #condition, __LINE__)

namespace lanecheck {

inline void expect(bool holds, const char* condition, int line) {
  if (!holds) {
    std::fprintf(stderr, "line %d: expected %s\n", line, condition);
    std::exit(EXIT_FAILURE);
  }
}

}  // namespace lanecheck
