"""Descriptors' blocks at their tensors' edges, by TMA where it can serve, or else by pointers."""

import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

HAS_TMA = torch.cuda.get_device_capability()[0] >= 9
triton.set_allocator(lambda size, *_: torch.empty(size, dtype=torch.int8, device="cuda"))


def numbers(*shape, dtype=torch.float32):
    return torch.randint(1, 100, shape, device="cuda").to(dtype)


def assert_uses(kernel, loads, stores):
    found = ["global.mbarrier" in kernel.asm["ptx"], ".bulk_group" in kernel.asm["ptx"]]
    assert found == [loads and HAS_TMA, stores and HAS_TMA], (kernel.name, found)


def overlap(tensor, corner, block):
    """The part of a block that is in the tensor: as slices of the tensor, and of the block."""
    ends = [
        (min(max(at, 0), size), max(min(at + length, size), 0))
        for at, length, size in zip(corner, block, tensor.shape)
    ]
    within = [slice(low - at, max(high, low) - at) for (low, high), at in zip(ends, corner)]
    return tuple(slice(*pair) for pair in ends), tuple(within)


def moved(source, target, start, end, block, fill=0.0):
    tile = torch.full(block, fill, device="cuda").to(source.dtype)
    outer, inner = overlap(source, start, block)
    tile[inner] = source[outer]
    expected = target.clone()
    outer, inner = overlap(target, end, block)
    expected[outer] = tile[inner]
    return expected


@triton.jit
def move(source, target, start, end):
    target.store(end, source.load(start))


for dtype, shape, block, start, end, padding in [
    (torch.float16, [40, 72], [32, 128], [20, 16], [16, -16], "nan"),
    (torch.bfloat16, [40, 24], [32, 16], [-3, 16], [16, 0], "nan"),
    (torch.float32, [300, 8], [512, 4], [-7, 4], [16, 4], "zero"),
    (torch.float64, [20, 20], [16, 8], [10, 16], [-5, 0], "nan"),
    (torch.int8, [9, 48], [16, 64], [0, -16], [0, 0], "zero"),
    (torch.int64, [3, 600], [2, 512], [2, 96], [0, 16], "zero"),
    (torch.int16, [1000], [1024], [-16], [16], "zero"),
    (torch.int32, [3, 2, 3, 5, 40], [2, 2, 2, 4, 64], [2, 0, 2, 3, 0], [0, -1, 0, 0, 0], "zero"),
    # TMA would fault on a row that starts here, so this launch gets other code.
    (torch.float16, [40, 72], [32, 32], [0, 3], [0, 5], "zero"),
]:
    source, target = numbers(*shape, dtype=dtype), numbers(*shape, dtype=dtype)
    expected = moved(source, target, start, end, block, float("nan" if padding == "nan" else 0))
    descriptors = [TensorDescriptor.from_tensor(x, block, padding) for x in (source, target)]
    assert_uses(move[(1,)](*descriptors, tuple(start), tuple(end)), True, True)
    torch.testing.assert_close(target, expected, rtol=0, atol=0, equal_nan=True)


@triton.jit
def move_own(source, target, rows, width, stride):
    size = tl.load(rows + tl.program_id(0))
    own = tl.program_id(0) * 16 * stride
    tile = tl.make_tensor_descriptor(source + own, [size, width], [stride, 1], [16, 32], "nan")
    into = tl.make_tensor_descriptor(target + own, [16, 2 * size], [stride, 1], [16, 32])
    into.store([0, 0], tile.load([0, 0]))


# Each program has its own maps, which cannot be empty, or have rows of 35 floats.
sizes = [16, 0, 5, -2]
for stride in (32, 36, 35):
    source, target = numbers(4, 16, stride), numbers(4, 16, stride)
    expected = target.clone()
    for own, size in enumerate(max(size, 0) for size in sizes):
        expected[own, :, : 2 * size] = float("nan")
        expected[own, :size, : min(2 * size, 30)] = source[own, :size, : min(2 * size, 30)]
    rows = torch.tensor(sizes, device="cuda", dtype=torch.int32)
    assert_uses(move_own[(4,)](source, target, rows, 30, stride), True, True)
    torch.testing.assert_close(target, expected, rtol=0, atol=0, equal_nan=True)


