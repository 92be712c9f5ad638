# error: line 10: must be a tl.dtype, tl.float32
"""A PyTorch dtype is used in a kernel."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    total = tl.zeros((16,), torch.float32)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
