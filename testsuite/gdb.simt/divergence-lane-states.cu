// One warp with four kinds of lane: never launched, returned, waiting for a join, and running.
#include <lanecheck/simt.h>

constexpr int threads = 27;

// The first barrier lets the returned lanes end, and the second keeps the waiting ones alive.
__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  if (id % 3 == 0) {
    return;
  }
  __syncthreads();
  if (id % 3 == 1) {
    results[id] = 100;  // lc-mark: arm
  }
  __syncthreads();
  results[id] += id;
}

int expected(int id) { return id % 3 == 0 ? 0 : id + (id % 3 == 1 ? 100 : 0); }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
