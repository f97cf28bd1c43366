// The lanes of one warp come to the same function by three routes.
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ __noinline__ int leaf(int number) {
  return 2 * number;  // lc-mark: in_leaf
}

__device__ __noinline__ int near_route(int near_number) {
  const int below = leaf(near_number + 100);
  return below + near_number;
}

__device__ __noinline__ int far_route(int far_number) {
  const int below = near_route(far_number + 1000);
  return below + far_number;
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int sum = 0;
  if (id % 3 == 0) {
    sum = leaf(id);
  } else if (id % 3 == 1) {
    sum = near_route(id);
  } else {
    sum = far_route(id);
  }
  results[id] = sum;
}

int expected(int id) {
  const int sums[] = {2 * id, 3 * id + 200, 4 * id + 3200};
  return sums[id % 3];
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
