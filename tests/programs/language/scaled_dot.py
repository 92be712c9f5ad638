"""dot_scaled with fp4, fp8 and bf16 inputs, both kinds of scale, and packing along M."""
# Triton's interpreter cannot check this: it has no dot_scaled.
import torch
import triton
import triton.language as tl

E2M1 = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6, -0.0, -0.5, -1, -1.5, -2, -3, -4, -6], device="cuda")


@triton.jit
def read(pointer, SHAPE: tl.constexpr):
    return tl.load(pointer + tl.arange(0, SHAPE[0])[:, None] * SHAPE[1] + tl.arange(0, SHAPE[1]))


@triton.jit
def product(a, a_scale, b, b_scale, out, A: tl.constexpr, B: tl.constexpr, A_SHAPE: tl.constexpr,
            GROUPS: tl.constexpr, K_PACK: tl.constexpr):
    right_scale = None if b_scale is None else read(b_scale, (8, GROUPS))
    c = tl.dot_scaled(read(a, A_SHAPE), read(a_scale, (16, GROUPS)), A, read(b, (64, 8)), right_scale, B,
                      acc=tl.full((16, 8), 1.0, tl.float32), lhs_k_pack=K_PACK)
    tl.store(out + tl.arange(0, 16)[:, None] * 8 + tl.arange(0, 8), c)


def run(a, a_scale, a_format, b, b_scale, b_format, k_pack=True):
    out = torch.empty(16, 8, device="cuda")
    product[(1,)](a, a_scale, b, b_scale, out, a_format, b_format, tuple(a.shape), a_scale.shape[1], k_pack)
    return out - 1


def spread(scales):
    return scales.repeat_interleave(64 // scales.shape[1], dim=1)


torch.manual_seed(0)
codes = torch.randint(0, 16, (16, 64), device="cuda")
along_k = (codes[:, 0::2] | codes[:, 1::2] << 4).to(torch.uint8)
along_m = (codes[0::2] | codes[1::2] << 4).to(torch.uint8)
b = torch.randint(-4, 5, (64, 8), device="cuda").float()
a_exponents = torch.randint(125, 130, (16, 2), dtype=torch.uint8, device="cuda")
b_exponents = torch.randint(125, 130, (8, 2), dtype=torch.uint8, device="cuda")
a = E2M1[codes] * spread(2.0 ** (a_exponents.float() - 127))
scaled_b = b * spread(2.0 ** (b_exponents.float() - 127)).t()

assert torch.equal(run(along_k, a_exponents, "e2m1", b.bfloat16(), None, "bf16"), a @ b)
assert torch.equal(run(along_m, a_exponents, "e2m1", b.half(), None, "fp16", k_pack=False), a @ b)
b_bits = b.to(torch.float8_e5m2).view(torch.uint8)
assert torch.equal(run(along_k, a_exponents, "e2m1", b_bits, b_exponents, "e5m2"), a @ scaled_b)

factors = torch.randint(1, 8, (16, 4), device="cuda") / 4
got = run(along_k, factors.to(torch.float8_e4m3fn), "e2m1", b.to(torch.float8_e4m3fn), None, "e4m3")
assert torch.equal(got, (E2M1[codes] * spread(factors)) @ b)

a_exponents[3, 1] = 255
got = run(along_k, a_exponents, "e2m1", b.bfloat16(), None, "bf16")
assert got[3].isnan().all() and got.isnan().sum().item() == 8
print("ok")
