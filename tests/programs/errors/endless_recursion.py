# error: line 10: nested more than, inlined
"""A helper recurses on a run-time condition."""
import torch
import triton
import triton.language as tl


@triton.jit
def factorial(n):
    return n * factorial(n - 1) if n > 1 else 1


@triton.jit
def kernel(data, n):
    tl.store(data, factorial(n))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
