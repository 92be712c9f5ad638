"""Inline PTX on floats: modifiers, directed rounding, pairs, and each family of `cvt`."""
# Triton's interpreter cannot check this: it has no inline assembly; the 4- and 6-bit formats need sm_100a.
import struct
from math import inf, nan

import torch
import triton
import triton.language as tl

TINY = 2.0**-140
ULP = 2.0**-23

# Each case has its text, then rows of operands and result. An int stands for raw bits.
CASES = [
    ("add.rz.f32 $0, $1, $2;", (1.0, 0.9 * ULP, 1.0), (-1.0, -0.9 * ULP, -1.0)),
    ("add.rp.f32 $0, $1, $2;", (1.0, TINY, 1 + ULP)),
    ("fma.rm.f32 $0, $1, $2, 0fBF800000;", (1.0, 1.0, -0.0), (TINY, -1.0, -1 - ULP)),
    ("mul.ftz.f32 $0, $1, $2;", (TINY, 2.0**100, 0.0), (-(2.0**-70), 2.0**-70, -0.0)),
    ("sub.sat.f32 $0, $1, 0.25;", (0.5, 0.25), (9.0, 1.0), (-1.0, 0.0), (nan, 0.0)),
    ("div.full.f32 $0, $1, $2;", (3.0, 4.0, 0.75)),
    ("rcp.approx.ftz.f32 $0, $1;", (8.0, 0.125), (TINY, inf)),
    ("sqrt.rz.f32 $0, $1;", (4 - 2 * ULP, 2 - ULP)),
    ("ex2.approx.f32 t0, $1; lg2.approx.f32 $0, t0;", (5.0, 5.0), (-inf, -inf)),
    ("min.f32 $0, $1, $2;", (nan, 2.0, 2.0), (0.0, -0.0, -0.0), (-0.0, 0.0, -0.0)),
    ("max.NaN.f32 t0, $1, $2; testp.notanumber.f32 p, t0; selp.f32 $0, 1.0, t0, p;",
     (nan, 2.0, 1.0), (-0.0, 0.0, 0.0)),
    ("max.xorsign.abs.f32 $0, $1, $2;", (-3.0, 2.0, -3.0), (-3.0, -4.0, 4.0)),
    ("copysign.f32 $0, $1, $2;", (-1.0, 5.0, -5.0)),
    ("set.ne.f32.f32 $0, $1, $2;", (nan, 1.0, 0.0), (2.0, 1.0, 1.0)),
    ("set.ltu.u32.f32 $0, $1, $2;", (nan, 1.0, 0xFFFFFFFF), (2.0, 1.0, 0)),
    ("fma.rn.relu.f16x2 $0, $1, $2, $1;", (0x3C00C000, 0x40004000, 0x42000000)),
    ("neg.bf16x2 t0, $1; max.bf16x2 $0, t0, $2;", (0x3F80BF80, 0x00000000, 0x00003F80)),
    ("set.gt.f16x2.f16x2 $0, $1, $2;", (0x40003C00, 0x3C004000, 0x3C000000)),
    ("setp.eq.f16x2 p|q, $1, $2; selp.b32 t0, 1, 0, p; selp.b32 $0, 2, t0, q;",
     (0x3C000000, 0x40008000, 1), (0x3C003C00, 0x3C000000, 2)),
    ("cvt.rmi.s32.f32 $0, $1;", (-0.5, 0xFFFFFFFF), (1e20, 0x7FFFFFFF), (nan, 0)),
    ("cvt.rni.sat.u8.f32 $0, $1;", (2.5, 2), (300.0, 255), (-4.0, 0)),
    ("cvt.rpi.f32.f32 $0, $1;", (-0.5, -0.0), (1.25, 2.0)),
    ("cvt.rz.f32.u32 $0, $1;", (0xFFFFFFFF, 2.0**32 - 256)),
    ("cvt.f64.f32 w, $1; mul.f64 w, w, w; cvt.rp.f32.f64 $0, w;", (1 + ULP, 1 + 3 * ULP)),
    ("cvt.rm.f16.f32 h, $1; cvt.f32.f16 $0, h;", (-1 - ULP, -1 - 2.0**-10), (1e6, 65504.0)),
    ("cvt.rn.f16x2.f32 $0, $1, $2;", (1.0, -2.0, 0x3C00C000), (1e6, 0.0, 0x7C000000)),
    ("cvt.rn.satfinite.f16x2.f32 $0, $1, $2;", (1e6, -inf, 0x7BFFFBFF)),
    ("cvt.rz.relu.bf16x2.f32 $0, $1, $2;", (2 - ULP, -1.0, 0x3FFF0000)),
    ("cvt.rna.tf32.f32 $0, $1;", (1 + 2.0**-11, 1 + 2.0**-10), (-inf, -inf)),
    ("cvt.rn.tf32.f32 $0, $1;", (1 + 2.0**-11, 1.0)),
    ("cvt.rn.satfinite.e4m3x2.f32 h, $1, $2; cvt.u32.u16 $0, h;", (1e6, -1.0, 0x7EB8)),
    ("cvt.rn.satfinite.e5m2x2.f16x2 h, $1; cvt.rn.f16x2.e5m2x2 $0, h;", (0x7C003C80, 0x7B003C00)),
    ("cvt.rn.satfinite.e2m1x2.f32 b, $1, $2; mov.b32 $0, {b, b, b, b};",
     (0.25, 0.75, 0x02020202), (-5.0, 100.0, 0xE7E7E7E7), (nan, -1.75, 0x7C7C7C7C)),
    ("mov.b32 {b, _, _, _}, $1; cvt.rn.f16x2.e2m1x2 $0, b;", (0x1F, 0x3800C600)),
    ("cvt.rn.satfinite.e2m3x2.f32 h, $1, $2; cvt.rn.f16x2.e2m3x2 $0, h;", (9.0, -0.13, 0x4780B000)),
    ("cvt.rn.satfinite.e3m2x2.f32 h, $1, $2; cvt.u32.u16 $0, h;", (28.0, -1.0, 0x1F2C)),
    ("cvt.rp.satfinite.ue8m0x2.f32 h, $1, $2; cvt.rn.bf16x2.ue8m0x2 $0, h;",
     (3.0, 0.0, 0x40800040), (inf, 1.0, 0x7F003F80)),
]


@triton.jit
def apply(data, TEXT: tl.constexpr):
    at = data + 3 * tl.arange(0, 4)
    a, b = tl.load(at), tl.load(at + 1)
    tl.store(at + 2, tl.inline_asm_elementwise(TEXT, "=r,r,r", [a, b], tl.int32, True, 1))


def word(value):
    return struct.unpack("i", struct.pack("f" if isinstance(value, float) else "I", value))[0]


for text, *rows in CASES:
    data = torch.zeros(4, 3, dtype=torch.int32, device="cuda")
    data[: len(rows), :2] = torch.tensor([[word(row[0]), word(row[-2])] for row in rows])
    registers = ".reg .pred p, q; .reg .b8 b; .reg .b16 h; .reg .b32 t0; .reg .f64 w;"
    apply[(1,)](data, f"{{ {registers} {text} }}")
    for row, result in zip(rows, data[:, 2].tolist()):
        assert result == word(row[-1]), (text, row, hex(result & 0xFFFFFFFF))
print("ok")
