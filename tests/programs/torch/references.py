"""Rarer functions that reference implementations use."""

import numpy as np
import torch
from torch import nn
from torch.testing import assert_close
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
loader = DataLoader(TensorDataset(torch.arange(5), torch.ones(5, 3)), batch_size=2, shuffle=True)
batches = list(loader)
assert [labels.tolist() for labels, _ in batches] == [[1, 4], [2, 3], [0]]
assert len(loader) == 3 and batches[0][1].shape == (2, 3)

m = torch.randn(2, 4, 4, dtype=torch.float64)
positive = m @ m.mT + torch.eye(4)
factor = torch.linalg.cholesky(positive)
assert_close(factor @ factor.mT, positive)
assert factor.equal(factor.tril())
assert_close(torch.linalg.cholesky(positive, upper=True), factor.mT)
sign, logarithm = torch.linalg.slogdet(m)
assert_close(sign * logarithm.exp(), m.det())
assert_close(positive.logdet(), positive.det().log())
assert_close(m.matrix_power(5) @ m.matrix_power(-2), m @ m @ m)
assert_close(torch.linalg.multi_dot([m[0], m[1], m[0]]), m[0] @ m[1] @ m[0])

a, b = torch.randn(16, 8).bfloat16(), torch.randn(2, 8, 8).bfloat16()
ends = torch.tensor([8, 16], dtype=torch.int32)
assert_close(torch._grouped_mm(a, b, ends), torch.cat([a[:8] @ b[0], a[8:] @ b[1]]))
assert_close(torch._grouped_mm(b, a.T, ends), torch.cat([b[0] @ a[:8].T, b[1] @ a[8:].T], 1))
assert_close(torch._grouped_mm(a.T, a, ends), torch.stack([a[:8].T @ a[:8], a[8:].T @ a[8:]]))

logits, labels = torch.randn(3, 4), torch.tensor([1, 2, 3])
by_position = nn.CrossEntropyLoss(None, None, 2, None, "sum", 0.1)
by_name = nn.CrossEntropyLoss(ignore_index=2, reduction="sum", label_smoothing=0.1)
assert by_position(logits, labels) == by_name(logits, labels)
assert nn.MSELoss(reduce=False).reduction == "none" and nn.L1Loss(False).reduction == "sum"

assert torch.fill(logits, 2).sum() == 24 and torch.empty(8).log_normal_().min() > 0
assert torch.angle(torch.tensor([-1.0, 1.0])).tolist() == [torch.tensor(torch.pi).item(), 0]

assert np.array([[0, np.uint32(7)], [1, 2]], np.uint32).tolist() == [[0, 7], [1, 2]]

# A kernel sees the layout, so it must be NumPy's.
transposed = np.zeros((3, 2), np.float32).T
assert torch.tensor(np.ones_like(transposed)).stride() == (1, 2)
print("ok")
