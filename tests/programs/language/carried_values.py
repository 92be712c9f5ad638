"""Tuples, named tuples, block pointers and descriptors pass through branches and loops."""
from collections import namedtuple

import torch
import triton
import triton.language as tl

Pair = namedtuple("Pair", ["low", "high"])


@triton.jit
def swaps(out, n):
    a, b, same = 1, 2, 7
    pair = Pair(n, n * 2)
    for i in range(n):
        a, b = b, a
        same = same
        if i % 2 == 0:
            pair = Pair(pair.high, pair.low + i)
    tl.store(out, a * 10 + b)
    tl.store(out + 1, same)
    tl.store(out + 2, pair.low * 100 + pair.high)


@triton.jit
def zigzag(src, other, out, n):
    block = tl.make_block_ptr(src, (8, 8), (8, 1), (0, 0), (2, 4), (1, 0))
    total = tl.zeros((2, 4), tl.float32)
    steps = 0
    while steps < n:
        total += tl.load(block, boundary_check=(0, 1), padding_option="zero")
        if steps == 2:
            block = tl.make_block_ptr(other, (4, 4), (4, 1), (1, 1), (2, 4), (1, 0))
        elif steps % 2 == 0:
            block = tl.advance(block, (2, 0))
        else:
            block = block.advance((0, 4))
        steps += 1
    tl.store(out + tl.arange(0, 2)[:, None] * 4 + tl.arange(0, 4), total)


@triton.jit
def alternate(first, second, out, n):
    descriptor = tl.make_tensor_descriptor(first, [8, 8], [8, 1], [1, 4])
    total = tl.zeros((1, 4), tl.float32)
    for i in range(n):
        total += descriptor.load([i, 0]) * descriptor.shape[0]
        if i == 1:
            descriptor = tl.make_tensor_descriptor(second, [4, 4], [4, 1], [1, 4])
    tl.store(out + tl.arange(0, 4)[None, :], total)


out = torch.empty(3, dtype=torch.int32, device="cuda")
swaps[(1,)](out, 3)
assert out.tolist() == [21, 7, 308]

triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8, device="cuda"))
big = torch.arange(64.0, device="cuda").view(8, 8)
small = torch.arange(100.0, 116.0, device="cuda").view(4, 4)
out = torch.empty(2, 4, device="cuda")
zigzag[(1,)](big, small, out, 4)
want = big[:2, :4] + big[2:4, :4] + big[2:4, 4:]
want[:, :3] += small[1:3, 1:]
assert torch.equal(out, want)

alternate[(1,)](big, small, out, 5)
assert torch.equal(out[0], 8 * big[:2, :4].sum(0) + 4 * small[2:].sum(0))
print("ok")
