// Inlined functions above and below a real call.
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ __forceinline__ int inner_inlined(int fourth) {
  const int doubled = 2 * fourth;
  return doubled + fourth;  // lc-mark: innermost
}

__device__ __forceinline__ int middle_inlined(int third) {
  const int below = inner_inlined(third + 100);
  return below + third;
}

__device__ __noinline__ int called(int second) {
  const int below = middle_inlined(second + 100);
  return below + second;
}

__device__ __forceinline__ int outer_inlined(int first) {
  const int below = called(first + 100);
  return below + first;
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  if (id % 2 == 1) {
    const int sum = outer_inlined(id + 100);
    results[id] = sum;
  }
}

int expected(int id) { return id % 2 == 1 ? 6 * id + 1800 : 0; }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
