# error: line 13: failed on the gpu, illegal_address, interpreter
import torch
import triton
import triton.language as tl


@triton.jit
def far_store(x, distance):
    tl.store(x + distance, 1.0)


x = torch.zeros(4, device="cuda")
far_store[(1,)](x, 1 << 36)
