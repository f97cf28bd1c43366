// Device variables in a namespace, and a class's constant.
namespace grid {
__device__ int rows = 11;
}
__device__ int columns = 22;

struct Cell {
  static const int most = 33;
  int count;
};

__global__ void kernel(int seed) {
  const Cell cell = {seed};
  using grid::rows;
  // lc-value: columns == 22
  // lc-value: grid::rows == 11
  // lc-value: rows == 11
  // lc-value: cell.most == 33
  columns += rows + cell.count + cell.most;  // lc-mark: use
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
