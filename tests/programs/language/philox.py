"""Philox against the published test vectors, and the floats that are made from its words."""
import math

import torch
import triton
import triton.language as tl


@triton.jit
def words(counter, out, seed):
    c0, c1 = tl.load(counter), tl.load(counter + 1)
    result = tl.philox(seed, c0, c1, tl.load(counter + 2), tl.load(counter + 3))
    for i in tl.static_range(4):
        tl.store(out + i, result[i])


@triton.jit
def draws(bits, reals, seed, offset):
    raw, uniform, normal = tl.randint4x(seed, offset), tl.rand4x(seed, offset), tl.randn4x(seed, offset)
    for i in tl.static_range(4):
        tl.store(bits + i, raw[i])
        tl.store(reals + i, uniform[i])
        tl.store(reals + 4 + i, normal[i])
    tl.store(reals + 8, tl.rand(seed, offset))
    tl.store(reals + 9, tl.randn(seed, offset))


def philox(counter, seed):
    out = torch.empty(4, dtype=torch.int64, device="cuda")
    words[(1,)](torch.tensor(counter, dtype=torch.uint32, device="cuda"), out, seed)
    return out.tolist()


assert philox([0, 0, 0, 0], 0) == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]
assert philox([0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344], 0x299F31D0A4093822) == [
    0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1]

bits, reals = torch.empty(4, dtype=torch.int64, device="cuda"), torch.empty(10, device="cuda")
draws[(1,)](bits, reals, 42, (5 << 32) + 9)
assert bits.tolist() == philox([9, 5, 0, 0], 42)
u = [min(word, 2**32 - 1 - word) / 2**31 for word in bits.tolist()]
normal = [math.sqrt(-2 * math.log(u[i])) * f(2 * math.pi * u[i + 1]) for i in (0, 2) for f in (math.cos, math.sin)]
torch.testing.assert_close(reals, torch.tensor([*u, *normal, u[0], normal[0]], device="cuda"))
print("ok")
