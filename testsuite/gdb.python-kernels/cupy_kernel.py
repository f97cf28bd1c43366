"""A raw kernel of CuPy whose lanes diverge, call device functions and loop."""

# lc-launch: 1 x 40
import sys

import cupy
import numpy as np

THREADS = 40

SOURCE = r"""
struct Cell {
  int row;
  float weight;
};

__device__ int triple(int number) {
  int tripled = 3 * number;  // lc-mark: in_triple
  // lc-lanes: tid % 2 == 1
  // lc-value: number == tid
  // lc-value: tripled == 3 * tid
  // lc-stack: triple, diverge called at odd
  return tripled + 1;  // lc-mark: tripled
}

extern "C" __global__ void diverge(int* out, double scale) {
  int index = threadIdx.x;
  Cell cell = {index + 1, 0.1f * index};
  // lc-lanes: true
  // lc-value: scale == 0.5
  // lc-value: cell == {.row = tid + 1, .weight = 0.1f * tid}
  // lc-type: cell == Cell
  out[index] = 0;  // lc-mark: before
  if (index % 2 == 1) {
    // lc-lanes: tid % 2 == 1
    // lc-step: step -> in_triple when tid == 3
    // lc-step: next -> tripled
    out[index] = triple(index);  // lc-mark: odd
  } else {
    // lc-lanes: tid % 2 == 0
    out[index] = cell.row;  // lc-mark: even
  }
  for (int turn = 0; turn < index % 3; ++turn) {
    // lc-lanes: hit < tid % 3
    // lc-value: turn == hit
    out[index] += 1;  // lc-mark: loop
  }
  // lc-lanes: true
  // lc-value: out[index] == (tid % 2 ? 3 * tid + 1 : tid + 1) + tid % 3
  out[index] += int(cell.weight * scale);  // lc-mark: join
}
"""


def main() -> int:
    out = cupy.empty(THREADS, dtype=np.int32)
    cupy.RawKernel(SOURCE, "diverge")((1,), (THREADS,), (out, np.float64(0.5)))
    due = [(3 * i + 1 if i % 2 else i + 1) + i % 3 + i // 20 for i in range(THREADS)]
    return 0 if list(out.get()) == due else 1


if __name__ == "__main__":
    sys.exit(main())
