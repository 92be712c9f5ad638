"""What matrix-product scripts import beside their kernels."""

import torch
import triton
import triton.profiler as proton
from triton._C.libtriton import nvidia
from triton.ops.matmul_perf_model import early_config_prune, estimate_matmul_time
from triton.tools.mxfp import MXFP4Tensor, MXScaleTensor

triton.runtime.driver.set_active_to_cpu()
assert triton.runtime.driver.get_active_gpus() == ["nvidia"]

a, b, c = (torch.randn(shape, device="cuda") for shape in [(4, 8), (6, 8), (4, 6)])
with proton.scope("reference", {"flops": 384}):
    nvidia.cublas.CublasLt(torch.empty(16, device="cuda")).matmul(a, b, c)
torch.testing.assert_close(c, a @ b.T)

small, large = (triton.Config({f"BLOCK_{axis}": n for axis in "MNK"}) for n in (32, 256))
assert early_config_prune([small, large], {"A": a}) == [small]
times = [estimate_matmul_time(A=a, M=512, N=512, K=512, **each.kwargs) for each in (small, large)]
assert times[0] > times[1] > 0

values = torch.tensor([[0.25, 0.26, 0.75, -1.25], [-1.75, 2.5, 5.0, 100.0]])
fp4 = MXFP4Tensor(values)
assert fp4.to(torch.float32).tolist() == [[0, 0.5, 1, -1], [-2, 2, 4, 6]]
assert fp4.to_packed_tensor(1).tolist() == [[0x10, 0xA2], [0x4C, 0x76]]
assert fp4.unpack_packed_tensor(fp4.to_packed_tensor(0), 0, (2, 4)).equal(fp4.data)
assert MXScaleTensor(torch.tensor([1, 0.3, 0])).data.tolist() == [127, 125, 255]
scales = MXScaleTensor(size=64).random(low=0.5, high=2.0).to(torch.float32)
assert scales.unique().tolist() == [0.5, 1, 2]
print("ok")
