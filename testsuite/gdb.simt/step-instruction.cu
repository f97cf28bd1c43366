// A branch with a call in one arm, short enough to go through an instruction at a time.
#include <lanecheck/simt.h>

constexpr int threads = 24;

__device__ __noinline__ int add_seven(int number) {
  return number + 7;  // lc-mark: callee
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int value = 10 * id;
  if ((id & 1) != 0) {         // lc-mark: branch
    value = add_seven(value);  // lc-mark: then_arm
  } else {
    value += 2;  // lc-mark: else_arm
  }
  results[id] = value;  // lc-mark: join
}

int expected(int id) { return 10 * id + (id % 2 == 1 ? 7 : 2); }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
