# What C and LLVM leave undefined has one result here, in the interpreter and on a GPU.
import math

import torch
import triton
import triton.language as tl


@triton.jit
def integer_ops(a_ptr, b_ptr, out_ptr, N: tl.constexpr):
    i = tl.arange(0, N)
    a, b = tl.load(a_ptr + i), tl.load(b_ptr + i)
    tl.store(out_ptr + i, a // b)
    tl.store(out_ptr + N + i, a % b)
    tl.store(out_ptr + 2 * N + i, a << b)
    tl.store(out_ptr + 3 * N + i, a >> b)


@triton.jit
def cast(x_ptr, out_ptr, N: tl.constexpr, ROUNDING: tl.constexpr = None):
    i = tl.arange(0, N)
    x = tl.load(x_ptr + i)
    tl.store(out_ptr + i, x.to(out_ptr.dtype.element_ty, fp_downcast_rounding=ROUNDING))


def converted(x, dtype, rounding=None):
    out = torch.empty(len(x), dtype=dtype, device="cuda")
    cast[(1,)](x, out, len(x), rounding)
    return out


def model(a, b, info):
    quotient = -1 if b == 0 else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    count = min(b % 2**info.bits, info.bits)
    results = [quotient, a - quotient * b, a << count, a >> count]
    return [(result - info.min) % 2**info.bits + info.min for result in results]


INTEGERS = [torch.int8, torch.uint8, torch.int16, torch.int32, torch.int64]

for dtype in INTEGERS:
    info = torch.iinfo(dtype)
    edges = [info.min, -1 if info.min else 2, 0, 1, 5, info.bits - 1, info.bits, info.max]
    pairs = [(a, b) for a in edges for b in edges]
    a, b = (torch.tensor(side, dtype=dtype, device="cuda") for side in zip(*pairs))
    out = torch.empty(4, len(pairs), dtype=dtype, device="cuda")
    integer_ops[(1,)](a, b, out, len(pairs))
    assert out.T.tolist() == [model(*pair, info) for pair in pairs], dtype

for source in [torch.bfloat16, torch.float32, torch.float64]:
    values = [math.nan, math.inf, -math.inf, 2.0**70, -(2.0**40), 300.0, -1.5, -0.5]
    x = torch.tensor(values, dtype=source, device="cuda")
    for dtype in INTEGERS:
        info = torch.iinfo(dtype)
        expected = [0] + [int(max(info.min, min(value, info.max))) for value in values[1:]]
        assert converted(x, dtype).tolist() == expected, (source, dtype)

for dtype in [torch.float8_e5m2, torch.float8_e4m3fn]:
    codes = torch.arange(256, dtype=torch.uint8, device="cuda")
    exact = codes.view(dtype).float()
    torch.testing.assert_close(
        converted(codes.view(dtype), torch.float32), exact, rtol=0, atol=0, equal_nan=True
    )
    # Halfway between neighbours, the even code wins. Beyond the largest value, that value does.
    last = int(exact[:128].isfinite().sum()) - 1
    below = codes[:128].clamp(max=last).long()
    middles = (exact[below] + exact[(below + 1).clamp(max=last)]) / 2
    middles[last:] = torch.tensor([1e30, math.inf, 1e5, 1e6, 1e7])[: 128 - last]
    nearest = (below + below % 2).clamp(max=last)
    for sign, sign_bit in [(1, 0), (-1, 128)]:
        for rounding, expected in [("rtne", nearest), ("rtz", below)]:
            got = converted(sign * middles, dtype, rounding).view(torch.uint8)
            assert got.tolist() == (expected + sign_bit).tolist(), (dtype, rounding)


@triton.jit
def addresses(table_ptr, out_ptr, steps):
    which = tl.arange(0, 4)
    pointers = tl.load(table_ptr + which).to(tl.pointer_type(tl.int32))
    tl.store(out_ptr + which, tl.load(pointers, mask=which < 3, other=-1))
    for _ in range(steps):
        pointers += tl.where(which < 3, 1 - 2 * (which % 2), 0)
    tl.store(out_ptr + 4 + which, pointers.to(tl.int64))


# Pointers come from a table, stray to either side of their tensors, and go back as integers.
tensors = [torch.full((4,), 10 + k, dtype=torch.int32, device="cuda") for k in range(3)]
table = [tensor.data_ptr() for tensor in tensors] + [0]
out = torch.empty(8, dtype=torch.int64, device="cuda")
addresses[(1,)](torch.tensor(table, device="cuda"), out, 6)
assert out.tolist() == [10, 11, 12, -1, table[0] + 24, table[1] - 24, table[2] + 24, 0], out


@triton.jit
def walk_away(x_ptr, out_ptr, steps):
    pointers = x_ptr + tl.arange(0, 2)
    for _ in range(steps):
        pointers += 1 << 20
    tl.store(out_ptr + tl.arange(0, 2), pointers.to(tl.int64))


# One that comes from a parameter keeps its tensor, however many others it passes.
walk_away[(1,)](tensors[0], out, 1 << 9)
assert out[:2].tolist() == [table[0] + 2**31, table[0] + 2**31 + 4], out
print("ok")
