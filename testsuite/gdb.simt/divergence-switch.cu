// A switch with a shared label, a fall-through, a default, and a case that no lane takes.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__global__ void kernel(int* results, int cases) {
  const int id = static_cast<int>(threadIdx.x);
  int value = 100 * id;
  switch (id % cases) {
    case 0:
    case 3:
      // lc-mark: two_labels
      // lc-lanes: tid % 5 == 0 || tid % 5 == 3
      // lc-hits: 1
      // lc-value: value == 100 * tid
      value += 1;
      break;
    case 1:
      // lc-mark: falls_through
      // lc-lanes: tid % 5 == 1
      // lc-hits: 1
      value += 2;
      [[fallthrough]];
    case 2:
      // lc-mark: fallen_into
      // lc-lanes: tid % 5 == 1 || tid % 5 == 2
      // lc-hits: 1
      // lc-value: value == 100 * tid + (tid % 5 == 1 ? 2 : 0)
      value += 4;
      break;
    case 5:
      // lc-mark: no_lane
      // lc-never
      value += 8;
      break;
    default:
      // lc-mark: default_case
      // lc-lanes: tid % 5 == 4
      // lc-hits: 1
      value += 16;
  }
  // lc-mark: join
  // lc-lanes: 1
  // lc-hits: 1
  // lc-value: value == 100 * tid + {1, 6, 4, 1, 16}[tid % 5]
  results[id] = value;
}

int expected(int id) {
  const int added[] = {1, 6, 4, 1, 16};
  return 100 * id + added[id % 5];
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data(), 5);
  return lanecheck::count_wrong(results, expected);
}
