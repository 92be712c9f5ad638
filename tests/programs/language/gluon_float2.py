"""A Gluon kernel using Float2Tensor: pack, unpack, pack2, unpack2, operators, fma, full_like and sum."""
# Triton's own interpreter is no reference here: it does not run Gluon; a real GPU needs sm_100.
import torch
from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.blackwell import float2


@gluon.jit
def paired(x_ptr, y_ptr, out, sums, gain, R: gl.constexpr, C: gl.constexpr):
    LAYOUT: gl.constexpr = gl.BlockedLayout(size_per_thread=[2, 2], threads_per_warp=[4, 8],
                                            warps_per_cta=[4, 1], order=[1, 0])
    ROWS: gl.constexpr = gl.SliceLayout(1, LAYOUT)
    r = gl.program_id(0) * R + gl.arange(0, R, layout=ROWS)
    c = gl.arange(0, C, layout=gl.SliceLayout(0, LAYOUT))
    at = r[:, None] * C + c[None, :]
    plane = gl.num_programs(0) * R * C
    x, y = gl.load(x_ptr + at), gl.load(y_ptr + at)

    # Neighbouring columns share a pair.
    px, py = float2.pack(x, axis=1), float2.pack(y, axis=1)
    gl.static_assert(px.value.dtype == gl.int64 and px.value.shape[1] == C // 2)
    mixed = float2.fma(px, float2.full_like(px, gain), py)
    gl.store(out + at, gl.convert_layout(float2.unpack(mixed, axis=1), LAYOUT))

    # Neighbouring rows share a pair.
    qx, qy = float2.pack(x, axis=0), float2.pack(y, axis=0)
    gl.store(out + plane + at, gl.convert_layout(float2.unpack((qx + qy) * (qx - qy), axis=0), LAYOUT))

    # Two whole tiles side by side.
    both = float2.pack2(x, y)
    _, y_squared = float2.unpack2(both * both)
    gl.store(out + 2 * plane + at, y_squared)

    even, odd = float2.unpack2(px.sum(axis=1))
    gl.store(sums + 2 * r, gl.convert_layout(even, ROWS))
    gl.store(sums + 2 * r + 1, gl.convert_layout(odd, ROWS))


torch.manual_seed(0)
x, y = torch.randint(-64, 64, (2, 64, 16), device="cuda") / 8
out = torch.empty(3, 64, 16, device="cuda")
sums = torch.empty(64, 2, device="cuda")
paired[(2,)](x, y, out, sums, 2.5, R=32, C=16, num_warps=4)

assert torch.equal(out[0], x * 2.5 + y)
assert torch.equal(out[1], x * x - y * y)
assert torch.equal(out[2], y * y)
assert torch.equal(sums, x.view(64, 8, 2).sum(dim=1))
print("ok")
