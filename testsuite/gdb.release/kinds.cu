// One fault of each kind, in the kernel's own body. The kernel has work left after each.
#include "plan.h"

enum { load, store, atomic, misaligned, shared, local, assertion, trap };

__global__ void kinds(Plan plan, int* cells, int rounds) {
  __shared__ int tile[threads];
  int history[32];
  int* const own = cells + 4 * (blockIdx.x * threads + threadIdx.x);
  int value = static_cast<int>(threadIdx.x);
  value += *AIM(plan, load, own);                     // lc-mark: load
  *AIM(plan, store, own + 1) = value;                 // lc-mark: store
  value += atomicAdd(AIM(plan, atomic, own + 2), 1);  // lc-mark: atomic
  *AIM(plan, misaligned, own + 3) = value;            // lc-mark: misaligned
  *AIM(plan, shared, tile + threadIdx.x) = value;     // lc-mark: shared
  __syncthreads();
  for (int round = 0; round < rounds; ++round) {
    history[round] = tile[(threadIdx.x + round) % threads];
  }
  value += *AIM(plan, local, history + value % rounds);  // lc-mark: local
  assert(!IS_CULPRIT(plan, assertion));                  // lc-mark: assertion
  if (IS_CULPRIT(plan, trap)) {
    TRAP();  // lc-mark: trap
  }
  __syncthreads();
  *own += value + own[1] * tile[threads - 1 - threadIdx.x];
}

int main(int argc, char** argv) {
  const Plan plan = plan_of(argc, argv,
                            {{"load", far_away},
                             {"store", far_away},
                             {"atomic", far_away},
                             {"misaligned", 1},
                             {"shared", past_the_end},
                             {"local", past_the_end},
                             {"assertion", 0},
                             {"trap", 0}});
  const lanecheck::DeviceArray<int> cells(4 * blocks * threads);
  kinds<<<blocks, threads>>>(plan, cells.data(), 32);
  lanecheck::finish_kernels();
}
