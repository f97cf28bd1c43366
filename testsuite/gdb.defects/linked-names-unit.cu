// The second unit of linked-names.cu.
__device__ __forceinline__ int fetch(const int* cells, long long miss) {
  return 5 * cells[miss];  // lc-mark: load
}

__global__ void second(int* cells, long long miss) {
  cells[0] = fetch(cells, miss);  // lc-mark: call
}
