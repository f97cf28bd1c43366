// Two workgroups, each of which ends in a partly used wave, whether waves have 32 lanes or 64.
// Thread 63 is the last lane of its wave. id tells all threads apart.
#include <lanecheck/simt.h>

constexpr int blocks = 2;
constexpr int threads = 72;

__device__ int beacon;

__global__ void spread(int* results) {
  // The only shared variable, so it lies at offset 0.
  __shared__ int tile[threads];
  const int tid = static_cast<int>(threadIdx.x);
  const int id = 1000 * static_cast<int>(blockIdx.x) + tid;
  tile[tid] = id + 5;  // lc-mark: fills
  __syncthreads();
  int value = tile[threads - 1 - tid];  // lc-mark: everyone
  if (tid % 2 == 1) {
    value += 1;  // lc-mark: odd
    value *= 2;  // lc-mark: odd_2
  }
  if (tid == 63) {
    value += 2;  // lc-mark: alone
  }
  if (id == 1063) {
    beacon = id;  // lc-mark: signals
    value += 4;   // lc-mark: signalled
  }
  results[blockIdx.x * threads + tid] = value;
}

int main() {
  const lanecheck::DeviceArray<int> results(blocks * threads);
  spread<<<blocks, threads>>>(results.data());
  return lanecheck::count_wrong(results, [](int index) {
    const int block = index / threads;
    const int tid = index % threads;
    const int mirrored = 1000 * block + threads - 1 - tid + 5;
    return (tid % 2 == 1 ? 2 * (mirrored + 1) : mirrored) + (tid == 63 ? 2 + 4 * block : 0);
  });
}
