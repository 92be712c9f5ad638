# error: line 10: zerodivisionerror, in kernel
"""A constexpr function fails while the kernel compiles."""
import torch
import triton
import triton.language as tl


@triton.constexpr_function
def share(parts):
    return 64 // parts


@triton.jit
def kernel(data, n):
    tl.store(data, share(0))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
