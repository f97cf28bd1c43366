// A kernel that spins until the debugger opens its gate. If none does, the results are wrong.
#include <sys/prctl.h>
#include <unistd.h>

#include "process-gate.h"

constexpr int blocks = 2;
constexpr int threads = 5;

__global__ void spin(Gate* gate, int* results) {
  const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int ticket = 300 + 3 * index;
  const Waiter waiter(gate);
  while (waiter.must_wait()) {
    results[index] = -ticket;  // lc-mark: spinning
  }
  results[index] = gate->open * ticket;
}

int main(int argc, char** /*argv*/) {
  if (argc > 1) {
    // Many systems let only a process's ancestors attach, unless it says otherwise.
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  }
  const lanecheck::DeviceArray<int> results(blocks * threads);
  const GateKeeper keeper;
  spin<<<blocks, threads>>>(keeper.gate(), results.data());
  keeper.await(blocks * threads);
  std::printf("pid: %d\n", getpid());
  std::fflush(stdout);
  return lanecheck::count_wrong(results, [](int index) { return 300 + 3 * index; });
}
