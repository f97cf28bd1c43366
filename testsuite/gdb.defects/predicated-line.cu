// A line that only the first thread runs, in a release build.
// lc-optimize: release
// lc-launch: 1 x 16
#include <lanecheck/simt.h>

__global__ void kernel(int* cells, int index) {
  __shared__ int tile[17];
  if (threadIdx.x == 0) {
    // lc-sample: thread 2 of block 0
    // lc-never
    tile[0] = cells[index];  // lc-mark: first_only
  }
  tile[threadIdx.x + 1] = cells[threadIdx.x];
  __syncthreads();
  cells[threadIdx.x] = tile[threadIdx.x];
}

int main() {
  const lanecheck::DeviceArray<int> cells(32);
  kernel<<<1, 16>>>(cells.data(), 20);
  lanecheck::finish_kernels();
}
