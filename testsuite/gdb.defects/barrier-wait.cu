// The first warp waits at a barrier for the second, which sleeps for a minute.
__global__ void kernel(int* cells) {
  for (int step = 0; threadIdx.x >= 32 && step < 60000; ++step) {
    __nanosleep(1000000);
  }
  __syncthreads();
  cells[threadIdx.x] = 1;
}

int main() {
  int* cells = nullptr;
  cudaMalloc(&cells, 64 * sizeof(int));
  kernel<<<1, 64>>>(cells);
  return cudaDeviceSynchronize();
}
