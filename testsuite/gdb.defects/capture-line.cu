// A lambda that captures by copy, and is called once.
__device__ unsigned results[32];
__global__ void kernel(unsigned seed) {
  const unsigned offset = seed + threadIdx.x;
  auto shifted = [=](unsigned value) {
    // lc-hits: 1
    // lc-lanes: tid < 32
    value += offset;  // lc-mark: in_lambda
    return value;     // lc-value: value == 14 + tid
  };
  results[threadIdx.x] = shifted(seed);
}

int main() {
  kernel<<<1, 32>>>(7);
  return cudaDeviceSynchronize();
}
