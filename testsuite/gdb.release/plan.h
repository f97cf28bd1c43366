// Tells a kernel which of its accesses goes wrong, and in which thread. The plan comes from the
// command line, so no compiler can see the fault coming.
//
//   PROGRAM SITE BLOCK THREAD
#pragma once

#include <lanecheck/simt.h>

#include <cassert>
#include <initializer_list>
#include <string>

// clang's __trap() lies in a header, and would leave the calling line without code.
#if defined(__clang__) && !defined(__NVCC__)
#define TRAP() __builtin_trap()
#else
#define TRAP() __trap()
#endif

constexpr int blocks = 3;
constexpr int threads = 96;

struct Plan {
  int site;
  unsigned block;
  unsigned thread;
  // How many bytes the faulting access misses by.
  long long miss;
};

// These are macros, so that they add no inlined call to a site's line.
#define IS_CULPRIT(plan, own_site) \
  ((plan).site == (own_site) && (plan).block == blockIdx.x && (plan).thread == threadIdx.x)
#define AIM(plan, own_site, pointer)                                         \
  reinterpret_cast<decltype(&*(pointer))>(reinterpret_cast<char*>(pointer) + \
                                          (IS_CULPRIT(plan, own_site) ? (plan).miss : 0))

// Far outside any allocation, and far outside the memory of a block or a thread.
constexpr long long far_away = 1LL << 44;
constexpr long long past_the_end = 1LL << 22;

struct Site {
  const char* name;
  long long miss;
};

// A site's number is its place among SITES. With any other name, nothing goes wrong.
inline Plan plan_of(int argc, char** argv, std::initializer_list<Site> sites) {
  int number = 0;
  for (const Site& site : sites) {
    if (argc == 4 && std::string(argv[1]) == site.name) {
      return {number, static_cast<unsigned>(std::stoul(argv[2])),
              static_cast<unsigned>(std::stoul(argv[3])), site.miss};
    }
    ++number;
  }
  return {-1, 0, 0, 0};
}
