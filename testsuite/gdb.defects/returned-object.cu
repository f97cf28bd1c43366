// A local that is built in the place of the function's result, and a function on one line.
struct Counter {
  int count;
  __device__ explicit Counter(int start) : count(start) {}
  __device__ Counter(const Counter& other) : count(other.count) {}
};
__device__ int results[2];

// lc-value: number == 16
__device__ __noinline__ int twice(int number) { return 2 * number; }  // lc-mark: one_line

__device__ __noinline__ Counter make(int start) {
  Counter made(start + 9);
  // lc-value: start == 7
  // lc-value: made.count == 16
  results[0] = start;  // lc-mark: use
  return made;
}

__global__ void kernel(int seed) {
  const Counter counter = make(seed);
  results[1] = twice(counter.count);
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
