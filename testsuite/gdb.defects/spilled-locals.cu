// Locals that are spilled to the stack, beside 64-bit ones of which only the low half is needed.
// lc-flags: -maxrregcount=24
__device__ long long results[2];
__device__ __noinline__ void pause_here() {}

__global__ void kernel(unsigned seed) {
  int e = seed + 50, a = seed + 10, b = seed + 20;
  long long whole = seed * 7000000007LL;
  int f = seed + 60, c = seed + 30;
  long long other_whole = seed * 8000000007LL;
  long long other_cut = seed * 4000000007LL;
  long long cut = seed * 3000000007LL;
  int d = seed + 40;
  pause_here();
  // lc-value: d == 47
  // lc-value: f == 67
  results[0] = 1;  // lc-mark: use
  results[1] = c + e + d + a + other_whole + (unsigned)other_cut + f + b + (unsigned)cut + whole;
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
