import torch
import triton
import triton.language as tl


@triton.jit
def first_four(x):
    return len("é😀") - 2 + tl.load(x + tl.arange(0, 4))


@triton.jit
def total(x, out):
    tl.store(out, tl.sum(first_four(x)))


out = torch.zeros(1, device="cuda")
total[(1,)](torch.ones(3, device="cuda"), out)
print(out.item())
