# error: line 16: cannot write to memory
"""A GPU calls a combine function as often as it likes."""
import torch
import triton
import triton.language as tl


@triton.jit
def counting_first(a, b):
    tl.atomic_add(a.to(tl.pointer_type(tl.int32)), 1)
    return a


@triton.jit
def kernel(calls):
    tl.reduce(calls.to(tl.int64) + tl.zeros([2], tl.int64), 0, counting_first)


kernel[(1,)](torch.zeros(1, dtype=torch.int32, device="cuda"))
