"""Copies rows from a column that is a multiple of 16 bytes, and then from two that are not."""

import torch
import triton
import triton.language as tl


@triton.jit(do_not_specialize=["column"])
def copy(source, target, column):
    tiles = tl.make_tensor_descriptor(source, [32, 64], [64, 1], [32, 32])
    lanes = tl.arange(0, 32)
    tl.store(target + lanes[:, None] * 32 + lanes[None, :], tiles.load([0, column]))


def allocate(size, alignment, stream):
    return torch.empty(size, dtype=torch.int8, device="cuda")


triton.set_allocator(allocate)
source = torch.rand(32, 64, device="cuda")
target = torch.empty(32, 32, device="cuda")

kernel = copy[(1,)](source, target, 4)
assert "cp.async.bulk.tensor" in kernel.asm["ptx"]
assert torch.equal(target, source[:, 4:36])

for column in (3, 5):
    target.zero_()
    # Only the first of these warns.
    copy[(1,)](source, target, column)
    assert torch.equal(target, source[:, column : column + 32])
print("ok")
