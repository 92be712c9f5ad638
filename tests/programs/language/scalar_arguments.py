"""How Python scalars are typed at launch: i32, i64, u64, the constant 1, bool, fp32 and annotations."""
# Triton's own interpreter is no reference here: it leaves floats untyped, ignores annotations and never specialises.
import torch
import triton
import triton.language as tl


@triton.jit(do_not_specialize=["value"])
def describe(facts, doubled, value):
    tl.store(facts, value.dtype.primitive_bitwidth)
    tl.store(facts + 1, value.dtype.is_int_signed())
    tl.store(doubled, value + value)


@triton.jit
def offset_bytes(out, step):
    x = tl.full((1,), 255, tl.uint8)
    tl.store(out + tl.arange(0, 1), x + step)


@triton.jit
def others(out, rate, flag, wide: tl.int64, precise: tl.float64):
    tl.static_assert(rate.dtype == tl.float32 and flag.dtype == tl.int1)
    tl.store(out, rate)
    tl.store(out + 1, tl.full((), 1.0, tl.float16) * rate)
    tl.store(out + 2, 10 if flag else 20)
    tl.store(out + 3, wide * wide)
    tl.store(out + 4, precise)


facts = torch.empty(2, dtype=torch.int32, device="cuda")
doubled = torch.empty(1, dtype=torch.int64, device="cuda")
cases = [
    (1, 32, True, 2),
    (2**31 - 1, 32, True, -2),
    (-2**31, 32, True, 0),
    (2**31, 64, True, 2**32),
    (-2**31 - 1, 64, True, -2**32 - 2),
    (2**63 - 1, 64, True, -2),
    (2**63 + 3, 64, False, 6),
]
for value, bits, signed, twice in cases:
    describe[(1,)](facts, doubled, value)
    assert facts.tolist() == [bits, signed] and doubled.item() == twice, value

# An argument equal to 1 is compiled in as a literal, so it does not widen the uint8 sum.
offset_bytes[(1,)](doubled, 2)
assert doubled.item() == 257
offset_bytes[(1,)](doubled, 1)
assert doubled.item() == 0

out = torch.empty(5, dtype=torch.float64, device="cuda")
others[(1,)](out, 0.1, False, 100000, 0.1)
assert out.tolist() == [0.10000000149011612, 0.10000000149011612, 20, 1e10, 0.1]
print("ok")
