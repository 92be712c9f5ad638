# error: line 10: int32 overflow detected for operation mul
"""With debug on, an int32 product wraps."""
import torch
import triton
import triton.language as tl


@triton.jit(debug=True)
def kernel(out, n):
    tl.store(out, n * n)


kernel[(1,)](torch.ones(1, device="cuda"), 100000)
