// Two branches, each with a call in one arm only.
#include <lanecheck/simt.h>

constexpr int threads = 24;

__device__ __noinline__ int triple(int number) { return 3 * number; }

__device__ __noinline__ int branches(int id, bool odd) {
  int value = 10 * id;
  if (odd) {
    value += 1;  // lc-mark: plain_then
  } else {
    value = triple(value);
  }
  value += 1000;  // lc-mark: first_join
  if (odd) {
    value = triple(value);
  } else {
    value += 2;  // lc-mark: plain_else
  }
  return value + id;  // lc-mark: second_join
}

// Once for step, and once for next.
__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  results[id] = branches(id, id % 2 == 1);
  results[id] += branches(id, id % 2 == 1);
}

int expected(int id) { return 2 * (31 * id + (id % 2 == 1 ? 3003 : 1002)); }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
