// A local that is built in the place of the function's result, and a function on one line.
struct Counter {
  int count;
  __device__ explicit Counter(int start) : count(start) {}
  __device__ Counter(const Counter& other) : count(other.count) {}
};
__device__ int results[2];

// lc-value: number == 5
__device__ __noinline__ int twice(int number) { return 2 * number; }  // lc-mark: one_line

__device__ __noinline__ Counter make(int start) {
  Counter made(start + 9);
  // lc-value: start == 7
  // lc-value: made.count == 16
  results[0] = start;  // lc-mark: use
  return made;
}

__global__ void kernel(int seed) {
  results[1] = make(seed).count;
  results[0] = twice(5);
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
