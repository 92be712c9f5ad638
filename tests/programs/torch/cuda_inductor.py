"""A kernel and host code in the form that Inductor generates."""

import torch
import triton
import triton.language as tl
from torch._inductor.runtime import triton_helpers

empty_strided_cuda = torch._C._dynamo.guards._empty_strided_cuda
reinterpret_tensor = torch.ops.inductor._reinterpret_tensor


@triton.jit
def statistics(source, out, BLOCK: tl.constexpr):
    lanes = tl.arange(0, BLOCK)
    mean, m2, count = tl.zeros([BLOCK], tl.float32), tl.zeros([BLOCK], tl.float32), tl.zeros([BLOCK], tl.float32)
    for offset in range(0, 3 * BLOCK, BLOCK):
        values = tl.load(source + offset + lanes)
        mean, m2, count = triton_helpers.welford_reduce(values, mean, m2, count, offset == 0)
    total_mean, total_m2, total = triton_helpers.welford(mean, m2, count, 0)
    first = tl.load(source + lanes)
    _, place = triton_helpers.max_with_index(first, lanes, 0)
    tl.store(out, total_mean)
    tl.store(out + 1, total_m2 / total)
    tl.store(out + 2, triton_helpers.min2(first, 0))
    tl.store(out + 3, place)
    tl.store(out + 4, triton_helpers.div_floor_integer(-2 * place - 1, 2))


x = torch.randn(24, device="cuda")
out = empty_strided_cuda((1, 5), (5, 1), torch.float32)
statistics[(1,)](x, out, 8)
place = x[:8].argmax()
expected = torch.stack([x.mean(), x.var(correction=0), x[:8].min(), place, -place - 1])
torch.testing.assert_close(reinterpret_tensor(out, (5,), (1,), 0), expected)
print("ok")
