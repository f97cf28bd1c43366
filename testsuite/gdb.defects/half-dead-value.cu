// A 64-bit local of which only the low half is still needed.
#include <lanecheck/fuzz.h>
__global__ void kernel(unsigned seed, unsigned* results) {
  unsigned tid = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned b = tid;
  if (tid % 3u == 0u) {
    long long v6 = (long long)(tid * 0x9e3779b97f4a7c15ull);
    LC_WITNESS(v6);
    // lc-value: threadIdx.x == tid
    b += (unsigned)v6 | 1u;  // lc-mark: low_half
  }
  results[tid] = b;
}
int main() {
  lanecheck::Results results;
  kernel<<<1, 32>>>(568u, results.data());
}
