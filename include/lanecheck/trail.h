// More truth that a debuggee can record about itself: its callers, the lines that it passes, and
// its results. docs/fuzz-programs.md describes the checks that read them.
#pragma once

#include <lanecheck/witness.h>

#include <cstdio>

namespace lanecheck {

// The lines of the innermost four calls, 16 bits each, the latest lowest. It starts as 0.
// In a longer file, line 65536 counts as line 1.
using Trail = unsigned long long;

}  // namespace lanecheck

// The trail to hand to a function that is called on this line.
#define LC_CALL(trail) \
  ((trail) << 16U | static_cast<::lanecheck::Trail>((__LINE__ - 1) % 0xffff + 1))

// The value of the expression. The thread records that it has passed this line.
#define LC_VISIT(...) (LC_WITNESS(0), (__VA_ARGS__))

// The kit steps from here with `next`, at most so many times, and must see the lines visited.
#define LC_WALK(steps) LC_WITNESS(0)

// An integer, on the host, that must be the same with and without the debugger.
#define LC_RESULT(value) \
  std::printf("lc-result 1 %d %llx\n", __LINE__, static_cast<unsigned long long>(value))
