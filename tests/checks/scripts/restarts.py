"""A closer look must not repeat what a function of scalars has read."""

import torch
import triton
import triton.language as tl


@triton.jit
def fetch(pointer):
    return tl.load(pointer)


@triton.jit
def increment(x, flag):
    i = tl.arange(0, 4)
    tl.store(x + i, tl.map_elementwise(fetch, x + i) + 1)
    # Lanes that share an element are harmless here, but ask for a closer look.
    tl.store(flag + i * 0, i * 0)


x = torch.zeros(4, dtype=torch.int32, device="cuda")
increment[(1,)](x, torch.zeros_like(x))
assert x.tolist() == [1, 1, 1, 1]
print("ok")
