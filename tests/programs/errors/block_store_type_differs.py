# error: line 11: holds float32, converts nothing
"""A block pointer is given float16 to store as float32."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    block = tl.make_block_ptr(data, (n,), (1,), (0,), (16,), (0,))
    tl.store(block, tl.zeros((16,), tl.float16))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
