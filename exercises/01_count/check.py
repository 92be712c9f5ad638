import torch
import triton
from checker import Case, blank, check


def case(about, n, block):
    arguments = dict(out_ptr=blank(n), n=n, BLOCK=block)
    expected = torch.arange(n, device="cuda")
    return Case(about, (triton.cdiv(n, block),), arguments, {"out_ptr": expected})


def cases():
    yield case("one whole block", 8, 8)
    yield case("four whole blocks", 64, 16)
    yield case("the last block reaches past the end", 1000, 128)
    yield case("fewer elements than one block holds", 3, 32)


check("count_kernel", cases())
