// The shared library of library.cu.
#include "plan.h"

__global__ void library_kernel(Plan plan, int* cells) {
  int* const own = cells + blockIdx.x * threads + threadIdx.x;
  const int value = *AIM(plan, 0, own);  // lc-mark: in_library
  __syncthreads();
  *own = value + 1;
}

extern "C" void run_library_kernel(unsigned block, unsigned thread) {
  const lanecheck::DeviceArray<int> cells(std::size_t{blocks} * threads);
  library_kernel<<<blocks, threads>>>(Plan{0, block, thread, far_away}, cells.data());
  lanecheck::finish_kernels();
}
