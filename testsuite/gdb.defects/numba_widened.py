"""A parameter of 32 bits gets a value of 64 bits in a branch."""

from typing import Any

from numba import cuda


@cuda.jit(device=True)
def widened(number: int) -> int:
    if number & 1:
        number += 100
    return 2 * number


@cuda.jit
def kernel(out: Any) -> None:
    out[cuda.threadIdx.x] = widened(cuda.threadIdx.x)


results = cuda.device_array(4)
kernel[1, 4](results)
print(results.copy_to_host())
