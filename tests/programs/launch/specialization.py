"""A launch reuses a compiled kernel exactly when nothing that it was compiled for has changed."""
import torch
import triton
import triton.language as tl

SCALE = tl.constexpr(2)


@triton.jit
def put(out, value, EXTRA: tl.constexpr = None):
    tl.store(out, value * SCALE)


@triton.jit(do_not_specialize=[1], do_not_specialize_on_alignment=["out"])
def put_any(out, value):
    tl.store(out, value)


@triton.jit
def pick(out, CHOICES: tl.constexpr):
    tl.store(out, CHOICES[0])


out = torch.zeros(8, device="cuda")
launch = put[(1,)]
first = launch(out, 3)
assert launch(out, 5) is first and launch(out[4:], value=-7) is first
assert out[[0, 4]].tolist() == [10, -14]

others = [
    launch(out, 1),
    launch(out, 32),
    launch(out, 2**40 + 1),
    launch(out, 3.0),
    launch(out[1:], 3),
    launch(out.int(), 3),
    launch(out, 3, num_warps=8),
    launch(out, 3, debug=True),
    *(launch(out, 3, extra) for extra in (0, False, 0.0, -0.0, "0", (0,), (0.0,), tl.int8, put)),
]
assert len({id(kernel) for kernel in [first, *others]}) == 1 + len(others)
assert launch(out, 3, float("nan")) is launch(out, 3, float("nan"))
assert launch(out, 3, tl.constexpr((0,))) is launch(out, 3, [0])
assert put_any[(1,)](out, 1) is put_any[(1,)](out[1:], 16)

choices = [1]
pick[(1,)](out, choices)
choices[0] = 9
pick[(1,)](out, choices)
assert out[0] == 9


class Derived(triton.JITFunction):
    def __init__(self, fn):
        super().__init__(fn)


assert Derived(put.fn)[(1,)](out, 3) is not first and out[0] == 6

SCALE = tl.constexpr(10)
launch(out, 3)
assert out[0] == 30
print("ok")
