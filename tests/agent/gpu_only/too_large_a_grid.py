# error: line 13: grid, 65535
import torch
import triton
import triton.language as tl


@triton.jit
def fill(x):
    tl.store(x, 1.0)


x = torch.zeros(4, device="cuda")
fill[(1, 65536)](x)
