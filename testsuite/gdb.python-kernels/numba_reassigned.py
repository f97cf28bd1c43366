"""A parameter and a local of a Numba device function each get a new value in a branch."""

# lc-launch: 1 x 4
import sys
from typing import Any

import numpy as np
from numba import cuda


@cuda.jit(device=True)
def bump(number: int) -> int:
    copy = number + 10
    # lc-value: number == tid
    if number % 2 == 1:  # lc-mark: before
        number = number + 100
        copy = copy + 100
    # lc-value: number == tid + tid % 2 * 100
    # lc-value: copy == tid + 10 + tid % 2 * 100
    return number + copy  # lc-mark: after


@cuda.jit
def kernel(out: Any) -> None:
    index = cuda.grid(1)
    out[index] = bump(index)


def main() -> int:
    out = cuda.device_array(4, dtype=np.int64)
    kernel[1, 4](out)
    return 0 if list(out.copy_to_host()) == [10, 212, 14, 216] else 1


if __name__ == "__main__":
    sys.exit(main())
