// A kernel whose warps end on its only line. Nothing in it faults.
__global__ void kernel(int* cells) { cells[threadIdx.x] = 1; }

int main() {
  int* cells = nullptr;
  cudaMalloc(&cells, 64 * sizeof(int));
  kernel<<<1, 64>>>(cells);
  return cudaDeviceSynchronize();
}
