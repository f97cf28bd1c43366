// What break-runtime.cu compiles while it runs.

__device__ __attribute__((noinline)) void store_square(int* result, int number) {
  const int square = number * number;
  *result = square;  // lc-mark: in_compiled
}

extern "C" __global__ void compiled_kernel(int* results) {
  if (threadIdx.x % 2 == 1) {
    store_square(results + threadIdx.x, static_cast<int>(threadIdx.x));
  }
}
