// One warp works. With the argument "full GPU", as many others as the GPU holds wait meanwhile.
#include <string>

#include "../gdb.simt/process-gate.h"

__device__ __noinline__ int work(int seed) {
  int sum = seed;  // lc-mark: start
  sum += 1;        // lc-mark: step_1
  sum *= 2;        // lc-mark: step_2
  sum += 3;        // lc-mark: step_3
  sum *= 4;        // lc-mark: step_4
  sum += 5;        // lc-mark: step_5
  for (int pass = 0; pass < 20; ++pass) {
    sum += pass;  // lc-mark: loop
  }
  return sum;
}

__global__ void kernel(Gate* gate, int* results) {
  const Waiter waiter(gate);
  const int id = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const bool works = id < warpSize;
  const int all = static_cast<int>(gridDim.x * blockDim.x);
  while (waiter.must_wait() && (!works || atomicAdd(&gate->arrived, 0) < all)) {
  }
  if (works) {
    results[id] = work(id);
    gate->open = 1;
  }
}

int main(int argc, char** argv) {
#if defined(__HIP__) || defined(LC_HIP_ON_NVIDIA)
  hipDeviceProp_t device;
#else
  cudaDeviceProp device;
#endif
  LC_CHECK(LC_API(GetDeviceProperties)(&device, 0));
  int blocks = 1;
  int threads = device.warpSize;
  if (argc > 1 && std::string(argv[1]) == "full GPU") {
    threads = 256;
    LC_CHECK(LC_API(OccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, kernel, threads, 0));
    blocks *= device.multiProcessorCount;
  }
  const lanecheck::DeviceArray<int> results(device.warpSize);
  const GateKeeper keeper;
  kernel<<<blocks, threads>>>(keeper.gate(), results.data());
  return lanecheck::count_wrong(results, [](int id) { return 8 * id + 215; });
}
