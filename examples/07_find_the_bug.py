# error: line 16: load, bounds
"""Find the bug.

This kernel reads past the end of its input. A GPU would add whatever lies there to the sum and
say nothing. Run it, read the error, then fix the load so that the script prints "ok".
"""

import torch
import triton
import triton.language as tl


@triton.jit
def sum_kernel(x_ptr, total_ptr, n, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + offsets)
    tl.atomic_add(total_ptr, tl.sum(x, axis=0))


def total_of(x):
    total = torch.zeros(1, device=x.device)
    n = x.numel()
    sum_kernel[(triton.cdiv(n, 256),)](x, total, n, BLOCK=256)
    return total.item()


total = total_of(torch.ones(1000, device="cuda"))
print("total:", total)
assert total == 1000
print("ok")
