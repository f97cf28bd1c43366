"""Parameters of Numba's functions that get a new value in a branch, in several ways."""

# lc-launch: 1 x 4
import sys
from typing import Any

import numpy as np
from numba import cuda


@cuda.jit(device=True)
def added(number: int, index: int) -> int:
    # lc-value: number == 10 + tid
    if index & 1:  # lc-mark: unchanged
        number = number + 100
    # lc-lanes: true
    twice = 2 * number  # lc-mark: join
    # lc-value: twice == 2 * (10 + tid + tid % 2 * 100)
    # lc-value: number == 10 + tid + tid % 2 * 100
    return twice + number  # lc-mark: added


@cuda.jit(device=True)
def copied(number: int, index: int) -> int:
    old = number
    if index & 1:
        number = index
    twice = 2 * number
    # lc-value: number == (tid % 2 ? tid : 10 + tid)
    return twice + number + old  # lc-mark: copied


@cuda.jit(device=True)
def in_arm(number: int, index: int) -> int:
    old = number
    if index % 2 == 1:
        number += 100
        # lc-value: number == 110 + tid
        return number + old  # lc-mark: in_arm
    return old


@cuda.jit(device=True)
def in_loop(number: int) -> int:
    old = number
    while number > 11:
        number -= 2
    twice = 2 * number
    # lc-value: number == 10 + tid % 2
    return twice + number + old  # lc-mark: looped


@cuda.jit(device=True)
def widened(number: int) -> int:
    if number & 1:
        number += 100
    twice = 2 * number
    # lc-value: twice == 2 * (tid + tid % 2 * 100)
    return twice + number  # lc-mark: widened


@cuda.jit
def kernel(out: Any, scale: float) -> None:
    index = cuda.grid(1)
    old = scale
    if index & 1:
        scale = scale * 4
    out[index] = added(10 + index, index) + copied(10 + index, index)
    # lc-value: scale == (tid % 2 ? 2.0 : 0.5)
    out[index] += in_arm(10 + index, index) + in_loop(10 + index)  # lc-mark: in_kernel
    out[index] += int(2 * (scale + old))
    # threadIdx has 32 bits, and a sum has 64. The result is left unchecked: see its defect.
    out[4 + index] = widened(cuda.threadIdx.x)


def main() -> int:
    out = cuda.device_array(8, dtype=np.int64)
    kernel[1, 4](out, 0.5)
    return 0 if list(out.copy_to_host()[:4]) == [122, 518, 140, 538] else 1


if __name__ == "__main__":
    sys.exit(main())
