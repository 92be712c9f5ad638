import torch
import triton
from checker import Case, Rule, check, random


def case(about, n, block):
    x, y = random(n), random(n)
    arguments = dict(x_ptr=x, y_ptr=y, total_ptr=torch.zeros(1, device="cuda"), n=n, BLOCK=block)
    expected = {"total_ptr": (x @ y).view(1)}
    return Case(about, (triton.cdiv(n, block),), arguments, expected, tolerance=1e-4)


def cases():
    yield case("one program", 32, 32)
    yield case("eight programs, which all add to the total", 512, 64)
    yield case("the last block reaches past the end", 1000, 128)


RACE = "only by luck: on a GPU, programs that add without an atomic lose each other's updates."
check("dot_kernel", cases(), Rule("tt.atomic_", range(1, 100), RACE))
