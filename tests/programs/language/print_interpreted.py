"""Under TRITON_INTERPRET, `print` takes what Python's does."""

import os

os.environ["TRITON_INTERPRET"] = "1"

import triton
import triton.language as tl


@triton.jit
def show(N: tl.constexpr):
    pid, x = tl.program_id(0), tl.arange(0, N)
    print(x)
    print(f"pid = {pid} | x of {N} = {x}, done")
    print("shape", x.shape, x.dtype)


show[(1,)](2)
print("ok")
