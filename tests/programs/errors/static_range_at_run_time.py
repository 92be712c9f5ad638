# error: line 10: must be a constant, `range` takes run-time bounds
"""tl.static_range is given a run-time bound."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    for i in tl.static_range(n):
        pass


kernel[(1,)](torch.ones(64, device="cuda"), 4)
