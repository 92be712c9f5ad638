# error: line 10: `data` is a single pointer, pass its sizes
"""A kernel asks a tensor argument for its size."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    size = data.shape[0]


kernel[(1,)](torch.ones(64, device="cuda"), 4)
