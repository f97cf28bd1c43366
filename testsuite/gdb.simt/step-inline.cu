// Inlined calls in one arm of a branch.
#include <lanecheck/simt.h>

constexpr int threads = 24;

__device__ __forceinline__ void add_twice(int* cell, int amount) {
  *cell += amount;      // lc-mark: first_add
  *cell += amount + 1;  // lc-mark: second_add
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int* const own = results + id;
  if ((id & 1) != 0) {
    add_twice(own, id + 10);  // lc-mark: first_call
    *own += 100;              // lc-mark: between
    add_twice(own, id + 20);  // lc-mark: second_call
    *own += 200;              // lc-mark: after
  }
  *own += id;
}

int expected(int id) { return id % 2 == 1 ? 5 * id + 362 : id; }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
