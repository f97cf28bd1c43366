// Prints what the device is and where each thread runs on it. Then every fourth lane of one warp
// comes to a line, while all other threads wait on the device.
#include <dlfcn.h>

#include "../gdb.simt/process-gate.h"

constexpr int blocks = 2 * 2;
constexpr int block_size = 8 * 5;
constexpr int threads = blocks * block_size;

struct Place {
  unsigned sm;
  unsigned warp;
  unsigned lane;
};

__managed__ int managed_number = 1;

__global__ void kernel(Place* places, int* results, Gate* printed, Gate* stopped) {
  const int block = static_cast<int>(blockIdx.y * gridDim.x + blockIdx.x);
  const int thread = static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  const int value = 1000 * block + thread;
  Place* place = places + block * block_size + thread;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(place->sm));
  asm volatile("mov.u32 %0, %%warpid;" : "=r"(place->warp));
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(place->lane));
  wait_at(printed);
  __syncthreads();
  if (block == 3 && thread < 32 && thread % 4 == 1) {
    stopped->open = 1;  // lc-mark: chosen
  }
  const int opened = wait_at(stopped) ? 1 : 0;
  results[block * block_size + thread] = opened * value + managed_number;
}

// The run-time library has loaded the driver, so the program need not link with it.
void* current_context() {
  void* context = nullptr;
  void* entry = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxGetCurrent");
  if (entry != nullptr) {
    reinterpret_cast<int (*)(void**)>(entry)(&context);
  }
  return context;
}

void print_device() {
  cudaDeviceProp device{};
  LC_CHECK(cudaGetDeviceProperties(&device, 0));
  std::printf("name: %s\n", device.name);
  std::printf("bus: %02x:%02x.0\n", device.pciBusID, device.pciDeviceID);
  std::printf("type: sm_%d%d\n", device.major, device.minor);
  std::printf("sms: %d\n", device.multiProcessorCount);
  std::printf("warps: %d\n", device.maxThreadsPerMultiProcessor / device.warpSize);
  std::printf("lanes: %d\n", device.warpSize);
  std::printf("context: %p\n", current_context());
}

void print_places(const Place* on_device) {
  std::vector<Place> places(threads);
  Stream().copy(places.data(), on_device, threads * sizeof(Place));
  std::printf("places:");
  for (const Place& place : places) {
    std::printf(" %u %u %u", place.sm, place.warp, place.lane);
  }
  std::printf("\n");
  std::fflush(stdout);
}

int main() {
  const lanecheck::DeviceArray<Place> places(threads);
  const lanecheck::DeviceArray<int> results(threads);
  const GateKeeper printed;
  const GateKeeper stopped;
  managed_number = 77;
  print_device();
  std::printf("call: kernel(places=%p, results=%p, printed=%p, stopped=%p)\n",
              static_cast<void*>(places.data()), static_cast<void*>(results.data()),
              static_cast<void*>(printed.gate()), static_cast<void*>(stopped.gate()));
  kernel<<<dim3(2, 2), dim3(8, 5)>>>(places.data(), results.data(), printed.gate(), stopped.gate());
  printed.await(threads);
  print_places(places.data());
  printed.open();
  return lanecheck::count_wrong(
      results, [](int index) { return 1000 * (index / block_size) + index % block_size + 77; });
}
