// Each thread reads what a thread of another warp wrote before a barrier.
#include <lanecheck/simt.h>

constexpr int threads = 128;

__global__ void kernel(int* results) {
  __shared__ int tile[threads];
  const int id = static_cast<int>(threadIdx.x);
  const int partner = id ^ 64;
  // The thread to be stepped comes here alone, and the others cannot pass the barrier without it.
  if (id == 70) {
    results[id] = 1;  // lc-mark: alone
  }
  tile[id] = 3 * id;                   // lc-mark: writes
  __syncthreads();                     // lc-mark: barrier
  const int received = tile[partner];  // lc-mark: reads
  results[id] += received;             // lc-mark: stores
}

int expected(int id) { return 3 * (id ^ 64) + (id == 70 ? 1 : 0); }

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
