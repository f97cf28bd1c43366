// Loops that lanes leave at different times.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ __noinline__ int own_trip_count(int id) {
  int total = 10 * id;
  for (int trip = 0; trip < id % 4; ++trip) {
    // lc-mark: trip
    // lc-lanes: hit < tid % 4
    // lc-value: trip == hit
    // lc-value: total == 10 * tid + 2 * hit
    total += 2;
  }
  return total;
}

__device__ __noinline__ int with_break(int id) {
  int total = 20 * id;
  for (int trip = 0; trip < 2; ++trip) {
    if (trip == id % 3) {
      // lc-mark: breaks
      // lc-lanes: tid % 3 < 2
      // lc-hits: 1
      // lc-value: trip == tid % 3
      total += 5 + trip;
      break;
    }
    // lc-mark: after_break
    // lc-lanes: hit < tid % 3
    // lc-value: total == 20 * tid + hit
    total += 1;
  }
  return total;
}

__device__ __noinline__ int with_continue(int id) {
  int total = 30 * id;
  for (int trip = 0; trip < 2; ++trip) {
    if (trip == id % 3) {
      // lc-mark: continues
      // lc-lanes: tid % 3 < 2
      // lc-hits: 1
      // lc-value: trip == tid % 3
      total += 7;
      continue;
    }
    // lc-mark: after_continue
    // lc-lanes: hit < (tid % 3 == 2 ? 2 : 1)
    // lc-value: trip == (tid % 3 == 0 ? 1 : hit)
    total += 1;
  }
  return total;
}

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  results[id] = own_trip_count(id) + with_break(id) + with_continue(id);
}

int expected(int id) {
  const int added_by_jumps[] = {5 + 8, 7 + 8, 2 + 2};
  return 60 * id + 2 * (id % 4) + added_by_jumps[id % 3];
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
