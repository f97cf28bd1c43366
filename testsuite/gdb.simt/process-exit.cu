// Exits with a status of its own. With an argument, it does so while its kernel still spins.
#include "process-gate.h"

constexpr int threads = 7;

__global__ void kernel(Gate* gate, int* results) {
  const int value = 50 + static_cast<int>(threadIdx.x);
  results[threadIdx.x] = value;  // lc-mark: store
  wait_at(gate);
}

int main(int argc, char** /*argv*/) {
  const lanecheck::DeviceArray<int> results(threads);
  const GateKeeper keeper;
  kernel<<<1, threads>>>(keeper.gate(), results.data());
  keeper.await(threads);
  if (argc > 1) {
    std::_Exit(43);
  }
  keeper.open();
  return lanecheck::count_wrong(results, [](int index) { return 50 + index; }) == 0 ? 42 : 1;
}
