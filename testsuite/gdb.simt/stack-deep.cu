// Twelve calls deep. Each frame has its own arguments, and needs them again after its call.
#include <lanecheck/simt.h>

constexpr int threads = 37;

template <int Left>
__device__ __noinline__ int descend(int level, int carried) {
  const int below = descend<Left - 1>(level + 1, carried + 100);
  return below + level + carried;
}

template <>
__device__ __noinline__ int descend<0>(int level, int carried) {
  return level + carried;  // lc-mark: bottom
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  const int sum = descend<11>(1, id);
  results[id] = sum;
}

int expected(int id) { return 78 + 6600 + 12 * id; }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
