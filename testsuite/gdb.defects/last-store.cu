// A bad store that is all that its kernel does. Alone, the program exits with 1.
__global__ void kernel(int* cells, long long miss) {
  cells[threadIdx.x + miss] = 1;  // lc-mark: store
}

int main() {
  int* cells = nullptr;
  cudaMalloc(&cells, 32 * sizeof(int));
  kernel<<<1, 32>>>(cells, 1LL << 42);
  return cudaDeviceSynchronize() != cudaSuccess;
}
