// Shared arrays, in code that is compiled for separate linking.
// lc-flags: -rdc=true
extern __shared__ int dynamic[];
__device__ int results[1];

template <int Start>
__device__ __noinline__ void fill(int seed) {
  __shared__ int own[2];
  own[1] = Start + seed;
  dynamic[1] = seed + 1;
  // lc-value: seed == 7
  // lc-value: own[1] == 17
  // lc-value: dynamic[1] == 8
  results[0] = own[seed % 2] + dynamic[seed % 2] + seed;  // lc-mark: use
}

__global__ void kernel(int seed) { fill<10>(seed); }

int main() {
  kernel<<<1, 1, 2 * sizeof(int)>>>(7);
  return cudaDeviceSynchronize();
}
