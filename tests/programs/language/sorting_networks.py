"""sort, bitonic_merge, topk and flip for each size and several types, with repeated values."""
import torch
import triton
import triton.language as tl


@triton.jit
def order(src, out, N: tl.constexpr):
    at = tl.arange(0, 2)[:, None] * N + tl.arange(0, N)[None, :]
    x = tl.load(src + at)
    rising = tl.sort(x)
    tl.store(out + at, rising)
    tl.store(out + 2 * N + at, tl.bitonic_merge(rising, descending=True))
    tl.store(out + 4 * N + at, tl.flip(x, 1))
    tl.store(out + 6 * N + tl.arange(0, 2)[:, None] * N + tl.arange(0, 2)[None, :], tl.topk(x, 2))


torch.manual_seed(0)
for size, dtype in ((2, torch.int64), (8, torch.uint8), (32, torch.float16), (128, torch.float32)):
    x = torch.randint(0, 20, (2, size), device="cuda").to(dtype)
    out = x.new_zeros((4, 2, size))
    order[(1,)](x, out, size)
    rising = x.sort(dim=1).values
    assert torch.equal(out[0], rising) and torch.equal(out[1], rising.flip(1))
    assert torch.equal(out[2], x.flip(1)) and torch.equal(out[3, :, :2], rising.flip(1)[:, :2])
print("ok")
