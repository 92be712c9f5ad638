"""The less usual ways to reach what PyTorch has elsewhere, and the options that layers keep."""

from recorded import check

check(r"""
aten = torch.ops.aten; aten.add.Tensor(x, y), aten.sum.dim_IntList(x, [1], True), aten.view.default(x, [2, 6]) => float32[3,4] 3.5 -0.21 ... -1.1175 | float32[3,1] 0.27 0.54 0.67 | float32[2,6] 1.68 0.85 ... -1.1325
torch.relu_(x); x => float32[3,4] 1.68 0.85 ... 8.395
import torch.functional as alias; alias.F.relu(v), alias.einsum("i,i", v, v) => float32[4] 0 0 1.8 0.64 | float32[] 7.1397
from torch._tensor import Tensor; from torch.types import Device, Number; isinstance(x, Tensor), isinstance(1.5, Number) => (True, True)
torch._check(len(x) == 3), torch._check(len(x) == 4, lambda: "four rows") => RuntimeError: four rows
pool = nn.AvgPool1d(2); pool.kernel_size, pool.stride, pool.padding => ((2,), (2,), (0,))
nn.AvgPool1d(3, 1, 1)(z), torch.avg_pool1d(z, 2) => float32[2,3,4] -0.573333 -0.496667 ... 0.619167 | float32[2,3,2] -0.86 1.085 ... -1.4725
nn.Conv2d(1, 1, 1).output_padding => (0, 0)
""")
