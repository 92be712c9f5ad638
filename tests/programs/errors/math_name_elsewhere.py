# error: line 9: no `tl.math.sigmoid`, write `tl.sigmoid`
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(x):
    tl.store(x, tl.math.sigmoid(tl.load(x)))


kernel[(1,)](torch.ones(1, device="cuda"))
