# error: line 11: no parameter `axis`, write `dim=`
"""`softmax`, unlike the reductions, calls its axis `dim`."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = x.softmax(axis=0)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
