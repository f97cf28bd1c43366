// An inlined function's locals, in an else arm, when the call stands in a loop.
#include <lanecheck/witness.h>

__device__ __forceinline__ unsigned mix(unsigned tid, unsigned seed) {
  unsigned c = seed ^ tid;
  unsigned d = seed + tid;
  if (tid % 2 == 0) {
    d += c;
  } else {
    LC_WITNESS(c, d);
    // lc-value: threadIdx.x == tid
    c += 3;  // lc-mark: else_arm
    d += seed;
  }
  return c + d;
}

__device__ unsigned results[32];

__global__ void kernel(unsigned seed) {
  for (unsigned i = 0; i < threadIdx.x % 3; ++i) {
    results[threadIdx.x] += mix(threadIdx.x, seed);
  }
}

int main() {
  kernel<<<1, 32>>>(7);
  return cudaDeviceSynchronize();
}
