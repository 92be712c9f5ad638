# error: line 16: cannot write to memory
"""Triton refuses it too: a GPU thread may hold a copy of another's element."""
import torch
import triton
import triton.language as tl


@triton.jit
def clear(pointer):
    tl.store(pointer, 0.0)
    return 1


@triton.jit
def kernel(data):
    tl.map_elementwise(clear, data + tl.arange(0, 16))


kernel[(1,)](torch.ones(16, device="cuda"))
