// Recursion whose depth differs from lane to lane.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ __noinline__ int sum_down(int depth, int id) {
  if (depth == 0) {
    // lc-mark: bottom
    // lc-lanes: 1
    // lc-hits: 1
    // lc-value: id == tid
    // lc-stack: sum_down, kernel when tid % 3 == 0
    // lc-stack: sum_down, sum_down, kernel when tid % 3 == 1
    // lc-stack: sum_down, sum_down, sum_down, kernel when tid % 3 == 2
    return 10 * id;
  }
  const int below = sum_down(depth - 1, id);
  // lc-mark: way_back
  // lc-lanes: hit < tid % 3
  // lc-value: depth == hit + 1
  // lc-value: below == 10 * tid + hit
  return below + depth;
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  results[id] = sum_down(id % 3, id);
}

int expected(int id) { return 10 * id + (id % 3) * (id % 3 + 1) / 2; }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
