# error: line 13: third row
"""An assertion that ends a loop of TMA stores is reported as itself."""

import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor


@triton.jit(debug=True)
def fill(target, rows):
    for row in range(rows):
        tl.device_assert(row != 2, "third row")
        target.store([row, 0], tl.full((1, 256), 1.0, tl.float32))


fill[(1,)](TensorDescriptor.from_tensor(torch.zeros(4, 256, device="cuda"), [1, 256]), 4)
