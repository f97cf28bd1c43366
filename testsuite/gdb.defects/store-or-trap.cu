// Thread 5 makes a bad store, or with an argument it traps.
#include <cassert>

__global__ void kernel(int* cells, int rounds, bool traps) {
  __shared__ int tile[32];
  int history[32];
  cells[threadIdx.x + (threadIdx.x == 5 && !traps ? 1LL << 42 : 0)] = rounds;  // lc-mark: store
  tile[threadIdx.x] = atomicAdd(cells + 32, 1);
  __syncthreads();
  for (int round = 0; round < rounds; ++round) {
    history[round] = tile[(threadIdx.x + round) % 32];
  }
  assert(rounds > 0);
  if (threadIdx.x == 5 && traps) {
    __trap();
  }
  __syncthreads();
  cells[threadIdx.x] += history[tile[0] % rounds];
}

int main(int count, char**) {
  int* cells = nullptr;
  cudaMalloc(&cells, 64 * sizeof(int));
  kernel<<<1, 32>>>(cells, 32, count > 1);
  return cudaDeviceSynchronize() != cudaSuccess;
}
