"""A loop over `tl.dot` gives the bits of `torch.matmul`, however it cuts K."""

import torch
import triton
import triton.language as tl


@triton.jit
def product(a, b, out, K: tl.constexpr, BLOCK_K: tl.constexpr, ADDS: tl.constexpr):
    rows, columns, depths = tl.arange(0, 64)[:, None], tl.arange(0, 64), tl.arange(0, BLOCK_K)
    total = tl.zeros((64, 64), tl.float32)
    for k in range(0, K, BLOCK_K):
        left = tl.load(a + rows * K + k + depths)
        right = tl.load(b + (k + depths[:, None]) * 64 + columns)
        if ADDS:
            total += tl.dot(left, right)
        else:
            total = tl.dot(left, right, total)
    tl.store(out + rows * 64 + columns, total)


torch.manual_seed(0)
a = torch.randn(64, 1024, dtype=torch.float16, device="cuda")
b = torch.randn(1024, 64, dtype=torch.float16, device="cuda")
out = a.new_empty(64, 64)
for block, adds in [(16, False), (64, True), (512, False)]:
    product[(1,)](a, b, out, 1024, block, adds)
    assert torch.equal(out, a @ b), block

# One by one, these terms would lose 1% of their sum.
tenths = torch.full((2, 1 << 20), 0.1)
torch.testing.assert_close(tenths @ torch.ones(1 << 20, 2), torch.full((2, 2), 104857.6), rtol=1e-4, atol=0)
print("ok")
