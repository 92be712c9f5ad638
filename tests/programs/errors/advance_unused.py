# error: line 11: is not used, new block pointer
"""The result of tl.advance is dropped."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    block = tl.make_block_ptr(data, (n,), (1,), (0,), (16,), (0,))
    tl.advance(block, (16,))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
