import torch
from checker import Case, blank, check, random


def case(about, x, eps=1e-6):
    rows, width = x.shape
    w, out = random(width, dtype=x.dtype), blank(rows, width, dtype=x.dtype)
    arguments = dict(x_ptr=x, w_ptr=w, out_ptr=out, width=width, eps=eps, BLOCK=64)
    expected = torch.nn.functional.rms_norm(x.float(), (width,), w.float(), eps)
    tolerance = 3e-3 if x.dtype == torch.float16 else 1e-5
    return Case(about, (rows,), arguments, {"out_ptr": expected}, tolerance)


def cases():
    yield case("rows that fit in one block", random(4, 50))
    yield case("rows of three whole blocks", random(4, 192))
    yield case("long rows that end within a block", random(3, 1100))
    yield case("tiny values, beside which eps matters", random(2, 100) / 100, eps=1e-3)
    yield case("float16 values whose squares do not fit in float16", (random(3, 150) * 300).half())


check("rms_norm_kernel", cases())
