// A loop in which the bits of a thread's index choose its way.
#include <lanecheck/simt.h>

constexpr int threads = 24;

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int score = 100 * id;  // lc-mark: start
  for (int bits = id + 1; bits != 0; bits >>= 1) {
    if ((bits & 1) != 0) {
      score += 10;  // lc-mark: one
    } else {
      score += 1;  // lc-mark: zero
    }
  }
  results[id] = score;  // lc-mark: done
}

int expected(int id) {
  const int ones = __builtin_popcount(id + 1);
  const int digits = 32 - __builtin_clz(id + 1);
  return 100 * id + 10 * ones + digits - ones;
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
