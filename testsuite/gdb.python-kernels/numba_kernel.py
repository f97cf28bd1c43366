"""A Numba CUDA kernel whose lanes diverge, call device functions and loop."""

# lc-launch: 1 x 40
import sys
from typing import Any

import numpy as np
from numba import cuda

THREADS = 40


@cuda.jit(device=True)
def triple(number: int) -> int:
    tripled = 3 * number  # lc-mark: in_triple
    # lc-lanes: tid % 2 == 1
    # lc-value: number == tid
    # lc-value: tripled == 3 * tid
    # lc-stack: triple, grow, diverge
    return tripled + 1  # lc-mark: tripled


@cuda.jit(device=True)
def grow(seed: int) -> int:
    grown: int = triple(seed)  # lc-mark: call
    return grown + 1  # lc-mark: called


@cuda.jit
def diverge(out: Any, weights: Any, scale: float) -> None:
    index = cuda.threadIdx.x
    is_odd = index % 2 == 1
    weight = weights[index]
    scaled = weight * scale
    pair = (index + 1, index + 2)
    # lc-lanes: true
    # lc-value: index == tid
    # lc-value: is_odd == (tid % 2 == 1)
    # lc-value: weight == 0.1f * tid
    # lc-value: scale == 0.5
    # lc-value: scaled == 0.5 * (0.1f * tid)
    # lc-value: pair == {tid + 1, tid + 2}
    # lc-value: weights.shape == {40}
    # lc-value: weights.data[index] == 0.1f * tid
    # lc-stack: diverge
    out[index] = 0  # lc-mark: before
    if is_odd:
        # lc-lanes: tid % 2 == 1
        # lc-step: step -> call when tid == 3
        # lc-step: step -> in_triple
        # lc-step: next -> tripled
        out[index] = grow(index)  # lc-mark: odd
    else:
        # lc-lanes: tid % 2 == 0
        out[index] = pair[0] + pair[1]  # lc-mark: even
    turn = 0
    while turn < index % 3:
        # lc-lanes: hit < tid % 3
        # lc-value: turn == hit
        turn += 1  # lc-mark: loop
    # lc-lanes: true
    # lc-value: turn == tid % 3
    out[index] += turn + int(scaled)  # lc-mark: join


def main() -> int:
    weights = np.float32(0.1) * np.arange(THREADS, dtype=np.float32)
    out = cuda.device_array(THREADS, dtype=np.int64)
    diverge[1, THREADS](out, cuda.to_device(weights), 0.5)
    due = [(3 * i + 2 if i % 2 else 2 * i + 3) + i % 3 + i // 20 for i in range(THREADS)]
    return 0 if list(out.copy_to_host()) == due else 1


if __name__ == "__main__":
    sys.exit(main())
