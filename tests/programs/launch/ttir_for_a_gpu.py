"""The TTIR keeps what only a GPU's compiler needs: descriptors, and the limit on fp8 sums."""

import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor


@triton.jit
def accumulate(source, out, turns):
    target = tl.make_tensor_descriptor(out, [8, 8], [8, 1], [8, 8])
    for turn in range(turns):
        if turn != 1:
            target.atomic_add([0, 0], source.load([turn, 0]).to(tl.int32))


x, out = torch.ones(8, 8, device="cuda"), torch.zeros(8, 8, device="cuda", dtype=torch.int32)
ttir = accumulate[(1,)](TensorDescriptor.from_tensor(x, [8, 8]), out, 3).asm["ttir"]
assert out[:, 0].tolist() == [2] * 6 + [1] * 2
assert "%source: !tt.tensordesc<tensor<8x8xf32>>" in ttir and "tt.addptr" not in ttir, ttir
assert ttir.count("tt.make_tensor_descriptor") == 1, ttir
assert ttir.index("<tensor<8x8xsi32>>") < ttir.index("scf.for") < ttir.index("descriptor_reduce add")


@triton.jit
def square(x, out, LIMIT: tl.constexpr):
    at = tl.arange(0, 64)[:, None] * 64 + tl.arange(0, 64)[None, :]
    tile = tl.load(x + at)
    tl.store(out + at, tl.dot(tile, tile, max_num_imprecise_acc=LIMIT))


x, out = torch.ones(64, 64, device="cuda").to(torch.float8_e5m2), torch.zeros(64, 64, device="cuda")
assert "maxNumImpreciseAcc" not in square[(1,)](x, out, None).asm["ttir"]
assert "maxNumImpreciseAcc = 32 : i32" in square[(1,)](x, out, 32).asm["ttir"]
assert (out == 64).all()
try:
    square[(1,)](x, out, 128)
except triton.CompilationError as error:
    assert "from 0 to K, which is 64" in str(error), error
else:
    raise AssertionError("Triton refuses a limit above K")
print("ok")