@triton.jit
def count_rows(source, target, rows, STAGES: tl.constexpr):
    for row in tl.range(rows - 1, num_stages=STAGES):
        target.store([row + 1, 0], source.load([row, 0]) + 1)


for stages in (1, 2, 3, 4):
    x, out = torch.zeros(2, 7, 200, device="cuda")[0], torch.zeros(7, 200, device="cuda")
    x += torch.arange(7.0, device="cuda")[:, None] * 10
    rows_of_x, rows_of_out = (TensorDescriptor.from_tensor(t, [1, 256]) for t in (x, out))
    assert_uses(count_rows[(1,)](rows_of_x, rows_of_out, 7, stages), True, True)
    assert torch.equal(out[1:], x[:-1] + 1) and not out[0].any()
# With one tensor for both, each turn reads what the last one wrote.
count_rows[(1,)](rows_of_x, rows_of_x, 7, 4)
assert x[:, 199].tolist() == list(range(7))


@triton.jit
def update(source, target, KIND: tl.constexpr):
    tile = source.load([0, 0])
    for row in range(-4, 12, 4):
        getattr(target, KIND)([row + tl.program_id(0), 0], tile)


for dtype, kind, combine in [
    (torch.float32, "atomic_add", torch.add),
    (torch.float16, "atomic_add", torch.add),
    (torch.int32, "atomic_min", torch.minimum),
    (torch.int64, "atomic_max", torch.maximum),
    (torch.int32, "atomic_xor", torch.bitwise_xor),
]:
    source, target = numbers(8, 32, dtype=dtype) - 50, numbers(12, 24, dtype=dtype) - 50
    expected = target.clone()
    for row in (-4, -3, 0, 1, 4, 5, 8, 9):
        outer, inner = overlap(target, [row, 0], [8, 32])
        expected[outer] = combine(expected[outer], source[inner])
    descriptors = [TensorDescriptor.from_tensor(t, [8, 32]) for t in (source, target)]
    assert_uses(update[(2,)](*descriptors, kind, num_warps=16), True, True)
    assert torch.equal(target, expected), kind


@triton.jit
def in_place(tiles, other):
    tiles.store([0, 0], tiles.load([0, 0]) + other.load([0, 0]))


@triton.jit
def unaligned(source, target):
    target.store([0, 0], source.load([0, tl.program_id(0) + 1]))


@triton.jit
def signalled(source, target, flag):
    target.store([0, 0], source.load([0, 0]))
    tl.atomic_xchg(flag, 1)


@triton.jit
def chosen(first, second, target, which):
    source = first
    if which == 2:
        source = second
    target.atomic_max([0, 0], source.load([0, 0]))


x, y, z = (numbers(16, 16, dtype=torch.int32) - 50 for _ in range(3))
of_x, of_y, of_z = (TensorDescriptor.from_tensor(t, [16, 16]) for t in (x, y, z))
expected = x + y
assert_uses(in_place[(1,)](of_x, of_y), True, False)
assert torch.equal(x, expected)
assert_uses(unaligned[(1,)](of_x, of_y), False, True)
assert torch.equal(y[:, :15], x[:, 1:]) and not y[:, 15].any()
expected = torch.maximum(y, z)
chosen[(1,)](of_x, of_y, of_z, 2)
assert torch.equal(z, expected)
assert_uses(signalled[(1,)](of_x, of_y, torch.zeros_like(x)), True, False)
assert torch.equal(x, y)


@triton.jit
def flip(source, target, step, steps, HOW: tl.constexpr):
    if HOW == "argument":
        stride = step
    elif HOW == "negated":
        stride = -step
    elif HOW == "loaded":
        stride = tl.load(steps) * 16
    else:
        stride = -32
    rows = tl.make_tensor_descriptor(source + 15 * 32, [16, 32], [stride, 1], [16, 32])
    tl.make_tensor_descriptor(target, [16, 32], [32, 1], [16, 32]).store([0, 0], rows.load([0, 0]))


x, steps = numbers(16, 32), torch.tensor([-2], device="cuda")
for how, step in [("argument", -32), ("negated", 32), ("loaded", 0), ("constant", 0)]:
    y = torch.zeros_like(x)
    # Only a launch can tell the sign of an argument.
    assert_uses(flip[(1,)](x, y, step, steps, how), how == "argument", True)
    assert torch.equal(y, x.flip(0)), how
print("ok")
