// Faults that are planted in a program, which itself says where and in which thread one will
// happen.
//
//   sum += LC_FAULT(load, tid, trail);      in a kernel or a parallel region; also store and atomic
//   LC_RUN_TO_FAULT(kernel<<<2, 64>>>());   on the host
//
// The launch first runs with every access in bounds, to see who passes the line. The program then
// prints the thread that it has chosen, with that thread's calls, and repeats the launch with that
// thread's access going astray. LANECHECK_FAULT names the line, if the program has several.
#pragma once

#include <lanecheck/fuzz.h>

#include <cstdlib>
#include <vector>

namespace lanecheck {

// A thread's first pass.
struct FaultPass {
  int line;
  unsigned block, thread;
  Trail trail;
};

struct FaultPlan {
  static constexpr unsigned most_threads = 128;
  int line;
  unsigned culprit;
  // How many bytes the culprit's access misses by. While this is 0, the passes are noted.
  long long miss;
  unsigned cells[most_threads];
  FaultPass passes[most_threads];
};

#if defined(__CUDACC__) || defined(__HIP__)
#define LC_PLAN_MEMORY __device__
#define LC_PLACE_IN_GRID blockIdx.x, threadIdx.x
#define LC_ACCESS_atomic(cell) atomicAdd(cell, 1U)
#else
#define LC_PLAN_MEMORY
#define LC_PLACE_IN_GRID 0, 0
#define LC_ACCESS_atomic(cell) __atomic_fetch_add(cell, 1U, __ATOMIC_RELAXED)
#endif
#define LC_ACCESS_load(cell) (*(cell))
#define LC_ACCESS_store(cell) (*(cell) = __LINE__)

#if defined(LC_SECOND_UNIT)
extern LC_PLAN_MEMORY FaultPlan fault_plan;
#else
// NOLINTNEXTLINE(misc-definitions-in-headers): only a program's first unit has this.
LC_PLAN_MEMORY FaultPlan fault_plan;

inline void exchange_plan(FaultPlan& own, bool is_sent) {
#if defined(__CUDACC__) || defined(__HIP__)
  finish_kernels();
  LC_CHECK(is_sent ? LC_API(MemcpyToSymbol)(fault_plan, &own, sizeof own)
                   : LC_API(MemcpyFromSymbol)(&own, fault_plan, sizeof own));
#else
  (is_sent ? fault_plan : own) = is_sent ? own : fault_plan;
#endif
}

template <typename Launch>
void run_to_fault(const char* text, const Launch& launch) {
  const char* line = std::getenv("LANECHECK_FAULT");
  FaultPlan plan{};
  plan.line = line == nullptr ? 0 : static_cast<int>(std::strtol(line, nullptr, 10));
  exchange_plan(plan, true);
  launch();
  exchange_plan(plan, false);
  std::vector<unsigned> passers;
  for (unsigned tid = 0; tid < FaultPlan::most_threads; ++tid) {
    passers.insert(passers.end(), plan.passes[tid].line == 0 ? 0 : 1, tid);
  }
  if (passers.empty()) {
    return;
  }
  // A late thread is less likely to be the one that a debugger shows by default.
  plan.culprit = passers[passers.size() * 3 / 4];
  const FaultPass& pass = plan.passes[plan.culprit];
  std::printf("lc-fault %d %u %u %llx %s\n", pass.line, pass.block, pass.thread, pass.trail, text);
  std::fflush(stdout);
  plan.line = pass.line;
  plan.miss = 1LL << 44;
  exchange_plan(plan, true);
  launch();
  exchange_plan(plan, false);
}
#endif

}  // namespace lanecheck

// These are macros, so that all the code has the line of the fault, and adds no inlined call.
#define LC_PLAN ::lanecheck::fault_plan
#define LC_NOTE_PASS(tid, trail)                                           \
  (LC_PLAN.miss == 0 && (LC_PLAN.line == 0 || LC_PLAN.line == __LINE__) && \
           LC_PLAN.passes[tid].line == 0                                   \
       ? void(LC_PLAN.passes[tid] = {__LINE__, LC_PLACE_IN_GRID, trail})   \
       : void())
#define LC_AIMED_CELL(tid)                           \
  reinterpret_cast<unsigned*>(                       \
      reinterpret_cast<char*>(&LC_PLAN.cells[tid]) + \
      (LC_PLAN.line == __LINE__ && LC_PLAN.culprit == (tid) ? LC_PLAN.miss : 0))

#define LC_FAULT(access, tid, trail) \
  (LC_NOTE_PASS(tid, trail), LC_ACCESS_##access(LC_AIMED_CELL(tid)))
#define LC_RUN_TO_FAULT(...) ::lanecheck::run_to_fault(#__VA_ARGS__, [&] { __VA_ARGS__; })
