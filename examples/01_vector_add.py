"""Vector addition.

The smallest useful kernel. A launch starts a grid of programs, and each
one handles a block of elements at once.

Topics: Basics
"""

import torch
import triton
import triton.language as tl


@triton.jit
def add_kernel(x_ptr, y_ptr, out_ptr, n, BLOCK: tl.constexpr):
    # Program 0 takes the first BLOCK elements, program 1 the next, and so on.
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    # The last block reaches past the end, so the mask turns those lanes off.
    mask = offsets < n
    x = tl.load(x_ptr + offsets, mask=mask)
    y = tl.load(y_ptr + offsets, mask=mask)
    tl.store(out_ptr + offsets, x + y, mask=mask)


def add(x, y):
    out = torch.empty_like(x)
    n = out.numel()
    grid = (triton.cdiv(n, 1024),)
    add_kernel[grid](x, y, out, n, BLOCK=1024)
    return out


torch.manual_seed(0)
x = torch.rand(10000, device="cuda")
y = torch.rand(10000, device="cuda")
out = add(x, y)

print(out)
torch.testing.assert_close(out, x + y)
print("ok")
