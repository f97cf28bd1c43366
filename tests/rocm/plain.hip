// A HIP file as a user would write it, with none of the kit's headers.
// lc-launch: 2 x 48
#include <hip/hip_runtime.h>

constexpr int blocks = 2;
constexpr int threads = 48;

__constant__ int offset;

__global__ void scale(int* numbers, int factor) {
  const int index = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
  const bool is_third = hipThreadIdx_x % 3 == 0;
  const unsigned long long thirds = __ballot(is_third);
  if (is_third) {
    // lc-lanes: tid % 3 == 0
    // lc-value: index == 48 * bid + tid
    // lc-value: offset == 7
    // lc-stack: scale
    numbers[index] = factor * index + offset + (thirds == 0 ? 1 : 0);
  }
}

int main() {
  int* numbers = nullptr;
  const int seven = 7;
  if (hipHostMalloc(&numbers, blocks * threads * sizeof(int)) != hipSuccess ||
      hipMemcpyToSymbol(HIP_SYMBOL(offset), &seven, sizeof seven) != hipSuccess) {
    return 2;
  }
  hipLaunchKernelGGL(scale, dim3(blocks), dim3(threads), 0, 0, numbers, 5);
  if (hipDeviceSynchronize() != hipSuccess) {
    return 3;
  }
  return numbers[51] == 5 * 51 + 7 ? 0 : 1;
}
