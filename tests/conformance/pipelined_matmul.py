"""Aligned matmuls, for which Triton pipelines 16-byte `cp.async` copies into swizzled tiles."""

import torch
import triton
import triton.language as tl


@triton.jit
def matmul(a, b, c, N, K, TILE: tl.constexpr, STEP: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    total = tl.zeros((TILE, TILE), c.dtype.element_ty)
    for start in range(0, K, STEP):
        k = start + tl.arange(0, STEP)
        left = tl.load(a + rows * K + k[None, :], mask=k[None, :] < K, other=0)
        right = tl.load(b + k[:, None] * N + columns, mask=k[:, None] < K, other=0)
        total = tl.dot(left, right, total, out_dtype=c.dtype.element_ty)
    tl.store(c + rows * N + columns, total)


M, N, K, TILE = 128, 192, 208, 64
for dtype, warps, stages in (
    (torch.float16, 4, 3),
    (torch.bfloat16, 8, 4),
    (torch.float32, 2, 2),
    (torch.int8, 4, 3),
):
    # Small integers, so that every sum is exact.
    a, b = (torch.randint(-8, 9, shape, device="cuda") for shape in ((M, K), (K, N)))
    c = torch.empty(
        M, N, dtype=torch.int32 if dtype == torch.int8 else torch.float32, device="cuda"
    )
    grid = (M // TILE, N // TILE)
    matmul[grid](a.to(dtype), b.to(dtype), c, N, K, TILE, 32, num_warps=warps, num_stages=stages)
    assert torch.equal(c.double(), a.double() @ b.double()), dtype
print("ok")
