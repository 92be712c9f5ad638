"""constexpr_function helpers and an aggregate class with jit methods and an operator."""
# Triton's own interpreter is no reference here: it does not bind the jit methods of an aggregate.
import torch
import triton
import triton.language as tl
from triton.language.core import _aggregate as aggregate


@triton.constexpr_function
def padded(n):
    size = 1
    while size < n:
        size *= 2
    return size


@triton.constexpr_function
def accumulator_for(dtype):
    return {8: tl.int32, 16: tl.float32}.get(dtype.primitive_bitwidth, tl.float64)


@aggregate
class Span:
    low: tl.tensor
    high: tl.tensor
    LABEL: tl.constexpr

    @triton.constexpr_function
    def __init__(self, low, high, LABEL):
        self.low = low
        self.high = high
        self.LABEL = tl.constexpr(LABEL)

    @triton.jit
    def __or__(self, other):
        return Span(tl.minimum(self.low, other.low), tl.maximum(self.high, other.high), self.LABEL)

    @triton.jit
    def width(self):
        return self.high - self.low


@triton.jit
def span_of(x, live):
    return Span(tl.min(tl.where(live, x, 127)), tl.max(tl.where(live, x, -127)), 7)


@triton.jit
def summarise(src, out, rows, COLS: tl.constexpr):
    WIDE: tl.constexpr = accumulator_for(src.dtype.element_ty)
    c = tl.arange(0, padded(COLS))
    live = c < COLS
    span = span_of(tl.load(src + c, mask=live).to(WIDE), live)
    for r in range(1, rows):
        span = span | span_of(tl.load(src + r * COLS + c, mask=live).to(WIDE), live)
    tl.static_assert(isinstance(span, Span))
    tl.store(out, span.low)
    tl.store(out + 1, span.width())
    tl.store(out + 2, span.LABEL + c.numel)
    tl.store(out + 3, span.high.dtype.primitive_bitwidth)


assert padded(5) == 8, "a constexpr_function is an ordinary function on the host"
data = torch.tensor([[3, 9, 4, 1, 5], [-100, 2, 6, 5, 3], [8, 9, 100, 9, 3]], device="cuda")
out = torch.empty(4, device="cuda")
for dtype, bits in ((torch.int8, 32), (torch.float16, 32), (torch.float32, 64)):
    summarise[(1,)](data.to(dtype), out, 3, COLS=5)
    assert out.tolist() == [-100, 200, 15, bits]
print("ok")
