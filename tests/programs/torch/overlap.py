"""A write to memory that the same operation reads is refused where PyTorch refuses it."""

import torch

REFUSED = """
a[1:] += a[:-1]
a[1:].add_(a[:-1], alpha=2)
a[1:].copy_(a[:-1])
a[1:] = a[:-1]
a[1:].addcmul_(a[:-1], a[:-1])
a[1:].clamp_(min=a[:-1])
torch.add(a[:-1], 1, out=a[1:])
torch.exp(a[:-1], out=a[1:])
b += b.T
b.copy_(b.T)
b -= b[0]
b.copy_(b[0])
b[1:] = b[:-1]
a /= a[1]
a[i] = a[:2]
a.index_add_(0, i, a[:2])
a.index_copy_(0, i, a[:2])
a.scatter_(0, i, a[:2])
c = a.clone().requires_grad_() * 1; c[1:] += c[:-1]
"""

ALLOWED = """
a += a => a[3] == 6
a[:8] += a[8:] => a[3] == 14
a[::2] += a[1::2] => a[2] == 5
b[:1] += 1 => a[3] == 4
b[None, 1:2] += 1 => a[4] == 5
b[:, None] *= 2 => a[4] == 8
b[:] = b[0] => a[7] == 3
b[0, i] = b[1, :2] => a[2] == 5
b.T.add_(b.T) => a[3] == 6
a[i] += 1 => a[2] == 3
a[:] = a[1] => a[7] == 1
a.fill_(a[1]) => a[7] == 1
a.masked_fill_(a > 3, a[1]) => a[7] == 1
torch.mul(a, a, out=a) => a[3] == 9
"""


def run(code):
    a = torch.arange(16.0)
    names = {"torch": torch, "a": a, "b": a.view(4, 4), "i": torch.tensor([1, 2])}
    exec(code, names)
    return names


for code in REFUSED.strip().split("\n"):
    try:
        run(code)
    except RuntimeError as error:
        assert "some elements of the input tensor" in str(error), (code, error)
    else:
        raise AssertionError(f"{code} was not refused")

for line in ALLOWED.strip().split("\n"):
    code, condition = line.split(" => ")
    assert eval(condition, run(code)), line
print("ok")
