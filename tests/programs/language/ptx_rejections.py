"""Faulty or unsupported inline PTX is named, with its statement, and never passed over."""
# Triton's interpreter cannot check this: the messages are Kernelpad's.
import torch
import triton
import triton.language as tl

FAULTS = [
    ("shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r", "`shfl.sync.bfly.b32`"),
    ("ld.global.b32 $0, [$1];", "=r,r", "`ld.global.b32`"),
    ("bar.red.popc.u32 $0, 0, $1;", "=r,r", "`bar.red.popc.u32`"),
    ("again: mov.b32 $0, $1;", "=r,r", "label"),
    ("mov.u32 $0, %laneid;", "=r,r", "special register `%laneid`"),
    ("mov.u32 %0, %1;", "=r,r", "`%1` is no register"),
    ("add.sat.u32 $0, $1, $1;", "=r,r", "modifier `.sat`"),
    ("cvt.rs.f16x2.f32 $0, $1, $1, $1;", "=r,r", "modifier `.rs`"),
    ("mul.s32 $0, $1, $1;", "=r,r", ".lo, .hi, .wide"),
    ("add $0, $1, $1;", "=r,r", "lacks a type"),
    ("popc.f32 $0, $1;", "=r,r", "wrong type"),
    ("add.s32 $0, $1;", "=r,r", "more than 2 operands"),
    ("neg.s32 $0, $1, $1;", "=r,r", "takes 2 operands"),
    ("add.s64 $0, $1, $1;", "=r,r", "64-bit register"),
    ("mov.b32 $0, $2;", "=r,r", "no operand `$2`"),
    ("cvt.u32.u32 $0, !$1;", "=r,r", "no predicate where it has `!$1`"),
    (".reg .pred p; add.s32 $0, $1, !p;", "=r,r", "no predicate where it has `!p`"),
    (".reg .pred p; mov.b32 $0, {!p, !p};", "=r,r", "no predicate where it has `!p`"),
    ("mov.b32 3, $1;", "=r,r", "must be a register"),
    ("mov.b32 $0, {$1, $1, $1};", "=r,r", "3 registers"),
    ("{ .reg .b32 t; } mov.b32 $0, t;", "=r,r", "`t` is not declared"),
    (".reg .b32 t, t;", "=r,r", "twice"),
    (".reg .b32 t<99999999>;", "=r,r", "20000 registers"),
    ("mov.b32 $0, $1", "=r,r", "expected `;`"),
    ("{ mov.b32 $0, $1;", "=r,r", "expected `}`"),
    ("mov.b32 $0, 0f3F80;", "=r,r", "8 hexadecimal digits"),
    ("mov.b32 $0, " + "(" * 500 + "1;", "=r,r", "simpler"),
    ("mov.b32 $0, $1;", "=r,r,r", "2 registers for the inputs"),
    ("mov.b32 $0, $1;", "=r,h", "too few"),
    ("mov.b32 $0, $1;", "=r,x", "constraint `x`"),
    ("mov.b32 $0, $1;", "r,=r", "must come before"),
]


@triton.jit
def apply(data, TEXT: tl.constexpr, CONSTRAINTS: tl.constexpr):
    at = data + tl.arange(0, 4)
    tl.store(at, tl.inline_asm_elementwise(TEXT, CONSTRAINTS, [tl.load(at)], tl.int32, True, 1))


data = torch.zeros(4, dtype=torch.int32, device="cuda")
for text, constraints, words in FAULTS:
    try:
        apply[(1,)](data, text, constraints)
    except (triton.CompilationError, NotImplementedError) as error:
        assert words in str(error), (text, str(error))
    else:
        raise AssertionError(f"accepted: {text}")
print("ok")
