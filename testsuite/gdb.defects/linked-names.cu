// The first of two units that each have an inlined function.  The second one commits a bad load.
__global__ void second(int* cells, long long miss);

__device__ __forceinline__ int stranger(const int* cells) { return 3 * cells[threadIdx.x]; }

__global__ void first(int* cells) { cells[0] = stranger(cells); }

int main() {
  int* cells = nullptr;
  cudaMalloc(&cells, sizeof(int));
  first<<<1, 1>>>(cells);
  second<<<1, 1>>>(cells, 1LL << 42);
  return cudaDeviceSynchronize() != cudaSuccess;
}
