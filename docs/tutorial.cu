// lc-launch: 1 x 32
#include <cuda_runtime.h>

__device__ __noinline__ int triple(int n) {
  int result = 3 * n;
  // lc-stack: triple, kernel
  return result;
}

__global__ void kernel(int* out) {
  int id = threadIdx.x;
  int elem = id;
  if (id % 2 == 1) {
    elem = triple(id) + 1;
    // lc-lanes: tid % 2 == 1
    // lc-value: elem == 3 * tid + 1
    out[32 + id] = elem;
  }
  out[id] = elem;
}

int main() {
  int* out = nullptr;
  cudaMalloc(&out, 64 * sizeof(int));
  kernel<<<1, 32>>>(out);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
