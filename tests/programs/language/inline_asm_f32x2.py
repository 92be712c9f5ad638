"""Inline assembly on pairs of fp32 held in 64-bit registers: mov.b64 and add/sub/mul/fma.f32x2."""
# Triton's own interpreter is no reference here: it has no inline assembly; a real GPU needs sm_100.
import torch
import triton
import triton.language as tl


@triton.jit
def load_pairs(pointer, i):
    left, right = tl.load(pointer + 2 * i), tl.load(pointer + 2 * i + 1)
    return tl.inline_asm_elementwise("mov.b64 $0, {$1, $2};", "=l,r,r", [left, right], tl.int64, True, 1)


@triton.jit
def store_pairs(pointer, i, pairs):
    left, right = tl.inline_asm_elementwise("mov.b64 {$0, $1}, $2;", "=r,=r,l", [pairs],
                                            (tl.float32, tl.float32), True, 1)
    tl.store(pointer + 2 * i, left)
    tl.store(pointer + 2 * i + 1, right)


@triton.jit
def lanewise(OPCODE: tl.constexpr, a, b):
    return tl.inline_asm_elementwise(f"{OPCODE}.f32x2 $0, $1, $2;", "=l,l,l", [a, b], tl.int64, True, 1)


@triton.jit
def pair_math(a_ptr, b_ptr, c_ptr, out, raw, N: tl.constexpr):
    i = tl.arange(0, N // 2)
    a, b, c = load_pairs(a_ptr, i), load_pairs(b_ptr, i), load_pairs(c_ptr, i)
    tl.store(raw + i, a)
    store_pairs(out, i, lanewise("add", a, b))
    store_pairs(out + N, i, lanewise("sub", a, b))
    store_pairs(out + 2 * N, i, lanewise("mul", a, b))
    fused = tl.inline_asm_elementwise("fma.rn.f32x2 $0, $1, $2, $3;", "=l,l,l,l", [a, b, c], tl.int64, True, 1)
    store_pairs(out + 3 * N, i, fused)


torch.manual_seed(0)
a, b = torch.randn(2, 64, device="cuda")
c = -(a * b)
out = torch.empty(4, 64, device="cuda")
raw = torch.empty(32, dtype=torch.int64, device="cuda")
pair_math[(1,)](a, b, c, out, raw, N=64)

assert torch.equal(raw, a.view(torch.int64)), "the first value goes into the low half"
assert torch.equal(out[:3], torch.stack([a + b, a - b, a * b]))
# With a single rounding, fma returns exactly the error made by the rounded product.
assert torch.equal(out[3], (a.double() * b.double() + c.double()).float()) and out[3].any()
print("ok")
