// Three clusters of two blocks. Each block reads its partner's shared memory. One block comes to a
// line, while the others wait on the device.
#include <cooperative_groups.h>

#include "../gdb.simt/process-gate.h"

constexpr int blocks = 6;
constexpr int threads = 4;

__global__ void __cluster_dims__(2, 1, 1) kernel(int* results, Gate* started, Gate* stopped) {
  __shared__ int own[threads];
  const cooperative_groups::cluster_group cluster = cooperative_groups::this_cluster();
  const int* partners = cluster.map_shared_rank(own, cluster.block_rank() ^ 1U);
  own[threadIdx.x] = static_cast<int>(100 * blockIdx.x + threadIdx.x);
  wait_at(started);
  cluster.sync();
  const int fetched = partners[threadIdx.x];
  if (blockIdx.x == 5) {
    stopped->open = 1;  // lc-mark: chosen
  }
  const int opened = wait_at(stopped) ? 1 : 0;
  results[blockIdx.x * threads + threadIdx.x] = opened * (fetched + partners[threadIdx.x]);
  cluster.sync();
}

int main() {
  const lanecheck::DeviceArray<int> results(blocks * threads);
  const GateKeeper started;
  const GateKeeper stopped;
  kernel<<<blocks, threads>>>(results.data(), started.gate(), stopped.gate());
  started.await(blocks * threads);
  started.open();
  return lanecheck::count_wrong(
      results, [](int index) { return 2 * (100 * ((index / threads) ^ 1) + index % threads); });
}
