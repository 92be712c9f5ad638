"""Constants and aggregates whose own code changes what the compiler is working with."""

import torch
import triton
import triton.language as tl

out = torch.zeros(8, dtype=torch.int32, device="cuda")


class Kind(tl.dtype):
    pass


assert Kind("fp32") == tl.float32 and type(tl.float32) is tl.dtype
assert str(tl.dtype.__new__(tl.pointer_type, "fp32")) == "fp32"
assert tl.block_type.nbytes.fget(tl.float32) == 4


class Clearing(int):
    def __index__(self):
        shape.clear()
        return 2

    def __neg__(self):
        return None


shape = [Clearing(2), 4, 8]
assert tl.block_type(tl.float32, shape).numel == 64


@triton.jit
def count_down(out, STEP: tl.constexpr):
    for i in range(7, 0, STEP):
        tl.store(out + i, i)


count_down[(1,)](out, Clearing(-3))
assert out.tolist() == [0, 1, 0, 0, 4, 0, 0, 7]

VALUE = tl.constexpr(1)


@triton.jit
def write(out, KEY: tl.constexpr):
    tl.store(out, VALUE)


class Relaunching:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        write[(1,)](out, first)
        return True


first = Relaunching()
write[(1,)](out, first)
VALUE = tl.constexpr(2)
write[(1,)](out, Relaunching())
assert out[0] == 2


class Pair:
    __triton_builtin__ = __triton_aggregate__ = True

    def __init__(self, *members):
        self.members = members

    def _triton_members(self):
        self.members += self.members[:1]
        return self.members

    def _triton_with_members(self, members):
        return Pair(*members)


@triton.jit
def unsteady(n, IN_LOOP: tl.constexpr):
    pair = Pair(n, n + 1)
    if IN_LOOP:
        for i in range(n):
            pair = Pair(i, n)
    elif n > 2:
        pair = Pair(n + 2, n)


for in_loop in (True, False):
    try:
        unsteady[(1,)](5, in_loop)
    except Exception as problem:
        assert "gained or lost tiles" in str(problem), problem
    else:
        raise AssertionError("an aggregate that keeps growing was carried")
print("ok")
