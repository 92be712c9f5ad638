"""Older versions of Inductor imported their helpers from other places."""

import torch
import triton
import triton.language as tl
from torch._inductor import triton_helpers
from torch._inductor.ir import ReductionHint, TileHint
from torch._inductor.triton_heuristics import AutotuneHint, grid, pointwise
from torch._inductor.utils import instance_descriptor

described = {
    "signature": {0: "*fp32", 1: "i32"},
    "configs": [instance_descriptor(divisible_by_16=(0,), equal_to_1=())],
}


@triton.jit
def rectify(in_out_ptr0, xnumel, XBLOCK: tl.constexpr):
    xindex = tl.program_id(0) * XBLOCK + tl.arange(0, XBLOCK)
    values = tl.load(in_out_ptr0 + xindex, xindex < xnumel)
    tl.store(in_out_ptr0 + xindex, triton_helpers.maximum(0, values), xindex < xnumel)


for keyword in ("meta", "triton_meta"):
    x = torch.tensor([-1.0, 2.0, -3.0], device="cuda")
    pointwise(size_hints=[4], filename=__file__, **{keyword: described})(rectify).run(x, 3, grid=grid(3))
    assert x.tolist() == [0, 2, 0]
print("ok")
