// Odd and even lanes take different arms, in one warp and a part of another.
#include <lanecheck/simt.h>

constexpr int threads = 40;

struct Recipe {
  int base;
  char tag;
  short weights[4];
};

__constant__ Recipe recipe = {100, 'r', {2, 3, 5, 7}};
__device__ const int squares[8] = {0, 1, 4, 9, 16, 25, 36, 49};

__device__ __noinline__ int triple(int number) {
  return 3 * number;  // lc-mark: in_triple
}

__device__ __noinline__ int triple_plus_one(int number) {
  const int tripled = triple(number);  // lc-mark: calls_triple
  return tripled + 1;                  // lc-mark: after_triple
}

// clang-format off
__device__ __noinline__ void diverge(int id, int* results, int* total) {
  int value = id;
  if (id % 2 == 1)                        // lc-mark: short_if
    value += squares[id % 8];             // lc-mark: short_then
  else
    value += recipe.weights[id % 4];      // lc-mark: short_else
  results[id] = value;                    // lc-mark: short_join

  if (id % 2 == 1) {                      // lc-mark: long_if
    value = recipe.base + id;             // lc-mark: long_then
    value *= 2;                           // lc-mark: long_then_2
  } else {
    value = recipe.tag - id;              // lc-mark: long_else
    value *= 4;                           // lc-mark: long_else_2
  }
  results[id] += value;                   // lc-mark: long_join

  if (id % 2 == 1)                        // lc-mark: call_if
    value = triple_plus_one(id);          // lc-mark: call_then
  else
    value = -id;                          // lc-mark: call_else
  results[id] += value;                   // lc-mark: call_join

  if (id >= threads)                      // lc-mark: never_if
    value = 0;                            // lc-mark: never_then
  else
    value = id + 1;                       // lc-mark: never_else

  atomicAdd(total, value);                // lc-mark: add
  __syncthreads();
  results[id] += *total + value + id;     // lc-mark: added
}
// clang-format on

__global__ void kernel(int* results, int* total) {
  diverge(static_cast<int>(threadIdx.x), results, total);
}

int expected(int id) {
  const int odd = id + (id % 8) * (id % 8) + 2 * (100 + id) + 3 * id + 1;
  const int even = id + (id % 4 == 0 ? 2 : 5) + 4 * ('r' - id) - id;
  return (id % 2 == 1 ? odd : even) + threads * (threads + 1) / 2 + 2 * id + 1;
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  const lanecheck::DeviceArray<int> total(1);
  kernel<<<1, threads>>>(results.data(), total.data());
  return lanecheck::count_wrong(results, expected);
}
