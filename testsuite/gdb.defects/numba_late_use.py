"""A local that is set before a loop and read after it."""

from typing import Any

from numba import cuda


@cuda.jit
def kernel(out: Any, scale: float) -> None:
    index = cuda.threadIdx.x
    is_odd = index % 2 == 1
    scaled = index * scale
    # lc-value: scale == 0.5
    # lc-value: scaled == 0.5 * tid
    out[index] = is_odd
    turn = 0
    while turn < index % 3:
        turn += 1
    out[index] += turn + scaled


kernel[1, 4](cuda.device_array(4), 0.5)
cuda.synchronize()
