// A bad load in a function that has only one caller, and too few registers.
constexpr int count = 40;

__device__ __noinline__ unsigned callee(unsigned* cells, long long miss) {
  unsigned row[count];
  for (int index = 0; index < count; ++index) {
    row[index] = cells[miss + 2 * index];  // lc-mark: load
  }
  unsigned value = cells[1] = row[0];
  for (const unsigned cell : row) {
    value = value * cell + row[count - 1];
  }
  return value;
}

__global__ void __launch_bounds__(1024, 2) kernel(unsigned* cells, long long miss) {
  const unsigned value = callee(cells, miss);  // lc-mark: call
  cells[threadIdx.x] = value;
}

int main() {
  unsigned* cells = nullptr;
  cudaMalloc(&cells, 32 * sizeof(unsigned));
  kernel<<<1, 32>>>(cells, 1LL << 42);
  return cudaDeviceSynchronize() != cudaSuccess;
}
