// Each arm of a branch calls a function, which has a branch of its own.
#include <lanecheck/simt.h>

constexpr int threads = 24;

__device__ __noinline__ int clamp_to_ten(int number) {
  int clamped = number + 1;  // lc-mark: entry
  if (clamped > 10) {
    clamped = 10;  // lc-mark: clamps
  }
  return clamped + number;
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int value = 100 * id;
  if ((id & 1) != 0) {
    value += clamp_to_ten(id);  // lc-mark: then_call
    value += 1;                 // lc-mark: after_then_call
  } else {
    value -= clamp_to_ten(id);  // lc-mark: else_call
    value -= 1;                 // lc-mark: after_else_call
  }
  results[id] = value;
}

int expected(int id) {
  const int change = (id < 10 ? id + 1 : 10) + id + 1;
  return 100 * id + (id % 2 == 1 ? change : -change);
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
