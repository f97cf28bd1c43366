// An inlined function's parameter, in an else arm inside the function's own loop.
#include <lanecheck/fuzz.h>
template <unsigned Step>
__device__ __forceinline__ unsigned f1(unsigned tid, unsigned a, unsigned& b) {
  unsigned c = tid;
  unsigned i3 = 0;
  do {
    if (tid % 3u == 0u) {
    } else {
      LC_WITNESS(a);
      // lc-value: threadIdx.x == tid
      // lc-value: a == tid + (tid + 1 | 1) when hit == 1
      c += i3 | 1u;  // lc-mark: else_arm
      a += c | 1u;
    }
  } while (++i3 < tid % 3u);
  return tid;
}
__global__ void kernel(unsigned seed, unsigned* results) {
  unsigned tid = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned b = tid;
  b += f1<8u>(tid, tid, b);
  results[tid] = b;
}
int main() {
  lanecheck::Results results;
  kernel<<<1, 32>>>(941u, results.data());
}
