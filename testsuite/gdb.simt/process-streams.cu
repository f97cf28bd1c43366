// Two kernels that are on the device together: the one in the second stream lets the first go on.
#include "process-gate.h"

constexpr int waiting_threads = 6;
constexpr int opening_threads = 9;

__global__ void waiting(Gate* gate, int* results) {
  const int value = 40 + static_cast<int>(threadIdx.x);
  const int opened = wait_at(gate) ? 1 : 0;
  results[threadIdx.x] = opened * value;  // lc-mark: in_waiting
}

__global__ void opening(Gate* gate, int* results) {
  const int value = 70 - static_cast<int>(threadIdx.x);
  results[threadIdx.x] = value;  // lc-mark: in_opening
  __syncthreads();
  gate->open = 1;
}

int main() {
  const lanecheck::DeviceArray<int> waited(waiting_threads);
  const lanecheck::DeviceArray<int> opened(opening_threads);
  const GateKeeper keeper;
  const Stream first;
  const Stream second;

  // This loads the second kernel. Loading it at its launch could wait for the first to end.
  LC_API(FuncAttributes) attributes{};
  LC_CHECK(LC_API(FuncGetAttributes)(&attributes, reinterpret_cast<const void*>(opening)));

  waiting<<<1, waiting_threads, 0, first.get()>>>(keeper.gate(), waited.data());
  keeper.await(waiting_threads);
  opening<<<1, opening_threads, 0, second.get()>>>(keeper.gate(), opened.data());
  return lanecheck::count_wrong(waited, [](int index) { return 40 + index; }) +
         lanecheck::count_wrong(opened, [](int index) { return 70 - index; });
}
