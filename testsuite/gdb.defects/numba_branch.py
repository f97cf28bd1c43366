"""A parameter of a Numba device function gets a new value in a branch."""

# lc-launch: 1 x 4
from typing import Any

from numba import cuda


@cuda.jit(device=True)
def added(number: int, index: int) -> int:
    # lc-value: number == 10 + tid
    if index & 1:
        number = number + 100
    # lc-lanes: true
    twice = 2 * number
    # lc-value: twice == 2 * (10 + tid + tid % 2 * 100)
    # lc-value: number == 10 + tid + tid % 2 * 100
    return twice + number


@cuda.jit
def kernel(out: Any) -> None:
    out[cuda.grid(1)] = added(10 + cuda.grid(1), cuda.grid(1))


kernel[1, 4](cuda.device_array(4))
cuda.synchronize()
