// Early returns from a function, after which lanes meet again, and from the kernel.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ __noinline__ int halve_if_even(int number) {
  if (number % 2 == 1) {
    // lc-mark: early
    // lc-lanes: tid % 2 == 1
    // lc-hits: 1
    // lc-value: number == tid
    return -number;
  }
  // lc-mark: late
  // lc-lanes: tid % 2 == 0
  // lc-hits: 1
  // lc-value: number == tid
  return number / 2;
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  const int answer = halve_if_even(id);
  // lc-mark: returned
  // lc-lanes: 1
  // lc-hits: 1
  // lc-value: answer == (tid % 2 ? -tid : tid / 2)
  results[id] = answer;
  if (id % 3 == 0) {
    return;
  }
  // lc-mark: survivors
  // lc-lanes: tid % 3 != 0
  // lc-hits: 1
  // lc-value: id == tid
  results[id] += 100;
}

int expected(int id) { return (id % 2 == 1 ? -id : id / 2) + (id % 3 == 0 ? 0 : 100); }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
