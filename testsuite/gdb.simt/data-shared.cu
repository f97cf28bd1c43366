// Two blocks fill their shared memory with different values.
// lc-launch: 2 x 37
#include <lanecheck/simt.h>

constexpr int blocks = 2;
constexpr int threads = 37;

__global__ void kernel(int* results) {
  __shared__ int owner;
  __shared__ int tile[threads];
  extern __shared__ float dynamic[];
  const int id = static_cast<int>(threadIdx.x);
  const int block = static_cast<int>(blockIdx.x);
  if (id == 0) {
    owner = 7 + block;
  }
  tile[id] = 1000 * block + id;
  dynamic[id] = 0.5F * static_cast<float>(id - 100 * block);
  const int* const mirrored = &tile[threads - 1 - id];
  __syncthreads();
  // lc-mark: filled
  // lc-lanes: 1
  // lc-hits: 1
  // lc-value: owner == 7 + bid
  // lc-value: tile[id] == 1000 * bid + tid
  // lc-value: tile[36] == 1000 * bid + 36
  // lc-value: *mirrored == 1000 * bid + 36 - tid
  // lc-value: dynamic[id] == 0.5 * (tid - 100 * bid)
  results[threads * block + id] = owner + *mirrored + static_cast<int>(2 * dynamic[id]);
}

int expected(int index) { return 43 + 901 * (index / threads); }

int main() {
  const lanecheck::DeviceArray<int> results(blocks * threads);
  kernel<<<blocks, threads, threads * sizeof(float)>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
