"""Inline PTX on integers and bits, against a model of each instruction in plain Python."""
# Triton's interpreter cannot check this: it has no inline assembly.
import torch
import triton
import triton.language as tl

WORD = 0xFFFFFFFF
EDGES = [0, 1, 5, 31, 32, 40, 0x80, 0x7FFF, 0xA5F0C3, 0x7FFFFFFF, 0x80000000, 0xDEADBEEF, WORD]
ROWS = [(EDGES[i % 13], EDGES[i * 5 // 13 % 13], EDGES[(i * 7 + i // 13) % 13]) for i in range(128)]


def signed(value, bits=32):
    value &= (1 << bits) - 1
    return value - (value >> (bits - 1) << bits)


def clamp(value, low, high):
    return max(low, min(value, high))


def byte(value, index):
    return value >> 8 * index & 0xFF


def permute(a, b, selectors):
    result = 0
    for i in range(4):
        selector = selectors >> 4 * i
        picked = byte(b << 32 | a, selector & 7)
        result |= ((picked >> 7) * 0xFF if selector & 8 else picked) << 8 * i
    return result


def extract(a, position, length, is_signed):
    position, length = position & 0xFF, length & 0xFF
    sign = a >> min(position + length - 1, 31) & 1 if is_signed and length else 0
    bits = [a >> position + i & 1 if i < length and position + i < 32 else sign for i in range(32)]
    return sum(bit << i for i, bit in enumerate(bits))


def insert(field, base, position, length):
    mask = (1 << (length & 0xFF)) - 1 << (position & 0xFF)
    return base & ~mask | field << (position & 0xFF) & mask


def halves(function, a, b):
    low, high = (function(signed(a >> at, 16), signed(b >> at, 16)) & 0xFFFF for at in (0, 16))
    return high << 16 | low


MODELS = {
    "add.sat.s32 $0, $1, $2;": lambda a, b, c: clamp(signed(a) + signed(b), -(2**31), 2**31 - 1),
    "sub.u32 $0, $1, -3;": lambda a, b, c: a + 3,
    "add.cc.u32 t0, $1, $2; addc.u32 $0, $3, 0;": lambda a, b, c: c + (a + b >> 32),
    "sub.cc.u32 t0, $1, $2; subc.u32 $0, $3, 0;": lambda a, b, c: c - (a < b),
    "mul.hi.s32 $0, $1, $2;": lambda a, b, c: signed(a) * signed(b) >> 32,
    "mad.hi.u32 $0, $1, $2, $3;": lambda a, b, c: (a * b >> 32) + c,
    "mad.lo.s32 $0, $1, $2, $3;": lambda a, b, c: a * b + c,
    "mul.wide.s32 w, $1, $2; shr.s64 w, w, 20; cvt.u32.u64 $0, w;": (
        lambda a, b, c: signed(a) * signed(b) >> 20
    ),
    "mul24.hi.s32 $0, $1, $2;": lambda a, b, c: signed(a, 24) * signed(b, 24) >> 16,
    "rem.s32 $0, $1, 7;": lambda a, b, c: signed(a) - int(signed(a) / 7) * 7,
    "div.u32 $0, $1, 010;": lambda a, b, c: a // 8,
    "min.u32 $0, $1, $2;": lambda a, b, c: min(a, b),
    "max.s16x2.relu $0, $1, $2;": lambda a, b, c: halves(lambda x, y: max(x, y, 0), a, b),
    "abs.s32 t0, $1; neg.s32 $0, t0;": lambda a, b, c: -abs(signed(a)),
    "sad.s32 $0, $1, $2, $3;": lambda a, b, c: abs(signed(a) - signed(b)) + c,
    "dp4a.s32.u32 $0, $1, $2, $3;": (
        lambda a, b, c: c + sum(signed(byte(a, i), 8) * byte(b, i) for i in range(4))
    ),
    "dp2a.hi.u32.u32 $0, $1, $2, $3;": (
        lambda a, b, c: c + (a & 0xFFFF) * byte(b, 2) + (a >> 16) * byte(b, 3)
    ),
    "not.b32 t0, $1; cnot.b32 t1, $2; xor.b32 $0, t0, t1;": lambda a, b, c: ~a ^ (b == 0),
    "lop3.b32 $0, $1, $2, $3, (0xF0 & 0xCC) | 0xAA;": lambda a, b, c: a & b | c,
    "lop3.b32 $0, $1, $2, $3, 0xE8;": lambda a, b, c: a & b | a & c | b & c,
    "lop3.b32 $0, $1, $2, $3, 0x69;": lambda a, b, c: ~(a ^ b ^ c),
    "shl.b32 $0, $1, $2;": lambda a, b, c: a << min(b, 32),
    "shr.s32 $0, $1, $2;": lambda a, b, c: signed(a) >> min(b, 32),
    "mov.b32 {h0, h1}, $1; shr.b16 h0, h0, $2; mov.b32 $0, {h1, h0};": (
        lambda a, b, c: (a & 0xFFFF) >> min(b, 16) << 16 | a >> 16
    ),
    "shf.l.wrap.b32 $0, $1, $2, $3;": lambda a, b, c: (b << 32 | a) << (c & 31) >> 32,
    "shf.r.clamp.b32 $0, $1, $2, $3;": lambda a, b, c: (b << 32 | a) >> min(c, 32),
    "prmt.b32 $0, $1, $2, $3;": permute,
    "prmt.b32.f4e $0, $1, $2, $3;": lambda a, b, c: (b << 32 | a) >> 8 * (c & 3),
    "prmt.b32.rc8 $0, $1, $2, $3;": lambda a, b, c: byte(a, c & 3) * 0x01010101,
    "bfe.u32 $0, $1, $2, $3;": lambda a, b, c: extract(a, b, c, False),
    "bfe.s32 $0, $1, $2, $3;": lambda a, b, c: extract(a, b, c, True),
    "bfi.b32 $0, $1, $2, $3, 12;": lambda a, b, c: insert(a, b, c, 12),
    "szext.clamp.s32 $0, $1, $2;": lambda a, b, c: signed(a, min(b, 32)) if b else 0,
    "bmsk.wrap.b32 $0, $1, $2;": lambda a, b, c: insert(WORD, 0, a & 31, b & 31),
    "clz.b32 $0, $1;": lambda a, b, c: 32 - a.bit_length(),
    "mov.b64 w, {$1, $2}; popc.b64 $0, w;": lambda a, b, c: (b << 32 | a).bit_count(),
    "brev.b32 $0, $1;": lambda a, b, c: int(f"{a:032b}"[::-1], 2),
    "bfind.s32 $0, $1;": lambda a, b, c: max(signed(a), ~signed(a)).bit_length() - 1,
    "cvt.sat.s8.s32 $0, $1;": lambda a, b, c: clamp(signed(a), -128, 127),
    "cvt.sat.u32.s32 $0, $1;": lambda a, b, c: max(signed(a), 0),
    "cvt.s32.s8 $0, $1;": lambda a, b, c: signed(a, 8),
    "setp.lo.u32 p, $1, $2; @p mov.b32 $0, $3; @!p mov.b32 $0, 7;": (
        lambda a, b, c: c if a < b else 7
    ),
    "setp.ne.b32 p, $3, 0; setp.ge.and.s32 p|q, $1, $2, !p; selp.b32 $0, 1, 2, q;": (
        lambda a, b, c: 1 if signed(a) < signed(b) and c == 0 else 2
    ),
    "set.gt.u32.s32 $0, $1, $2;": lambda a, b, c: -(signed(a) > signed(b)),
    "slct.u32.s32 $0, $1, $2, $3;": lambda a, b, c: a if signed(c) >= 0 else b,
    "mov.b32 t0, $1; { .reg .b32 t0; /* hides the outer one */ mov.b32 t0, 0; } mov.b32 $0, t0;": (
        lambda a, b, c: a
    ),
    "mov.b64 w, {$1, $2}; membar.gl; mov.b64 {_, $0}, w;": lambda a, b, c: b,
}


@triton.jit
def apply(rows, out, TEXT: tl.constexpr):
    i = tl.arange(0, 128)
    a, b, c = tl.load(rows + 3 * i), tl.load(rows + 3 * i + 1), tl.load(rows + 3 * i + 2)
    tl.store(out + i, tl.inline_asm_elementwise(TEXT, "=r,r,r,r", [a, b, c], tl.int32, True, 1))


rows = torch.tensor([[signed(value) for value in row] for row in ROWS], device="cuda").int()
out = torch.empty(128, dtype=torch.int32, device="cuda")
for text, model in MODELS.items():
    registers = ".reg .pred p, q; .reg .b16 h<2>; .reg .b32 t<2>; .reg .b64 w;"
    apply[(1,)](rows, out, f"{{ {registers} {text} }}")
    for row, result in zip(ROWS, out.tolist()):
        assert result == signed(model(*row)), (text, [hex(value) for value in row], hex(result))
print("ok")
