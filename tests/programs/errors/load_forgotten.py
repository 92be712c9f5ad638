# error: line 11: is a pointer, tl.load(pointers)
"""Pointers are multiplied instead of the values behind them."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    pointers = data + tl.arange(0, 16)
    y = pointers * 2


kernel[(1,)](torch.ones(64, device="cuda"), 4)
