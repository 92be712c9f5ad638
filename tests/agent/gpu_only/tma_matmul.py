"""Products of descriptors' blocks, which TMA feeds from sm_90 on. Every result is exact."""

import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

HAS_TMA = torch.cuda.get_device_capability()[0] >= 9
LOAD = "global.mbarrier::complete_tx"
STORE = "global.shared::cta.bulk_group"


def numbers(*shape, dtype):
    """In a wider tensor, so that any size has aligned rows, and a stray read finds numbers."""
    wide = torch.randint(-2, 3, (*shape[:-1], triton.cdiv(shape[-1], 16) * 16 + 16), device="cuda")
    return wide.float().to(dtype)[..., : shape[-1]]


def check(kernel, out, expected):
    assert torch.equal(out.float(), expected), kernel.name
    assert (LOAD in kernel.asm["ptx"]) == (STORE in kernel.asm["ptx"]) == HAS_TMA, kernel.name


@triton.jit
def matmul(a, b, out, K, FLIPS: tl.constexpr):
    top, left = tl.program_id(0) * out.block_shape[0], tl.program_id(1) * out.block_shape[1]
    total = tl.zeros(out.block_shape, tl.int32 if a.dtype == tl.int8 else tl.float32)
    for k in range(0, K, a.block_shape[1]):
        right = b.load([left, k]).T if FLIPS else b.load([k, left])
        total = tl.dot(a.load([top, k]), right, total, out_dtype=total.dtype)
    out.store([top, left], total.to(out.dtype))


half, brain, single, byte = torch.float16, torch.bfloat16, torch.float32, torch.int8
for dtype, result, (bm, bn, bk), depth, flips, warps, stages in [
    *((half, half, (64, 32, 32), 200, False, 4, stages) for stages in (1, 2, 3, 4)),
    (half, single, (128, 128, 128), 130, True, 8, 2),
    (brain, brain, (64, 16, 16), 9, False, 4, 4),
    (single, single, (64, 32, 64), 70, True, 4, 3),
    (single, single, (64, 32, 16), 70, False, 4, 3),
    (byte, torch.int32, (64, 32, 32), 100, True, 4, 3),
    (torch.float8_e4m3fn, half, (32, 32, 64), 200, True, 2, 2),
    (half, half, (16, 32, 16), 70, False, 1, 3),
]:
    m, n = bm + 7, bn + 3
    a, out = numbers(m, depth, dtype=dtype), numbers(m, n, dtype=result)
    b = numbers(*((n, depth) if flips else (depth, n)), dtype=dtype)
    blocks = [bm, bk], [bn, bk] if flips else [bk, bn], [bm, bn]
    descriptors = map(TensorDescriptor.from_tensor, (a, b, out), blocks)
    kernel = matmul[(2, 2)](*descriptors, depth, flips, num_warps=warps, num_stages=stages)
    check(kernel, out, a.float() @ (b.T if flips else b).float())


@triton.jit
def persistent(A, B, Out, M, N, K, a_row, b_row, out_row, T: tl.constexpr):
    a = tl.make_tensor_descriptor(A, [M, K], [a_row, 1], [T, 32])
    b = tl.make_tensor_descriptor(B, [K, N], [b_row, 1], [32, T])
    out = tl.make_tensor_descriptor(Out, [M, N], [out_row, 1], [T, T // 2])
    across = tl.cdiv(N, T)
    for tile in range(tl.program_id(0), tl.cdiv(M, T) * across, tl.num_programs(0)):
        top, left = tile // across * T, tile % across * T
        total = tl.zeros((T, T), tl.float32)
        for k in range(0, K, 32):
            total = tl.dot(a.load([top, k]), b.load([k, left]), total)
        first, second = total.to(tl.float16).reshape(T, 2, T // 2).permute(0, 2, 1).split()
        out.store([top, left], first)
        out.store([top, left + T // 2], second)


triton.set_allocator(lambda size, *_: torch.empty(size, dtype=byte, device="cuda"))
for depth, stages in [(100, 1), (100, 3), (20, 3), (0, 3)]:
    a, b = numbers(130, 100, dtype=half), numbers(100, 70, dtype=half)
    out = numbers(130, 70, dtype=half)
    rows = a.stride(0), b.stride(0), out.stride(0)
    kernel = persistent[(2,)](a, b, out, 130, 70, depth, *rows, T=64, num_stages=stages)
    check(kernel, out, a[:, :depth].float() @ b[:depth].float())


@triton.jit
def chained(q, k, v_at, out, length, T: tl.constexpr):
    """As attention: one block stays for the whole loop, and `cp.async` shares the ring."""
    head = tl.program_id(0)
    query = q.load([head, 0, 0]).reshape(T, 32)
    v_at += tl.arange(0, 32)[:, None] * 32 + tl.arange(0, 32)[None, :]
    total = tl.zeros((T, 32), tl.float32)
    for first in range(0, length, 32):
        score = tl.dot(query, k.load([head, first, 0]).reshape(32, 32).T)
        total = tl.dot(score.to(tl.float16), tl.load(v_at + first * 32), total)
    out.store([head, 0, 0], total[None])


for stages in (1, 3):
    q, k = numbers(2, 60, 32, dtype=half), numbers(2, 150, 32, dtype=half)
    v, out = numbers(160, 32, dtype=half).contiguous(), numbers(2, 60, 32, dtype=single)
    blocks = [1, 64, 32], [1, 32, 32], [1, 64, 32]
    q_in, k_in, into = map(TensorDescriptor.from_tensor, (q, k, out), blocks)
    kernel = chained[(2,)](q_in, k_in, v, into, 150, T=64, num_stages=stages)
    check(kernel, out, q.float() @ k.float().transpose(1, 2) @ v[:150].float())
print("ok")
