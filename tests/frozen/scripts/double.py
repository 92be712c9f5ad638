import torch
import triton
import triton.language as tl


@triton.jit
def twice(v):
    return v * 2


@triton.jit
def double(x, out, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tile = tl.load(x + i, mask=i < n, other=0.0)
    tl.store(out + i, twice(tile), mask=i < n)


x = torch.arange(6.0, device="cuda").reshape(2, 3)
out = torch.zeros_like(x)
double[lambda meta: (triton.cdiv(6, meta["BLOCK"]),)](x, out, 6, BLOCK=4)
print(out.sum().item())
