// Locals on the stack, in code that is compiled for separate linking.
// lc-flags: -rdc=true
struct Range {
  int first, last;
};
__device__ int results[3];

__device__ __noinline__ void note(int number) { results[2] = number; }

__device__ __noinline__ void measure(Range range, int step) {
  // lc-value: step == 9
  // lc-value: range.last == 8
  results[0] = range.last + step;  // lc-mark: callee
  note(step);
}

__global__ void kernel(int seed) {
  int row[3] = {seed, seed + 1, seed + 2};
  // lc-value: row[2] == 9
  results[1] = row[seed % 3];  // lc-mark: caller
  measure({seed, seed + 1}, seed + 2);
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
