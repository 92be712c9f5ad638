# error: line 11: before the loop, total = tl.zeros([16]
"""A scalar accumulator becomes a tile in a loop."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    total = 0.0
    for i in range(n):
        total += tl.load(data + tl.arange(0, 16))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
