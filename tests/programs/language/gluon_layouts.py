"""Gluon's layouts follow tiles through operations, loops and branches, and misuse is caught."""
# Triton's interpreter cannot check this: it does not run Gluon.
import torch
import triton
from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.extra import libdevice

WIDE = gl.constexpr(gl.BlockedLayout([1, 2], [4, 8], [4, 1], [1, 0]))
TALL = gl.constexpr(gl.BlockedLayout([2, 1], [8, 4], [1, 4], [0, 1]))
LINE = gl.constexpr(gl.BlockedLayout([1], [32], [4], [0]))
PAIRS = gl.constexpr(gl.BlockedLayout([2], [32], [4], [0]))


@gluon.jit
def offsets(R: gl.constexpr, C: gl.constexpr, LAYOUT: gl.constexpr):
    rows = gl.arange(0, R, gl.SliceLayout(1, LAYOUT))
    return rows[:, None] * C + gl.arange(0, C, gl.SliceLayout(0, LAYOUT))[None, :]


@gluon.jit
def kernel(x_ptr, transposed, sums, swapped, turns, LAYOUT: gl.constexpr):
    at = offsets(32, 16, LAYOUT)
    x = gl.load(x_ptr + at)
    total = gl.zeros_like(x)
    for turn in range(turns):
        gl.static_assert(total.type.layout == LAYOUT)
        if turn % 2 == 0:
            total += x
    gl.static_assert(total.type.layout == LAYOUT)

    flipped = total.permute(1, 0)
    gl.static_assert(flipped.type.layout == TALL)
    gl.store(transposed + offsets(16, 32, TALL), flipped)

    row_sums = gl.sum(libdevice.floor(x), axis=1)
    gl.static_assert(row_sums.type.layout == gl.SliceLayout(1, LAYOUT))
    gl.store(sums + gl.arange(0, 32, LINE), gl.convert_layout(row_sums, LINE))

    even, odd = x.reshape(32, 8, 2).split()
    gl.store(swapped + at, gl.convert_layout(gl.join(odd, even).reshape(32, 16), LAYOUT, True))

    linear: gl.constexpr = gl.to_linear_layout(LAYOUT, [32, 16])
    gl.static_assert(linear.reg_bases[1][0] == 16 and linear.lane_bases[0][1] == 2)
    gl.static_assert(gl.set_auto_layout(gl.arange(0, 128), LINE).type.layout == LINE)


x = torch.arange(512.0, device="cuda").view(32, 16)
transposed, sums, swapped = x.new_empty(16, 32), x.new_empty(32), torch.empty_like(x)
kernel[(1,)](x, transposed, sums, swapped, 3, WIDE.value)
assert torch.equal(transposed, 2 * x.t()) and torch.equal(sums, x.sum(1))
assert torch.equal(swapped, x.view(32, 8, 2).flip(2).view(32, 16))


@gluon.jit
def faulty(out, n, FAULT: gl.constexpr):
    i = gl.arange(0, 256, LINE)
    if FAULT == "8 warps":
        gl.arange(0, 256, gl.BlockedLayout([1], [32], [8], [0]))
    elif FAULT == "16 threads per warp":
        gl.arange(0, 256, gl.BlockedLayout([1], [16], [4], [0]))
    elif FAULT == "power of two":
        gl.arange(0, 256, gl.BlockedLayout([3], [32], [4], [0]))
    elif FAULT == "one entry for each axis":
        gl.arange(0, 256, gl.BlockedLayout([1, 1], [32], [4], [0]))
    elif FAULT == "each axis once":
        gl.zeros([32, 32], gl.int32, gl.BlockedLayout([1, 1], [32, 1], [4, 1], [0, 0]))
    elif FAULT == "rank 2":
        gl.arange(0, 256, WIDE)
    elif FAULT == "SliceLayout of dim 1":
        gl.arange(0, 32, gl.SliceLayout(0, WIDE))[:, None]
    elif FAULT == "between operands":
        gl.store(out + i, gl.zeros([256], gl.float32, PAIRS))
    elif FAULT == "round the loop":
        for _ in range(n):
            i = gl.convert_layout(i, PAIRS)
    elif FAULT == "between the branches":
        if n > 0:
            i = gl.convert_layout(i, PAIRS)
    elif FAULT == "not trivial":
        gl.convert_layout(i, PAIRS, assert_trivial=True)
    elif FAULT == "in one thread":
        i.reshape(128, 2).split()
    elif FAULT == "only a tile":
        gl.convert_layout(n, LINE)
    gl.store(out + i, 0.0)


for fault in ("8 warps", "16 threads per warp", "power of two", "one entry for each axis",
              "each axis once", "rank 2", "SliceLayout of dim 1", "between operands",
              "round the loop", "between the branches", "not trivial", "in one thread",
              "only a tile"):
    try:
        faulty[(1,)](x, 2, fault)
    except triton.CompilationError as error:
        assert fault in str(error), (fault, str(error))
    else:
        raise AssertionError(f"accepted: {fault}")
print("ok")
