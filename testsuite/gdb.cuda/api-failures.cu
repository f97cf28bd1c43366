// Makes the same failing call three times, and then runs a kernel as if nothing had happened.
#include <lanecheck/simt.h>

constexpr int threads = 4;

__global__ void kernel(int* results, int code) {
  const int value = code + static_cast<int>(threadIdx.x);
  results[threadIdx.x] = value;  // lc-mark: store
}

cudaError_t choose_absent_device(int round) {
  return cudaSetDevice(1000 + round);  // lc-mark: failing_call
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  for (int round = 0; round < 3; ++round) {
    if (choose_absent_device(round) != cudaErrorInvalidDevice) {
      return EXIT_FAILURE;
    }
  }
  kernel<<<1, threads>>>(results.data(), cudaGetLastError());
  return lanecheck::count_wrong(results, [](int index) { return cudaErrorInvalidDevice + index; });
}
