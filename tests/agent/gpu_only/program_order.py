"""A program's accesses happen one after another, whichever threads make them."""

import torch
import triton
import triton.language as tl

SIZE = tl.constexpr(1024)


def zeros(count=SIZE.value):
    return torch.zeros(count, dtype=torch.int32, device="cuda")


@triton.jit
def fetch(pointer):
    return tl.load(pointer)


@triton.jit
def reverse_through(scratch, out):
    lanes = tl.arange(0, SIZE)
    tl.store(scratch + lanes, lanes + 1)
    reversed_lanes = tl.map_elementwise(fetch, scratch + SIZE - 1 - lanes)
    tl.store(scratch + lanes, -1)
    tl.store(out + lanes, reversed_lanes)


out = zeros()
reverse_through[(1,)](zeros(), out)
assert out.tolist() == list(range(SIZE.value, 0, -1))


@triton.jit
def increment(data, table, count, HOW: tl.constexpr):
    lanes = tl.arange(0, SIZE)
    if HOW == "wrapped":
        places = data + lanes % count
    elif HOW == "clamped":
        places = data + tl.minimum(lanes, count - 1)
    else:
        places = data + tl.load(table + lanes)
    for _ in range(2):
        tl.store(places, tl.load(places) + 1)
        places += count


table = torch.arange(SIZE.value, dtype=torch.int32, device="cuda") % 100
for how in ("wrapped", "clamped", "loaded"):
    data = zeros(200)
    increment[(1,)](data, table, 100, how)
    assert data.tolist() == [1] * 200, how


@triton.jit
def wait_for(flag, out):
    while tl.load(flag) == 0:
        pass
    tl.store(out, 1)


assert "ld.volatile" in wait_for[(1,)](zeros(1) + 1, zeros(1)).asm["ptx"]
print("ok")
