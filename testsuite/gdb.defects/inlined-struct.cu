// An inlined function that takes a struct by value has a frame, and its own variables.
struct Pair {
  int first, second;
};
__device__ int results[1];

__device__ __forceinline__ int sum(Pair pair, int seed) {
  const int total = pair.first + pair.second;
  // lc-value: seed == 8
  // lc-stack: sum, kernel
  return total + seed;  // lc-mark: inside
}

__global__ void kernel(int seed) {
  results[0] = seed;
  results[0] += sum({seed, 2}, seed + 1);
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
