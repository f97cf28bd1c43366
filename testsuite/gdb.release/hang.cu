// Kernels that hang, each in the way that the argument names. In each block, one warp waits for
// something that does not come, and the others wait for that warp at a barrier. The wait gives up
// after a while, so that no GPU is left hanging.
#include <sys/prctl.h>
#include <unistd.h>

#include <string>

#include "../gdb.simt/process-gate.h"

constexpr int blocks = 2;
constexpr int threads = 192;
constexpr int late_thread = 64;
// About a minute at 2 GHz.
constexpr long long most_cycles = 120'000'000'000;

// clang's clock64() lies in a header.
#if defined(__clang__) && !defined(__NVCC__)
#define NOW() static_cast<long long>(__builtin_readcyclecounter())
#else
#define NOW() clock64()
#endif

// Each wait has its whole loop on one line, so a waiting warp can stand nowhere else.
#define SPIN_UNTIL(condition, deadline)        \
  while (!(condition) && NOW() < (deadline)) { \
  }

// An optimizer may move any of the function into the loop, so all of it is on that line.
// clang-format off
__device__ __noinline__ int wait_for_flag(const Gate* gate, long long end) { SPIN_UNTIL(gate->open != 0, end); return gate->open; }  // lc-mark: flag
// clang-format on

__global__ void spin(Gate* gate, int* results) {
  int seen = 0;
  atomicAdd(&gate->arrived, 1);
  if (threadIdx.x / warpSize == late_thread / warpSize) {
    seen = wait_for_flag(gate, NOW() + most_cycles);  // lc-mark: calls_flag
  }
  __syncthreads();  // lc-mark: barrier
  results[blockIdx.x * threads + threadIdx.x] = seen;
}

#if !defined(__HIP__)
#define AWAIT_PHASE(barrier, deadline)                                                     \
  asm volatile(                                                                            \
      "{ .reg .pred p; .reg .s64 t;\n"                                                     \
      "again: mbarrier.test_wait.parity.shared.b64 p, [%0], 0;\n"                          \
      "mov.u64 t, %%clock64; setp.ge.or.s64 p, t, %1, p; @!p bra again; }" ::"r"(barrier), \
      "l"(deadline))

// clang-format off
__device__ __noinline__ void wait_for_tile(unsigned barrier, long long end) { AWAIT_PHASE(barrier, end); }  // lc-mark: tile
// clang-format on

__global__ void tiles(Gate* gate, int* results) {
  __shared__ unsigned long long is_ready;
  const auto barrier = static_cast<unsigned>(__cvta_generic_to_shared(&is_ready));
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(barrier));
  }
  __syncthreads();
  atomicAdd(&gate->arrived, 1);
  if (threadIdx.x / warpSize == late_thread / warpSize) {
    wait_for_tile(barrier, NOW() + most_cycles);  // lc-mark: calls_tile
  }
  __syncthreads();  // lc-mark: tile_barrier
  results[blockIdx.x * threads + threadIdx.x] = 1;
}
#endif

int main(int argc, char** argv) {
  // Many systems let only a process's ancestors attach, unless it says otherwise.
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  const lanecheck::DeviceArray<int> results(std::size_t{blocks} * threads);
  const GateKeeper keeper;
  if (argc < 2 || std::string(argv[1]) == "spin") {
    spin<<<blocks, threads>>>(keeper.gate(), results.data());
  } else {
#if !defined(__HIP__)
    tiles<<<blocks, threads>>>(keeper.gate(), results.data());
#endif
  }
  keeper.await(blocks * threads);
  // The last threads have a few instructions to go.
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  std::printf("pid: %d\n", getpid());
  std::fflush(stdout);
  lanecheck::finish_kernels();
}
