// Two kernels of different shapes, one after the other.
#include <lanecheck/simt.h>

__global__ void first(int* results, int base) {
  const int value = base + static_cast<int>(threadIdx.x);  // lc-mark: first_entry
  results[threadIdx.x] = value;                            // lc-mark: in_first
}

__global__ void second(int* results, int factor) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;  // lc-mark: second_entry
  const int value = factor * static_cast<int>(index);
  results[index] = value;  // lc-mark: in_second
}

int main() {
  const lanecheck::DeviceArray<int> sums(8);
  const lanecheck::DeviceArray<int> products(10);
  first<<<1, 8>>>(sums.data(), 100);
  const int wrong = lanecheck::count_wrong(sums, [](int index) { return 100 + index; });
  second<<<2, 5>>>(products.data(), 7);
  return wrong + lanecheck::count_wrong(products, [](int index) { return 7 * index; });
}
