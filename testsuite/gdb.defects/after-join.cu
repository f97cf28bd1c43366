// Locals that are not read again after a loop, or after a branch that has copied them.
__device__ unsigned results[32];

__global__ void kernel(unsigned limit, unsigned rounds) {
  const unsigned id = threadIdx.x;
  for (unsigned round = 0; round < rounds; ++round) {
    const unsigned least = id < limit ? id : limit;
    // lc-value: limit == 20
    results[id] += least;  // lc-mark: after_copy
  }
  unsigned step = 4 * rounds;
  while (step >>= 1) {
    results[id] += step;
  }
  // lc-value: step == 0
  results[id] += id;  // lc-mark: after_loop
}

int main() {
  kernel<<<1, 32>>>(20, 1);
  return cudaDeviceSynchronize();
}
