# error: line 10: block size too small
"""A tensor map's block has rows of 16 bytes."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    tl.extra.cuda.experimental_device_tensormap_create2d(data, data, [4, 4], [4, 16], tl.float32)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
