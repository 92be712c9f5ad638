# error: line 10: no attribute `stride`, pass its sizes and strides
"""A kernel asks its pointer for the tensor's stride."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    step = data.stride(0)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
