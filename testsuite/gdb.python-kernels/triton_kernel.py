"""A Triton kernel whose programs, one block each, take different ways."""

# lc-launch: 3 x 32
import torch
import triton
import triton.language as tl


@triton.jit
def triple(number: tl.tensor) -> tl.tensor:
    # lc-stack: triple, diverge
    return number * 3  # lc-mark: in_triple


@triton.jit
def diverge(cells: tl.tensor) -> None:
    program = tl.program_id(0)
    offsets = program * 32 + tl.arange(0, 32)
    loaded = tl.load(cells + offsets)
    tripled = triple(loaded)
    # lc-lanes: true
    # lc-value: program == bid
    # lc-value: offsets == 32 * bid + tid
    # lc-value: loaded == 100 + 32 * bid + tid
    # lc-value: tripled == 3 * (100 + 32 * bid + tid)
    # lc-stack: diverge
    tl.store(cells + offsets, tripled)  # lc-mark: store
    if program == 1:
        # lc-lanes: bid == 1
        tl.store(cells + offsets, loaded ^ offsets)  # lc-mark: taken


source = torch.arange(100, 196, dtype=torch.int32)
result = source.cuda()
diverge[(3,)](result, num_warps=1)
due = 3 * source
due[32:64] = source[32:64] ^ (source[32:64] - 100)
raise SystemExit(0 if result.cpu().equal(due) else 1)
