"""A Triton kernel loads a value and hands it to another function."""

import torch
import triton
import triton.language as tl


@triton.jit
def triple(number: tl.tensor) -> tl.tensor:
    return number * 3  # lc-stack: triple, diverge


@triton.jit
def diverge(cells: tl.tensor) -> None:
    offsets = tl.arange(0, 32)
    loaded = tl.load(cells + offsets)
    tripled = triple(loaded)
    # lc-value: offsets == tid
    # lc-value: loaded == 100 + tid
    # lc-value: tripled == 3 * (100 + tid)
    tl.store(cells + offsets, tripled)
    tl.store(cells + 32 + offsets, loaded ^ offsets)


diverge[(1,)](torch.arange(100, 164, dtype=torch.int32).cuda(), num_warps=1)
torch.cuda.synchronize()
