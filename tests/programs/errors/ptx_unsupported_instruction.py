# error: line 11: shfl.sync.down.b32, support, in the ptx statement
"""Inline assembly reads another thread's register."""
import torch
import triton
import triton.language as tl


@triton.jit
def neighbours(data):
    x = tl.load(data + tl.arange(0, 32))
    y = tl.inline_asm_elementwise("shfl.sync.down.b32 $0, $1, 1, 31, -1;", "=r,r", [x], tl.int32, True, 1)
    tl.store(data + tl.arange(0, 32), y)


neighbours[(1,)](torch.zeros(32, dtype=torch.int32, device="cuda"))
