"""A module in the form that `torch.compile` generates, for softmax(a @ b) + 1."""

from cmath import nanj
from ctypes import c_int, c_long, c_void_p

import torch
from torch._C import _cuda_getCurrentRawStream as get_raw_stream
from torch._dynamo.testing import rand_strided
from torch._inductor.async_compile import AsyncCompile
from torch._inductor.codegen.memory_planning import _align as align
from torch._inductor.runtime.triton_heuristics import grid
from torch._inductor.select_algorithm import extern_kernels

guards = torch._C._dynamo.guards
async_compile = AsyncCompile()

HEADER = '''
import triton
import triton.language as tl
from torch._inductor.runtime import triton_helpers, triton_heuristics
from torch._inductor.runtime.hints import DeviceProperties, ReductionHint
triton_helpers.set_driver_to_gpu()
'''

row_softmax = async_compile.triton("row_softmax", HEADER + '''
@triton_heuristics.reduction(
    size_hints={'x': 64, 'r0_': 2048}, reduction_hint=ReductionHint.INNER, filename=__file__,
    triton_meta={'signature': {'data': '*fp32', 'width': 'i64', 'xnumel': 'i32', 'r0_numel': 'i32',
                               'XBLOCK': 'constexpr', 'R0_BLOCK': 'constexpr'},
                 'device': DeviceProperties(type='cuda', index=0)},
    inductor_meta={'grid_type': 'Grid1D'})
@triton.jit
def row_softmax(data, width, xnumel, r0_numel, XBLOCK: tl.constexpr, R0_BLOCK: tl.constexpr):
    tl.static_assert(width.dtype == tl.int64)
    rows = tl.program_id(0) * XBLOCK + tl.arange(0, XBLOCK)[:, None]
    peak = tl.full([XBLOCK, R0_BLOCK], float('-inf'), tl.float32)
    total = tl.zeros([XBLOCK, R0_BLOCK], tl.float32)
    for start in range(0, r0_numel, R0_BLOCK):
        columns = start + tl.arange(0, R0_BLOCK)[None, :]
        mask = (rows < xnumel) & (columns < r0_numel)
        x = tl.load(data + rows * width + columns, mask, other=0.0)
        new_peak, new_total = triton_helpers.online_softmax_combine(peak, total, x, False)
        peak, total = tl.where(mask, new_peak, peak), tl.where(mask, new_total, total)
    top, sums = triton_helpers.online_softmax_reduce(peak, total, 1, False)
    for start in range(0, r0_numel, R0_BLOCK):
        columns = start + tl.arange(0, R0_BLOCK)[None, :]
        mask = (rows < xnumel) & (columns < r0_numel)
        x = tl.load(data + rows * width + columns, mask)
        tl.store(data + rows * width + columns, tl.exp(x - top[:, None]) / sums[:, None], mask)
''')

# Older versions number the parameters, and pass the grid.
add_one = async_compile.triton("add_one", HEADER + '''
@triton_heuristics.pointwise(size_hints=[65536], triton_meta={'signature': {0: '*fp32', 1: 'i32'}})
@triton.jit
def add_one(data, xnumel, XBLOCK: tl.constexpr):
    places = tl.program_id(0) * XBLOCK + tl.arange(0, XBLOCK)
    tl.store(data + places, tl.load(data + places, places < xnumel) + 1, places < xnumel)
''')
async_compile.wait(globals())

a, b = rand_strided((40, 8), (1, 40), device="cuda:0"), torch.randn(8, 1100, device="cuda")
guards.assert_size_stride(a, (40, 8), (1, 40))
result = guards._empty_strided_cuda((40, 1100), (1100, 1), torch.float32)
guards.assert_alignment(result, 16)
extern_kernels.mm(a, b, out=result)
row_softmax.run(result, 1100, 40, 1100, stream=get_raw_stream(0))
add_one.run(result, 44000, grid=grid(44000), stream=get_raw_stream(0))
torch.testing.assert_close(result, (a @ b).softmax(1) + 1)
print("ok")
