// Branches inside branches, over 37 threads: a number that fills no warp evenly.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int value = 10 * id;
  if (id % 2 == 1) {
    if (id % 3 == 0) {
      // lc-mark: then_then
      // lc-lanes: tid % 2 == 1 && tid % 3 == 0
      // lc-hits: 1
      // lc-value: value == 10 * tid
      value += 1;
    } else {
      // lc-mark: then_else
      // lc-lanes: tid % 2 == 1 && tid % 3 != 0
      // lc-hits: 1
      // lc-value: value == 10 * tid
      value += 2;
    }
    // lc-mark: inner_join
    // lc-lanes: tid % 2 == 1
    // lc-hits: 1
    // lc-value: value == 10 * tid + (tid % 3 == 0 ? 1 : 2)
    value += 1000;
  } else if (id >= 20) {
    if (id == threads - 1) {
      // lc-mark: last_thread
      // lc-lanes: tid == 36
      // lc-hits: 1
      // lc-value: id == 36
      value += 3;
    }
    // lc-mark: else_then
    // lc-lanes: tid % 2 == 0 && tid >= 20
    // lc-hits: 1
    // lc-value: value == 10 * tid + (tid == 36 ? 3 : 0)
    value += 4;
  }
  // lc-mark: outer_join
  // lc-lanes: 1
  // lc-hits: 1
  // lc-value: value == 10 * tid + (tid % 2 ? 1001 + (tid % 3 != 0) : 4 * (tid >= 20) + 3 * (tid == 36))
  results[id] = value;
}

int expected(int id) {
  if (id % 2 == 1) {
    return 10 * id + (id % 3 == 0 ? 1001 : 1002);
  }
  return 10 * id + (id >= 20 ? 4 : 0) + (id == threads - 1 ? 3 : 0);
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
