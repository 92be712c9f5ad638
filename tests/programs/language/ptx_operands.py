"""How tiles reach the registers of inline PTX: packing, scalars, pointers, predicates and ties."""
# Triton's interpreter cannot check this: it has no inline assembly.
import torch
import triton
import triton.language as tl


@triton.jit
def larger(a, b):
    return tl.inline_asm_elementwise("max.f32 $0, $1, $2;", "=f,f,f", [a, b], tl.float32, True, 1)


@triton.jit
def kernel(raw, x_ptr, out):
    i = tl.arange(0, 512)
    x = tl.load(x_ptr + i)

    # Four bytes arrive in one register, and leave in four.
    widened = tl.inline_asm_elementwise(
        """{
            .reg .b8 part<4>;
            mov.b32 {part0, part1, part2, part3}, $4;
            cvt.rn.f32.u8 $0, part0; cvt.rn.f32.u8 $1, part1;
            cvt.rn.f32.u8 $2, part2; cvt.rn.f32.u8 $3, part3;
        }""",
        "=f,=f,=f,=f,r", [tl.load(raw + i)], tl.float32, True, 4)
    tl.store(out + i, widened)

    halves = tl.inline_asm_elementwise("cvt.rn.f16x2.f32 $0, $2, $1;", "=r,f,f", [x], tl.float16, True, 2)
    tl.store(out + 512 + i, tl.inline_asm_elementwise("neg.f16 $0, $1;", "=h,h", [halves], tl.float16, True, 1))

    moved = tl.inline_asm_elementwise("add.s64 $0, $1, 4;", "=l,l", [x_ptr + i], x_ptr.dtype, True, 1)
    tl.store(out + 1024 + i, tl.load(moved, mask=i < 511, other=0.0))

    tied = tl.inline_asm_elementwise("@$2 add.f32 $0, $0, 1e1;", "=f,0,b", [x, x > 0], tl.float32, True, 1)
    tl.store(out + 1536 + i, tied)

    tl.store(out + 2048, tl.reduce(x, 0, larger))
    tl.store(out + 2049, tl.inline_asm_elementwise("mov.u32 $0, 42;", "=r", [], tl.int32, True, 1))
    first = tl.load(x_ptr).to(tl.float16)
    tl.store(out + 2050, tl.inline_asm_elementwise("add.f16x2 $0, $1, $1;", "=r,r", [first], tl.float16, True, 2))


torch.manual_seed(0)
raw = torch.randint(0, 256, (512,), dtype=torch.uint8, device="cuda")
x = torch.randn(512, device="cuda")
out = torch.empty(2051, device="cuda")
kernel[(1,)](raw, x, out)

widened, negated, shifted, tied, scalars = out.split(512)
assert torch.equal(widened, raw.float())
assert torch.equal(negated, -x.half().float())
assert torch.equal(shifted[:-1], x[1:])
assert torch.equal(tied, torch.where(x > 0, x + 10, x))
assert scalars.tolist() == [x.max().item(), 42, 2 * x[0].half().item()]
print("ok")
