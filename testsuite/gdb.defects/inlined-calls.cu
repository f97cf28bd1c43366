// A bad load behind inlined and real calls. The number of arguments, 0 to 2, chooses the load.
#define LOAD(site) cells[(site) + (chosen == (site) ? 1LL << 42 : 0)]

__device__ __forceinline__ int inner(int* cells, int chosen) { return 3 * LOAD(0); }

__device__ __forceinline__ int outer(int* cells, int chosen) {
  return cells[5] ^ inner(cells, chosen);
}

__device__ __forceinline__ int piece(int* cells, int chosen) { return 5 * LOAD(2); }

__device__ __noinline__ int callee(int* cells, int chosen) {
  const int first = LOAD(1);
  return piece(cells + (first & 1), chosen);
}

__device__ __forceinline__ int relay(int* cells) { return 1 + callee(cells + 8, -1); }

__global__ void kernel(int* cells, int chosen) {
  int value = outer(cells, chosen);
  value += callee(cells, chosen);
  cells[16 + threadIdx.x] = value + relay(cells);
}

int main(int count, char**) {
  int* cells = nullptr;
  cudaMalloc(&cells, 64 * sizeof(int));
  kernel<<<1, 32>>>(cells, count - 1);
  return cudaDeviceSynchronize() != cudaSuccess;
}
