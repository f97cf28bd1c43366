// A grid of 3 x 2 blocks of 4 x 3 threads, launched twice. No two values are the same.
#include <lanecheck/simt.h>

constexpr int threads = 6 * 12;

__global__ void kernel(int* results, int base) {
  const int block = static_cast<int>(blockIdx.y * gridDim.x + blockIdx.x);
  const int thread = static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  const int value = base + 100 * block + thread;
  results[12 * block + thread] = value;  // lc-mark: store
}

int launch(int base) {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<dim3(3, 2), dim3(4, 3)>>>(results.data(), base);
  return lanecheck::count_wrong(
      results, [base](int index) { return base + 100 * (index / 12) + index % 12; });
}

int main() {
  const int wrong = launch(1000);
  return wrong + launch(2000);  // lc-mark: second_launch
}
