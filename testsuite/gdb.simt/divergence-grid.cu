// Blocks and grids of two and three dimensions, with several warps a block.
#include <lanecheck/simt.h>

// Blocks of 5 x 7 threads, in a grid of 2 x 2.
__global__ void plane(int* results) {
  const int x = static_cast<int>(threadIdx.x);
  const int y = static_cast<int>(threadIdx.y);
  const int block = static_cast<int>(blockIdx.x + 2 * blockIdx.y);
  if (x + block == y) {
    results[x + 5 * y + 35 * block] = 1;  // lc-mark: diagonal
  }
}

// Blocks of 4 x 3 x 6 threads, in a grid of 1 x 2 x 2.
__global__ void volume(int* results) {
  const int x = static_cast<int>(threadIdx.x);
  const int y = static_cast<int>(threadIdx.y);
  const int z = static_cast<int>(threadIdx.z);
  const int block = static_cast<int>(blockIdx.y + 2 * blockIdx.z);
  if (block != 1 && (x + y + z) % 4 == block) {
    results[x + 4 * y + 12 * z + 72 * block] = 1;  // lc-mark: slice
  }
}

bool on_diagonal(int index) { return index % 5 + index / 35 == index % 35 / 5; }

bool in_slice(int index) {
  const int block = index / 72;
  return block != 1 && (index % 4 + index / 4 % 3 + index % 72 / 12) % 4 == block;
}

int main() {
  const lanecheck::DeviceArray<int> flat(4 * 35);
  const lanecheck::DeviceArray<int> deep(4 * 72);
  plane<<<dim3(2, 2), dim3(5, 7)>>>(flat.data());
  volume<<<dim3(1, 2, 2), dim3(4, 3, 6)>>>(deep.data());
  return lanecheck::count_wrong(flat, on_diagonal) + lanecheck::count_wrong(deep, in_slice) != 0;
}
