"""inline_asm_elementwise: one instruction, local registers, several outputs, pack=2 and pack=4."""
# Triton's own interpreter is no reference here: it has no inline assembly.
import torch
import triton
import triton.language as tl


@triton.jit
def words(a_ptr, b_ptr, out):
    i = tl.arange(0, 128)
    a, b = tl.load(a_ptr + i), tl.load(b_ptr + i)
    ones = tl.inline_asm_elementwise("popc.b32 $0, $1;", "=r,r", [a], dtype=tl.int32, is_pure=True, pack=1)
    smaller, gap = tl.inline_asm_elementwise(
        asm="""{
            .reg .pred swap;
            .reg .s32 top;
            setp.gt.s32 swap, $2, $3;
            selp.s32 top, $2, $3, swap;   // the larger of the two
            min.s32 $0, $2, $3;
            sub.s32 $1, top, $0;
        }""",
        constraints="=&r,=r,r,r", args=[a, b], dtype=(tl.int32, tl.int32), is_pure=True, pack=1)
    tl.store(out + i, ones)
    tl.store(out + 128 + i, smaller)
    tl.store(out + 256 + i, gap)


@triton.jit
def reals(x_ptr, out, gain):
    i = tl.arange(0, 128)
    x = tl.load(x_ptr + i)
    y = tl.inline_asm_elementwise("mul.f32 $0, $1, $2; tanh.approx.f32 $0, $0;", "=f,f,f", [x, gain],
                                  tl.float32, True, 1)
    tl.store(out + i, y)
    tl.store(out + 128 + i, tl.inline_asm_elementwise("cvt.rni.f32.f32 $0, $1;", "=f,f", [x], tl.float32, True, 1))


@triton.jit
def packed(bytes_ptr, halves_ptr, low_ptr, high_ptr, squares_ptr):
    i = tl.arange(0, 512)
    # Four bytes, or two halves, share each 32-bit register.
    low, high = tl.inline_asm_elementwise(
        "{ .reg .b32 t; shr.u32 t, $2, 4; and.b32 $0, $2, 0x0F0F0F0F; and.b32 $1, t, 0x0F0F0F0F; }",
        "=r,=r,r", [tl.load(bytes_ptr + i)], dtype=(tl.uint8, tl.uint8), is_pure=True, pack=4)
    tl.store(low_ptr + i, low)
    tl.store(high_ptr + i, high)
    h = tl.load(halves_ptr + i)
    tl.store(squares_ptr + i, tl.inline_asm_elementwise("mul.f16x2 $0, $1, $1;", "=r,r", [h], tl.float16, True, 2))


torch.manual_seed(0)
a, b = torch.randint(-5000, 5000, (2, 128), dtype=torch.int32, device="cuda")
out = torch.empty((3, 128), dtype=torch.int32, device="cuda")
words[(1,)](a, b, out)
assert out[0].tolist() == [bin(v & 0xFFFFFFFF).count("1") for v in a.tolist()]
assert torch.equal(out[1], torch.minimum(a, b)) and torch.equal(out[2], (a - b).abs())

x = torch.arange(-64, 64, device="cuda") / 4
out = torch.empty(2, 128, device="cuda")
reals[(1,)](x, out, 0.125)
torch.testing.assert_close(out[0], torch.tanh(x / 8), atol=1e-3, rtol=0)
assert torch.equal(out[1], x.round())

raw = torch.randint(0, 256, (512,), dtype=torch.uint8, device="cuda")
halves = torch.randn(512, dtype=torch.float16, device="cuda")
low, high, squares = torch.empty_like(raw), torch.empty_like(raw), torch.empty_like(halves)
packed[(1,)](raw, halves, low, high, squares)
assert torch.equal(low, raw & 15) and torch.equal(high, raw >> 4)
assert torch.equal(squares, halves * halves)
print("ok")
