// Global, constant and local memory, some of it written by the host before the launch.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ long long global_initialized = -5000000000;
__device__ int global_from_host = 1;
__device__ int global_from_lanes[threads];
__constant__ short constant_initialized[4] = {2, 3, 5, 7};
__constant__ float constant_from_host[2] = {1, 1};

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int local[8];
  for (int index = 0; index < 8; ++index) {
    local[index] = 10 * id + index;
  }
  global_from_lanes[id] = id * id;
  results[id] = -id;
  __syncthreads();
  // lc-mark: memory
  // lc-lanes: 1
  // lc-hits: 1
  // lc-value: global_initialized == -5000000000
  // lc-value: global_from_host == 42
  // lc-value: global_from_lanes[36 - id] == (36 - tid) * (36 - tid)
  // lc-value: results[id] == -tid
  // lc-value: constant_initialized == {2, 3, 5, 7}
  // lc-value: constant_initialized[id % 4] == {2, 3, 5, 7}[tid % 4]
  // lc-value: constant_from_host == {0.5, -8}
  // lc-value: local[id % 8] == 10 * tid + tid % 8
  // lc-value: local[7] == 10 * tid + 7
  results[id] += local[id % 8] + global_from_lanes[id] + constant_initialized[id % 4];
  results[id] += static_cast<int>(global_initialized / 1000000000) + global_from_host;
  results[id] += static_cast<int>(constant_from_host[0] * constant_from_host[1]);
}

int expected(int id) {
  const int primes[] = {2, 3, 5, 7};
  return 9 * id + id % 8 + id * id + primes[id % 4] - 5 + 42 - 4;
}

int main() {
  const int answer = 42;
  const float factors[2] = {0.5F, -8.0F};
  LC_CHECK(LC_API(MemcpyToSymbol)(global_from_host, &answer, sizeof answer));
  LC_CHECK(LC_API(MemcpyToSymbol)(constant_from_host, factors, sizeof factors));
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
