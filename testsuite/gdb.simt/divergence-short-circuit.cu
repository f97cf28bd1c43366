// Divergence inside one condition.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ __noinline__ bool divides_by_three(int number) {
  // lc-mark: right_of_and
  // lc-lanes: tid % 2 == 1
  // lc-hits: 1
  // lc-value: number == tid
  return number % 3 == 0;
}

__device__ __noinline__ bool is_large(int number) {
  // lc-mark: right_of_or
  // lc-lanes: tid % 6 != 3
  // lc-hits: 1
  // lc-value: number == tid
  return number >= 30;
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  if ((id % 2 == 1 && divides_by_three(id)) || is_large(id)) {
    // lc-mark: holds
    // lc-lanes: tid % 6 == 3 || tid >= 30
    // lc-hits: 1
    // lc-value: id == tid
    results[id] = 1;
  }
}

int expected(int id) { return id % 6 == 3 || id >= 30 ? 1 : 0; }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
