"""A Triton kernel whose programs, one block each, take different ways."""

# lc-launch: 3 x 32
import sys

import torch
import triton
import triton.language as tl

PROGRAMS = 3
WIDTH = 32


@triton.jit
def triple(number: tl.tensor) -> tl.tensor:
    # lc-lanes: true
    # lc-stack: triple, diverge
    return number * 3  # lc-mark: in_triple


@triton.jit
def diverge(out: tl.tensor, source: tl.tensor, log: tl.tensor, width: tl.constexpr) -> None:
    program = tl.program_id(0)
    offsets = program * width + tl.arange(0, width)
    loaded = tl.load(source + offsets)
    tripled = triple(loaded)
    # lc-lanes: true
    # lc-value: program == bid
    # lc-value: offsets == 32 * bid + tid
    # lc-value: loaded == 32 * bid + tid
    # lc-value: tripled == 3 * (32 * bid + tid)
    # lc-stack: diverge
    # lc-step: next -> branch when bid == 1 && tid == 5
    # lc-step: next -> taken
    tl.store(out + offsets, tripled)  # lc-mark: store
    if program == 1:  # lc-mark: branch
        # lc-lanes: bid == 1
        tl.store(log, program)  # lc-mark: taken


def main() -> int:
    source = torch.arange(PROGRAMS * WIDTH, dtype=torch.int32)
    out = torch.empty(PROGRAMS * WIDTH, dtype=torch.int32, device="cuda")
    log = torch.empty(1, dtype=torch.int32, device="cuda")
    diverge[(PROGRAMS,)](out, source.cuda(), log, WIDTH, num_warps=1)
    return 0 if out.cpu().equal(3 * source) and log.cpu().item() == 1 else 1


if __name__ == "__main__":
    sys.exit(main())
