// The locals of outer frames: one of 64 bits, and one of 32.
__device__ long long results[2];

__device__ __noinline__ int descend(int depth) {
  long long wide = (1LL << 35) + depth;
  int narrow = 50 + depth;
  if (depth == 0) {
    results[0] = 1;  // lc-mark: bottom
  } else {
    descend(depth - 1);
  }
  results[1] = wide + narrow;
  return narrow;
}

__global__ void kernel(int depth) { descend(depth); }

int main() {
  kernel<<<1, 1>>>(2);
  return cudaDeviceSynchronize();
}
