// A bad access in each sort of place: inlined and called functions, both arms of a branch, a loop,
// and the kernel's end.
#include "plan.h"

enum {
  inlined,
  nested,
  called,
  inlined_in_called,
  called_from_inlined,
  then_arm,
  else_arm,
  loop,
  last
};

__device__ __forceinline__ int inner(const Plan& plan, int* own) {
  return 3 * *AIM(plan, nested, own + 1);  // lc-mark: nested
}

__device__ __forceinline__ int outer(const Plan& plan, int* own) {
  const int first = *AIM(plan, inlined, own);  // lc-mark: inlined
  return first ^ inner(plan, own);             // lc-mark: calls_inner
}

__device__ __forceinline__ int piece(const Plan& plan, int* own) {
  return 5 * *AIM(plan, inlined_in_called, own + 3);  // lc-mark: inlined_in_called
}

__device__ __noinline__ int callee(Plan plan, int* own) {
  const int first = *AIM(plan, called, own + 2);  // lc-mark: called
  return first ^ piece(plan, own);                // lc-mark: calls_piece
}

__device__ __noinline__ int leaf(Plan plan, int* own) {
  return 7 * *AIM(plan, called_from_inlined, own + 4);  // lc-mark: called_from_inlined
}

__device__ __forceinline__ int relay(const Plan& plan, int* own) {
  return 1 + leaf(plan, own);  // lc-mark: calls_leaf
}

__global__ void places(Plan plan, int* cells, int rounds) {
  int* const own = cells + 16 * (blockIdx.x * threads + threadIdx.x);
  int value = outer(plan, own);  // lc-mark: calls_outer
  value += callee(plan, own);    // lc-mark: calls_callee
  value += relay(plan, own);     // lc-mark: calls_relay
  // The arms differ in their instruction, so a compiler cannot merge the two.
  if (threadIdx.x % 2 == 1) {
    value += atomicAdd(AIM(plan, then_arm, own + 5), value);  // lc-mark: then_arm
  } else {
    value -= *AIM(plan, else_arm, own + 6);  // lc-mark: else_arm
  }
  for (int round = 0; round < rounds; ++round) {
    value += *AIM(plan, round == rounds - 2 ? loop : -2, own + 8 + round);  // lc-mark: loop
  }
  *AIM(plan, last, own + 7) = value;  // lc-mark: last
}

int main(int argc, char** argv) {
  const Plan plan = plan_of(argc, argv,
                            {{"inlined", far_away},
                             {"nested", far_away},
                             {"called", far_away},
                             {"inlined_in_called", far_away},
                             {"called_from_inlined", far_away},
                             {"then_arm", far_away},
                             {"else_arm", far_away},
                             {"loop", far_away},
                             {"last", far_away}});
  const lanecheck::DeviceArray<int> cells(16 * blocks * threads);
  places<<<blocks, threads>>>(plan, cells.data(), 7);
  lanecheck::finish_kernels();
}
