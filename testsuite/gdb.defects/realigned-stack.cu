// A function with a local of 16-byte alignment rounds its stack pointer down.
__device__ int results[1];

__device__ __noinline__ int aligned(int seed) {
  alignas(16) int row[2] = {seed, 2};
  // lc-value: row[0] == 7
  // lc-stack: aligned, middle, kernel
  return row[seed % 2];  // lc-mark: use
}

__device__ __noinline__ int middle(int seed) { return aligned(seed) + 1; }

__global__ void kernel(int seed) {
  int pair[2] = {seed, seed};
  results[0] = middle(pair[seed % 2]);
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
