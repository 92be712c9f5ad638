# error: line 11: 32 bits, .to(tl.int32)
"""A block pointer's offset is int64."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    block = tl.make_block_ptr(data, (n,), (1,), (0,), (16,), (0,))
    block = tl.advance(block, (n.to(tl.int64),))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
