"""What kernels see of the host: constexpr globals, closures, modules, types and builtins."""
# Triton's interpreter cannot check this: it has no closures.
import math

import torch
import triton
import triton.language as tl

WIDTH = tl.constexpr(4)
SHAPE = tl.constexpr([2, WIDTH])
KIND = tl.float16


def make_kernel(GAIN):
    @triton.jit
    def kernel(out, MODE: "tl.constexpr"):
        tile = tl.full(SHAPE, GAIN.value, KIND)
        tl.static_assert(tile.shape == [2, 4] and tile.dtype is tl.float16)
        tl.static_assert(f"{MODE!r}:{tile.dtype}:{WIDTH}" == "'fast':fp16:4")
        tl.static_assert(min(WIDTH, 3, 9) == 3 and -7 // 2 == -4 and hasattr(tile, "shape"))
        tl.store(out, tl.sum(tile) * math.pi + triton.cdiv(WIDTH, 3))

    return kernel


out = torch.empty(1, device="cuda")
for gain in (1, 2):
    make_kernel(tl.constexpr(gain))[(1,)](out, "fast")
    assert abs(out.item() - (8 * gain * math.pi + 2)) < 0.05

assert WIDTH * 2 == 8 and 1 + WIDTH > 4 and [0, 1, 2, 3, 4][WIDTH] == 4 and repr(-WIDTH) == "constexpr[-4]"
assert str(tl.float8e4nv) == "fp8e4nv" and repr(tl.bfloat16) == "triton.language.bfloat16"
assert tl.dtype("fp32") == tl.float32 != tl.int32 and {tl.int8: 1}[tl.dtype("int8")] == 1
assert tl.pointer_type(tl.int32) == tl.pi32_t and tl.pi32_t.element_ty.get_int_max_value() == 2**31 - 1
assert tl.block_type(tl.float16, [4, 8]).nbytes == 64 and tl.float64.fp_mantissa_width == 52
print("ok")
